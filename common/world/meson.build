# The world types, in the order of the choices of "type". That order is public: append new types.
# A file in generators/ defines orr_NAME_class for each type, and for each further generator.
world_types = [
  'terran', 'ocean', 'desert', 'ice', 'lava', 'machine', 'moon', 'asteroid', 'gas_giant', 'ringed_giant', 'star',
  'black_hole', 'galaxy', 'toy', 'grid', 'shrouded', 'comet', 'custom',
]
further_generators = []
foreach name : run_command('sh', '-c', 'grep -rhoP "^const OrrWorldClass orr_\\K\\w+(?=_class)" generators | sort', check: true).stdout().split()
  if name not in world_types
    further_generators += name
  endif
endforeach

configure_file(output: 'world-class-list.h', configuration: {
  'ORR_WORLD_TYPE_LIST(X)': 'X (' + ') X ('.join(world_types) + ')',
  'ORR_WORLD_CLASS_LIST(X)': 'X (' + ') X ('.join(world_types + further_generators) + ')',
})

kernel_sources += files(run_command('sh', '-c', 'find . -name "*.c" | sort', check: true).stdout().split())
