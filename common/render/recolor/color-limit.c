#include "render/recolor/color-limit.h"
#include "core/hash.h"
#include "render/recolor/frame-scan.h"
#include "render/shaders/stylized/palette.h"

constexpr int CACHE_SIZE = 1024;
/* Above any sum of the weights of other colors, so that the quantizer never replaces an explicit one. */
constexpr float EXPLICIT_WEIGHT = 1e12f;

/* The pixels of each color. */
typedef struct
{
  GMutex lock;
  GHashTable *counts; /* OrrPackedColor → guint */
} ColorHistogram;

typedef struct
{
  OrrPackedColor color;
  guint count;
} ColorCount;

static void
add_count (GHashTable *counts, OrrPackedColor color, guint count)
{
  gpointer key = GUINT_TO_POINTER (color);

  g_hash_table_insert (counts, key,
                       GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (counts, key)) + count));
}

/* An OrrPixelVisitor. DATA is a ColorHistogram. */
static void
count_colors (const guint32 *pixels, int n_pixels, gpointer data)
{
  ColorHistogram *histogram = data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&histogram->lock);
  ColorCount cache[CACHE_SIZE] = {};

  for (int i = 0; i < n_pixels; i++)
    {
      OrrPackedColor color = pixels[i] & ORR_PACKED_COLOR_MASK;
      ColorCount *slot = &cache[orr_hash (0, color) % CACHE_SIZE];

      if (color == pixels[i])
        continue;
      if (slot->color != color && slot->count > 0)
        add_count (histogram->counts, slot->color, slot->count);
      *slot = (ColorCount){ color, slot->color == color ? slot->count + 1 : 1 };
    }
  for (int i = 0; i < CACHE_SIZE; i++)
    if (cache[i].count > 0)
      add_count (histogram->counts, cache[i].color, cache[i].count);
}

static int
compare_by_frequency (gconstpointer first, gconstpointer second)
{
  const ColorCount *a = first, *b = second;

  return a->count != b->count ? (a->count < b->count) - (a->count > b->count)
                              : (int) a->color - (int) b->color;
}

/* Returns the ColorCount in COUNTS, the most frequent first. If there are more than MAX_COLORS, as in a
 * photograph of a sky, the most frequent color of each bin represents the bin. */
static GArray *
list_frequent_colors (GHashTable *counts, guint max_colors)
{
  GArray *list = g_array_new (false, false, sizeof (ColorCount));
  GHashTableIter iterator;
  gpointer color, count;

  g_hash_table_iter_init (&iterator, counts);
  while (g_hash_table_iter_next (&iterator, &color, &count))
    g_array_append_vals (list, &(ColorCount){ GPOINTER_TO_UINT (color), GPOINTER_TO_UINT (count) }, 1);
  g_array_sort (list, compare_by_frequency);
  if (list->len <= max_colors)
    return list;

  ColorCount *colors = (ColorCount *) list->data, *bins[ORR_N_COLOR_BINS] = {};
  guint n_bins = 0;
  for (guint i = 0; i < list->len; i++)
    {
      ColorCount **bin = &bins[ORR_GET_COLOR_BIN (colors[i].color)];

      if (*bin)
        (*bin)->count += colors[i].count;
      else
        *(*bin = &colors[n_bins++]) = colors[i];
    }
  g_array_sort (g_array_set_size (list, n_bins), compare_by_frequency);
  return g_array_set_size (list, MIN (n_bins, max_colors));
}

/* Moves the explicit colors of SHADER's ramps from COUNTS to ENTRIES, and returns their number. An explicit
 * "outline-color" is one of them. */
static int
extract_explicit_colors (OrrQuantizerEntry *entries, GHashTable *counts, const OrrShader *shader)
{
  const OrrRampSet *set = &shader->palette->ramps;
  int n_entries = 0;

  for (const OrrNamedRamp *ramp = set->ramps; ramp < set->ramps + set->n_ramps; ramp++)
    for (const OrrRampTone *tone = ramp->tones; tone < ramp->tones + ramp->n_tones; tone++)
      if ((tone->source != ORR_TONE_AUTOMATIC
           || (ramp->material == ORR_RAMP_OUTLINE && shader->scene->style.outline_color.a > 0))
          && g_hash_table_remove (counts, GUINT_TO_POINTER (tone->color)))
        entries[n_entries++] = (OrrQuantizerEntry){ orr_color_unpack (tone->color), EXPLICIT_WEIGHT };
  return n_entries;
}

/* Whether COLOR, at 8 bits, is among N_ENTRIES of ENTRIES. */
static bool
contains_color (const OrrQuantizerEntry *entries, int n_entries, OrrColor color)
{
  for (int i = 0; i < n_entries; i++)
    if (orr_color_pack (entries[i].color) == orr_color_pack (color))
      return true;
  return false;
}

bool
orr_color_limit_init (OrrColorLimit *limit, const OrrShader *shader, int max_colors,
                      const OrrColor *background, GCancellable *cancellable, GError **error)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (nullptr, nullptr);
  ColorHistogram histogram = { .counts = counts };
  OrrQuantizerEntry entries[ORR_MAX_QUANTIZER_ENTRIES];

  g_mutex_init (&histogram.lock);
  orr_scan_frames (shader, 0, shader->scene->n_frames, count_colors, &histogram, cancellable);
  g_mutex_clear (&histogram.lock);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return false;

  int n_entries = extract_explicit_colors (entries, counts, shader);
  /* The background is reserved, and is no candidate, or else the night side would dissolve into it. */
  int n_reserved = background && !contains_color (entries, n_entries, *background);
  if (MAX (n_entries, 1) + n_reserved > max_colors)
    {
      g_set_error (
          error, ORR_ERROR, ORR_ERROR_ARGUMENT,
          _ ("“max-colors” is %d, but “ramps”, “outline-color” and “background” need %d colors. Raise "
             "it, or give fewer colors."),
          max_colors, MAX (n_entries, 1) + n_reserved);
      return false;
    }

  g_autoptr (GArray) frequent = list_frequent_colors (counts, ORR_MAX_QUANTIZER_ENTRIES - n_entries);
  /* The square root preserves a small area of a distinct color, such as a glow. */
  for (guint i = 0; i < frequent->len; i++)
    entries[n_entries++] =
        (OrrQuantizerEntry){ orr_color_unpack (g_array_index (frequent, ColorCount, i).color),
                             sqrtf (g_array_index (frequent, ColorCount, i).count) };
  orr_quantize_colors (entries, n_entries, max_colors - n_reserved, 0);
  limit->n_colors = 0;
  for (int i = 0; i < n_entries; i++)
    if (entries[i].representative == i)
      {
        limit->colors[limit->n_colors] = orr_color_pack (entries[i].color);
        limit->coordinates[limit->n_colors++] = orr_oklab_from_color (entries[i].color);
      }
  return true;
}

OrrPackedColor
orr_color_limit_map (const OrrColorLimit *limit, OrrPackedColor color)
{
  return limit->colors[orr_oklab_find_nearest (limit->coordinates, limit->n_colors,
                                               orr_oklab_from_color (orr_color_unpack (color)))];
}

/* A direct-mapped cache of orr_color_limit_map(). A key is a visible pixel, and so never 0. */
typedef struct
{
  guint32 keys[CACHE_SIZE];
  OrrPackedColor values[CACHE_SIZE];
} MappedColorCache;

static guint32
map_pixel (const OrrColorLimit *limit, MappedColorCache *cache, guint32 pixel)
{
  guint32 alpha = pixel & ~ORR_PACKED_COLOR_MASK, slot = orr_hash (0, pixel) % CACHE_SIZE;

  if (alpha == 0)
    return pixel;
  if (cache->keys[slot] != pixel)
    {
      cache->keys[slot] = pixel;
      cache->values[slot] = orr_color_limit_map (limit, pixel & ORR_PACKED_COLOR_MASK);
    }
  return cache->values[slot] | alpha;
}

void
orr_color_limit_apply (const OrrColorLimit *limit, const OrrRenderTile *tile)
{
  MappedColorCache cache = {};

  for (const OrrPixels *target = tile->targets; target < tile->targets + tile->n_frames; target++)
    ORR_EACH_SPAN (tile->rect, x, y, n_pixels)
      {
        guint32 pixels[LANES];

        v_store_uint (pixels, rgba_to_bytes (pixels_load (target, x, y, n_pixels)));
        for (int lane = 0; lane < MIN (n_pixels, LANES); lane++)
          pixels[lane] = map_pixel (limit, &cache, pixels[lane]);
        pixels_store (target, x, y, n_pixels, rgba_from_bytes (v_load_uint (pixels)));
      }
}
