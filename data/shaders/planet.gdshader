shader_type canvas_item;
render_mode unshaded;

@SHADER@
varying vec4 tint;

void vertex() {
	tint = COLOR;
}

void fragment() {
	// TIME starts again every hour, so each speed is rounded to whole turns in one.
	COLOR = planet(UV, fract(round(speeds * 3600.0) * (TIME / 3600.0))) * tint;
}
