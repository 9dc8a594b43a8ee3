gimp_base_sources = files(
  'drawable-pixels.c',
  'errors.c',
  'parasite-text.c',
  'progress.c',
  'tile-transfer.c',
)
