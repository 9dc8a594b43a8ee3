#include "dialog/preview/merge.h"

/* Converts BAND to the layer's storage format and back, which drops the color or alpha that the layer cannot
 * hold. SCRATCH holds one row. */
static void
round_trip_storage_format (const OrrPreviewLayer *layer, const OrrPixels *band, gpointer scratch)
{
  const Babl *to_storage = babl_fish (layer->format, layer->storage_format),
             *from_storage = babl_fish (layer->storage_format, layer->format);

  for (int y = band->rect.y; y < band->rect.y + band->rect.height; y++)
    {
      babl_process (to_storage, orr_pixels_get_address (band, band->rect.x, y), scratch, band->rect.width);
      babl_process (from_storage, scratch, orr_pixels_get_address (band, band->rect.x, y), band->rect.width);
    }
}

/* Blends the N_PIXELS of BAND that start at X, Y with those of LAYER by the selection's coverage, as GIMP
 * does: in linear light with premultiplied alpha. SCRATCH holds 2 * N_PIXELS float pixels. */
static void
blend_partial_selection (const OrrPreviewLayer *layer, const OrrPixels *band, int x, int y, int n_pixels,
                         float *scratch)
{
  const Babl *linear = orr_preview_layer_get_format (layer, "RaGaBaA float"),
             *decode = babl_fish (layer->format, linear);
  const guint8 *coverage = orr_pixels_get_address (&layer->selection->pixels, x, y);
  float *original = scratch, *filtered = scratch + 4 * n_pixels;

  babl_process (decode, orr_pixels_get_address (&layer->buffer->pixels, x, y), original, n_pixels);
  babl_process (decode, orr_pixels_get_address (band, x, y), filtered, n_pixels);
  for (int i = 0; i < 4 * n_pixels; i++)
    filtered[i] = orr_mix (original[i], filtered[i], coverage[i & ~3] / 255.f);
  babl_process (babl_fish (linear, layer->format), filtered, orr_pixels_get_address (band, x, y), n_pixels);
}

/* How much of a pixel the selection covers. */
typedef enum : int
{
  COVERAGE_NONE,
  COVERAGE_PARTIAL,
  COVERAGE_FULL
} SelectionCoverage;

static SelectionCoverage
get_coverage (const OrrPreviewLayer *layer, int x, int y)
{
  guint8 value = *(guint8 *) orr_pixels_get_address (&layer->selection->pixels, x, y);

  return value == 0 ? COVERAGE_NONE : value == 255 ? COVERAGE_FULL : COVERAGE_PARTIAL;
}

/* Restores the pixels of LAYER in BAND where they are not selected, and blends the two where they are partly
 * selected. SCRATCH holds two rows of float pixels. */
static void
apply_selection (const OrrPreviewLayer *layer, const OrrPixels *band, float *scratch)
{
  int right = band->rect.x + band->rect.width;

  for (int y = band->rect.y; y < band->rect.y + band->rect.height; y++)
    for (int x = band->rect.x, n_pixels; x < right; x += n_pixels)
      {
        SelectionCoverage coverage = get_coverage (layer, x, y);

        for (n_pixels = 1; x + n_pixels < right && get_coverage (layer, x + n_pixels, y) == coverage;)
          n_pixels++;
        if (coverage == COVERAGE_PARTIAL)
          blend_partial_selection (layer, band, x, y, n_pixels, scratch);
        else if (coverage == COVERAGE_NONE)
          memcpy (orr_pixels_get_address (band, x, y), orr_pixels_get_address (&layer->buffer->pixels, x, y),
                  n_pixels * orr_get_pixel_size (band->depth));
      }
}

/* Copies CHANNEL (0 to 3 for red, green, blue and alpha) from LAYER to BAND. */
static void
restore_channel (const OrrPreviewLayer *layer, const OrrPixels *band, int channel)
{
  gsize channel_size = orr_get_pixel_size (band->depth) / 4, offset = channel * channel_size;

  for (int y = band->rect.y; y < band->rect.y + band->rect.height; y++)
    for (int x = band->rect.x; x < band->rect.x + band->rect.width; x++)
      memcpy ((guint8 *) orr_pixels_get_address (band, x, y) + offset,
              (guint8 *) orr_pixels_get_address (&layer->buffer->pixels, x, y) + offset, channel_size);
}

bool
orr_preview_merge_band (const OrrPreviewLayer *layer, const OrrPixels *band, GError **error)
{
  if (!layer->storage_format && !layer->selection && !layer->locked_channels)
    return true;

  orr_autofree float *scratch = orr_alloc (2 * orr_get_pixel_size (ORR_FLOAT) * band->rect.width, error);
  if (scratch && layer->storage_format)
    round_trip_storage_format (layer, band, scratch);
  if (scratch && layer->selection)
    apply_selection (layer, band, scratch);
  for (int channel = 0; channel < 4; channel++)
    if (layer->locked_channels & (1 << channel))
      restore_channel (layer, band, channel);
  return scratch != nullptr;
}
