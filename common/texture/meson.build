kernel_sources += files(
  'advection.c',
  'alpha-plane.c',
  'emission-map.c',
  'height-map.c',
  'map-seam.c',
  'pixel-sampler.c',
  'plane.c',
  'resample.c',
  'row-blur.c',
  'sampler.c',
  'texture-2d.c',
  'texture-set.c',
)
