#include "dialog/preview/source-layer.h"

void
orr_preview_layer_clear (OrrPreviewLayer *layer)
{
  g_clear_pointer (&layer->buffer, orr_buffer_unref);
  g_clear_pointer (&layer->selection, orr_buffer_unref);
}

const Babl *
orr_preview_layer_get_format (const OrrPreviewLayer *layer, const char *encoding)
{
  return babl_format_with_space (encoding, layer->format);
}
