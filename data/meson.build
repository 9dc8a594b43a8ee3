install_subdir('presets', install_dir: plugin_install_dir)
install_subdir('worlds', install_dir: plugin_install_dir)

cmark = find_program('cmark-gfm')
custom_target('help',
  output: 'help',
  depfile: 'help.d',
  command: [import('python').find_installation(), files('../build-aux/help.py'), '@OUTPUT@', '@DEPFILE@', cmark],
  install: true,
  install_dir: plugin_install_dir,
)

# The plug-in finds these next to its executable, so the build directory needs links to them.
run_command('ln', '-sfn', meson.current_source_dir() / 'presets', plugin_build_dir / 'presets', check: false)
run_command('ln', '-sfn', meson.current_source_dir() / 'worlds', plugin_build_dir / 'worlds', check: false)
run_command('ln', '-sfn', meson.current_build_dir() / 'help', plugin_build_dir / 'help', check: false)

app_id = 'org.gimp.GIMP.Plugin.Orrery'
import('i18n').merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: get_option('datadir') / 'metainfo',
)
install_data(app_id + '.svg', install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')
