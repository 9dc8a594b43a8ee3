gegl_dep = dependency('gegl-0.4', version: '>= 0.4.50', include_type: 'system')

# Beside GEGL's own when no prefix is given, as the plug-in is beside GIMP's.
module_install_dir = get_option('prefix') == '/usr/local' ? gegl_dep.get_variable('pluginsdir') : get_option('libdir') / 'gegl-0.4'
module_build_dir = meson.current_build_dir()

shared_module('orrery',
  files('input.c', 'module.c', 'operation.c', 'param-specs.c', 'render.c'),
  dependencies: [common_dep, shared_dep, gegl_dep, dependency('gmodule-2.0')],
  gnu_symbol_visibility: 'hidden',
  name_prefix: '',
  # GEGL on macOS loads only this suffix.
  name_suffix: host_machine.system() == 'darwin' ? 'dylib' : [],
  install: true,
  install_dir: module_install_dir,
)

if get_option('tools')
  shared_module('no-op', '../../tests/bench/no-op.c', dependencies: gegl_dep, name_prefix: '')
endif
