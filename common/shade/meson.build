kernel_sources += files(
  'cel-shading.c',
  'filter.c',
  'gradient.c',
  'noise.c',
  'oklab.c',
  'palette.c',
  'tile-noise.c',
  'tone-ramp.c',
  'worley.c',
)
