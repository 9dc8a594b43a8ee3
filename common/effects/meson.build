# The registry, in menu order. [DIRECTORY/]NAME.c defines orr_NAME_effect.
effects = [
  'planet/planet',
  'planet/planet-maps',
  'planet/planet-kit',
  'orb/orb',
  'gauge/gauge',
  'starfield',
  'dudv-map/dudv-map',
  'sepia',
  'glitch/glitch',
  'distress',
  'paint/paint',
  'day-night/day-night',
  'rim-light',
  'depth-composite/depth-composite',
  'dudv-warp',
  'terrain',
  'sheet',
]

kernel_sources += files('registry.c')
effect_list = ''
foreach effect : effects
  kernel_sources += files(effect + '.c')
  effect_list += ' X (@0@)'.format(effect.split('/')[-1].underscorify())
endforeach
configure_file(output: 'effect-list.h', configuration: {'ORR_EFFECT_LIST(X)': effect_list})

# The further files of effects that have a directory.
kernel_sources += files(
  'day-night/relief.c',
  'day-night/skies.c',
  'depth-composite/floor-shadow.c',
  'depth-composite/scene.c',
  'gauge/bar.c',
  'glitch/atlas.c',
  'glitch/font.c',
  'orb/colors.c',
  'orb/glass.c',
  'orb/liquid.c',
  'orb/swirl.c',
  'paint/brush.c',
  'paint/canvas.c',
  'paint/strokes.c',
  'planet/build-scene.c',
  'planet/defaults.c',
  'planet/kit-light.c',
  'planet/kit-maps.c',
  'planet/migration.c',
  'planet/params.c',
  'planet/plan.c',
  'planet/relief-check.c',
  'planet/variants/variant-catalog.c',
  'planet/variants/variant-keys.c',
  'planet/variants/variant-reader.c',
  'planet/variants/variant-sampler.c',
  'planet/world-biome-params.c',
  'planet/world-params.c',
)
