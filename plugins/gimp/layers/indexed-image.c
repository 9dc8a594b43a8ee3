/* GIMP's conversion to a given palette looks colors up in a coarse grid, and so merges similar ones. The
 * indices are therefore computed here, and written over the result of that conversion. */
#include "layers/indexed-image.h"
#include "base/drawable-pixels.h"
#include "base/errors.h"

/* A pixel of an indexed layer. */
typedef struct
{
  guint8 index, alpha;
} IndexedPixel;

/* A color of the image. */
typedef struct
{
  OrrPackedColor color;
  int first_index; /* in the order of first appearance */
  int rank;        /* the sort key of the colormap */
} ColormapEntry;

typedef struct
{
  GHashTable *indices; /* an opaque pixel → its first_index + 1 */
  ColormapEntry entries[ORR_MAX_COLORS];
  int n_entries;
} Colormap;

/* Returns the first_index of the opaque PIXEL, which it adds to COLORMAP if it is new; or −1 on failure. */
static int
find_or_add_color (Colormap *colormap, guint32 pixel, GError **error)
{
  int index = GPOINTER_TO_INT (g_hash_table_lookup (colormap->indices, GUINT_TO_POINTER (pixel))) - 1;

  if (index >= 0)
    return index;
  if (pixel >> 24 != 255)
    orr_set_argument_error (
        _ ("An indexed image cannot have translucent pixels. Use an opaque “background”, or "
           "turn “indexed” off."),
        error);
  else if (colormap->n_entries == ORR_MAX_COLORS)
    orr_set_argument_error (_ ("The result has more than 256 colors, too many for an indexed image. Use a "
                               "“palette” or fewer colors, or turn “indexed” off."),
                            error);
  else
    {
      index = colormap->n_entries++;
      colormap->entries[index] = (ColormapEntry){ pixel & ORR_PACKED_COLOR_MASK, index };
      g_hash_table_insert (colormap->indices, GUINT_TO_POINTER (pixel), GINT_TO_POINTER (index + 1));
    }
  return index;
}

/* Returns the pixels of LAYER with the first_index of each color, which it adds to COLORMAP; or nullptr. */
static IndexedPixel *
read_indices (GimpDrawable *layer, Colormap *colormap, GError **error)
{
  OrrRect rect = orr_drawable_get_extent (layer);
  gsize n_pixels = (gsize) rect.width * rect.height;
  g_autoptr (OrrBuffer) buffer = orr_drawable_load_region (
      layer, orr_drawable_get_rgba_format (layer, ORR_READ_NATIVE_SPACE, ORR_U8), rect, error);
  orr_autofree IndexedPixel *indices = buffer ? orr_alloc (n_pixels * sizeof *indices, error) : nullptr;

  if (!indices)
    return nullptr;

  const guint32 *pixels = (const guint32 *) buffer->pixels.data;
  for (gsize i = 0; i < n_pixels; i++)
    if (i > 0 && pixels[i] == pixels[i - 1])
      indices[i] = indices[i - 1];
    else
      {
        int index = pixels[i] >> 24 ? find_or_add_color (colormap, pixels[i], error) : 0;

        if (index < 0)
          return nullptr;
        indices[i] = (IndexedPixel){ index, pixels[i] >> 24 };
      }
  return g_steal_pointer (&indices);
}

/* The position of COLOR among the used tones of RAMPS; or else a larger number, which grows as COLOR darkens.
 */
static int
rank_color (OrrPackedColor color, const OrrRampSet *ramps)
{
  for (int i = 0; ramps && i < ramps->n_ramps; i++)
    for (int tone = 0; tone < ramps->ramps[i].n_tones; tone++)
      if (ramps->ramps[i].tones[tone].is_used && ramps->ramps[i].tones[tone].color == color)
        return i * ORR_MAX_RAMP_TONES + tone;

  /* Rec. 709 luma, in thousandths. */
  return G_MAXINT / 2 - (int) (213 * (color & 255) + 715 * (color >> 8 & 255) + 72 * (color >> 16));
}

static int
compare_ranks (const void *first, const void *second)
{
  const ColormapEntry *a = first, *b = second;

  return a->rank != b->rank ? a->rank - b->rank : a->first_index - b->first_index;
}

/* Sorts COLORMAP and makes it IMAGE's. Fills FINAL_INDICES with the index of each first_index. */
static bool
set_colormap (GimpImage *image, Colormap *colormap, const OrrRampSet *ramps, guint8 *final_indices)
{
  GimpPalette *palette = gimp_image_get_palette (image);
  guint8 rgb[ORR_MAX_COLORS][3] = {};

  for (int i = 0; i < colormap->n_entries; i++)
    colormap->entries[i].rank = rank_color (colormap->entries[i].color, ramps);
  qsort (colormap->entries, colormap->n_entries, sizeof *colormap->entries, compare_ranks);
  for (int i = 0; i < colormap->n_entries; i++)
    {
      final_indices[colormap->entries[i].first_index] = i;
      memcpy (rgb[i], &colormap->entries[i].color, sizeof rgb[i]);
    }
  /* GIMP needs an entry even if every pixel is transparent. */
  return palette
         && gimp_palette_set_colormap (palette, babl_format ("R'G'B' u8"), rgb[0],
                                       MAX (colormap->n_entries, 1) * sizeof rgb[0]);
}

static bool
write_indices (GimpDrawable *layer, IndexedPixel *pixels, const guint8 *final_indices)
{
  OrrRect rect = orr_drawable_get_extent (layer);
  g_autoptr (GeglBuffer) buffer = gimp_drawable_get_buffer (layer);

  if (!buffer)
    return false;
  for (gsize i = 0; i < (gsize) rect.width * rect.height; i++)
    pixels[i].index = pixels[i].alpha ? final_indices[pixels[i].index] : 0;
  gegl_buffer_set (buffer, nullptr, 0, nullptr, pixels, GEGL_AUTO_ROWSTRIDE);
  gegl_buffer_flush (buffer);
  return gimp_drawable_update (layer, 0, 0, rect.width, rect.height);
}

bool
orr_image_convert_to_indexed (GimpImage *image, const OrrRampSet *ramps, GError **error)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  g_autoptr (GPtrArray) layer_pixels = g_ptr_array_new_with_free_func (orr_free);
  g_autoptr (GHashTable) indices = g_hash_table_new (nullptr, nullptr);
  Colormap colormap = { indices };
  guint8 final_indices[ORR_MAX_COLORS];

  for (int i = 0; layers && layers[i]; i++)
    {
      IndexedPixel *pixels = read_indices (GIMP_DRAWABLE (layers[i]), &colormap, error);

      if (!pixels)
        return false;
      g_ptr_array_add (layer_pixels, pixels);
    }

  bool ok = layers && gimp_image_undo_disable (image)
            && gimp_image_convert_indexed (image, GIMP_CONVERT_DITHER_NONE, GIMP_CONVERT_PALETTE_MONO, 0,
                                           false, false, "")
            && set_colormap (image, &colormap, ramps, final_indices);
  for (guint i = 0; ok && i < layer_pixels->len; i++)
    ok = write_indices (GIMP_DRAWABLE (layers[i]), layer_pixels->pdata[i], final_indices);
  return (ok && gimp_image_undo_enable (image)) || orr_set_closed_error (error);
}
