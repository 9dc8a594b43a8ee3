export_sources = files(
  'from-image.c',
  'from-plan.c',
  'input-files.c',
  'kit.c',
  'layout-preview.c',
  'output-files.c',
  'replace-dialog.c',
  'sheet-source.c',
)
