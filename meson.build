project('orrery', 'c',
  version: '1.0.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.4',
  default_options: ['c_std=gnu23', 'buildtype=debugoptimized', 'warning_level=2'],
)

cc = meson.get_compiler('c')
# Clang serves Windows, macOS and the Arm cross build.
minimum_versions = {'gcc': '16', 'clang': '19'}
if cc.version().version_compare('<' + minimum_versions.get(cc.get_id(), '0'))
  error('Orrery needs GCC 16 or Clang 19, and found @0@ @1@. build-aux/dev provides GCC 16.'.format(cc.get_id(), cc.version()))
endif

add_project_arguments(
  # Fused multiply-adds would give other bits on some instruction sets.
  '-ffp-contract=off',
  '-fno-math-errno',
  # Parameters are reached by offset, and pixels by several types.
  '-fno-strict-aliasing',
  '-DGETTEXT_PACKAGE="orrery"',
  '-DORRERY_VERSION="@0@"'.format(meson.project_version()),
  '-DG_LOG_DOMAIN="Orrery"',
  # GIMP 3.0's own minimums. A newer function gives a warning, and macros expand to the older functions.
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_70',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_70',
  '-DJSON_VERSION_MIN_REQUIRED=JSON_VERSION_1_2',
  '-DJSON_VERSION_MAX_ALLOWED=JSON_VERSION_1_2',
  cc.get_supported_arguments(
    '-Wshadow', '-Wmissing-prototypes', '-Wstrict-prototypes', '-Wformat=2', '-Wundef', '-Wvla',
    '-Wno-missing-field-initializers', '-Wno-psabi',
  ),
  language: 'c',
)

# A missing symbol then stops a binary from loading, where the installer sees it, and not in the middle of a job.
if host_machine.system() == 'linux'
  add_project_link_arguments('-Wl,-z,now', language: 'c')
endif

subdir('common')
if get_option('plugins')
  subdir('plugins/shared')
  subdir('plugins/gimp')
  subdir('plugins/gegl')
  subdir('data')
  subdir('po')
endif
if get_option('tools')
  source_data_dep = declare_dependency(
    compile_args: '-DSOURCE_DATA_DIRECTORY="@0@"'.format(meson.project_source_root() / 'data'),
  )
  subdir('tests/tools')
endif
if get_option('tools') and get_option('plugins')
  subdir('tests/gui')
  subdir('tests/bench')
endif
