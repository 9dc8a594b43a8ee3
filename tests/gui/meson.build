executable('orrery-preview',
  'preview.c',
  files(
    '../../plugins/gimp/dialog/preview/downsample.c',
    '../../plugins/gimp/dialog/preview/merge.c',
    '../../plugins/gimp/dialog/preview/preview.c',
    '../../plugins/gimp/dialog/preview/region.c',
    '../../plugins/gimp/dialog/preview/renderer.c',
    '../../plugins/gimp/dialog/preview/source-layer.c',
    '../../plugins/gimp/dialog/preview/viewport.c',
  ),
  include_directories: ['../../plugins', '../../plugins/gimp'],
  dependencies: [common_dep, source_data_dep, dependency('babl-0.1').as_system()],
)
