gimp_dep = dependency('gimpui-3.0')

# GIMP does not look in /usr/local, so with no prefix given the plug-in goes beside GIMP's own.
gimp_libdir = get_option('prefix') == '/usr/local' ? gimp_dep.get_variable('libdir') / 'gimp/3.0' : get_option('libdir') / 'gimp/3.0'
plugin_install_dir = gimp_libdir / 'plug-ins/orrery'
plugin_build_dir = meson.current_build_dir()

# Each directory includes only those before it.
subdir('base')
subdir('layers')
subdir('call')
subdir('export')
subdir('dialog')

executable('orrery',
  files('execute.c', 'in-place.c', 'main.c', 'procedure.c', 'run.c'),
  gimp_base_sources,
  layer_sources,
  call_sources,
  export_sources,
  dialog_sources,
  dependencies: [common_dep, io_dep, shared_dep, gimp_dep.as_system()],
  c_pch: 'pch/plug-in.h',
  win_subsystem: 'windows',
  install: true,
  install_dir: plugin_install_dir,
)

if get_option('tools')
  executable('orrery-baseline', meson.project_source_root() / 'tests/bench/baseline-plug-in.c',
    dependencies: dependency('gimp-3.0').as_system(),
  )
endif
