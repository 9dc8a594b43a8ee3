#version 300 es
// Give each uniform the value noted beside it. The maps repeat and have mipmaps.
// The lookup is clamped and unfiltered; the light table is clamped and linear.
precision highp float;
precision highp sampler2D;

@SHADER@
uniform float seconds;
in vec2 corner_uv;
out vec4 color;

void main() {
	color = planet(corner_uv, fract(speeds * seconds));
}
