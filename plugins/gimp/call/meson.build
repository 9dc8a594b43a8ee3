call_sources = files(
  'call.c',
  'color-lists.c',
  'config-values.c',
  'editable-filter.c',
  'layer-args.c',
  'layer-references.c',
  'palette-loader.c',
  'settings-parasite.c',
  'targets.c',
)
