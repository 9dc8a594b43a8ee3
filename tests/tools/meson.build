tsan = []
if get_option('b_sanitize') == 'thread'
  tsan = declare_dependency(
    sources: 'tsan-glib.c',
    link_args: '-Wl,--wrap=g_mutex_lock,--wrap=g_mutex_unlock,--wrap=g_cond_wait',
  )
endif

executable('orrery-render', 'render.c', dependencies: [common_dep, source_data_dep, tsan])
executable('orrery-describe', 'describe.c', dependencies: [common_dep, source_data_dep, dependency('json-glib-1.0')])
executable('orrery-fuzz-presets', 'fuzz-presets.c', dependencies: [common_dep, source_data_dep, io_dep])
