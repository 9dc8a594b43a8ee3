import('i18n').gettext('orrery', preset: 'glib', install_dir: plugin_install_dir / 'locale')

# The plug-in and the GEGL module each look beside themselves, in the build directory too.
run_command('ln', '-sfn', meson.current_build_dir(), plugin_build_dir / 'locale', check: false)
run_command('ln', '-sfn', meson.current_build_dir(), module_build_dir / 'orrery-locale', check: false)
if host_machine.system() != 'windows'
  install_symlink('orrery-locale',
    pointing_to: get_option('prefix') / plugin_install_dir / 'locale',
    install_dir: module_install_dir,
  )
endif
