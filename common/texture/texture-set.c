#include "texture/texture-set.h"

/* Texels between adjacent mip levels, which a vector store may overrun into. */
constexpr int LEVEL_PADDING = MAX_LANES;

bool
orr_texture_set_init (OrrTextureSet *set, int width, unsigned slot_mask, GError **error)
{
  int height = width / 2;

  /* An odd number of cache lines, or else a column of texels would map to one cache set. */
  *set = (OrrTextureSet){ .width = width, .stride = width + (ORR_N_MIP_LEVELS - 1) * LEVEL_PADDING };
  for (int level = 1, left = 0; level < ORR_N_MIP_LEVELS; left += (width >> level++) + LEVEL_PADDING)
    {
      set->level_left[level] = left;
      set->level_top[level] = height + 1;
    }
  for (OrrTextureSlot slot = 0; slot < ORR_N_TEXTURE_SLOTS; slot++)
    if ((slot_mask >> slot & 1)
        && !(set->texels[slot] =
                 orr_alloc (sizeof (guint32) * set->stride * orr_texture_set_get_row_count (set), error)))
      return false;
  return true;
}

void
orr_texture_set_clear (OrrTextureSet *set)
{
  for (OrrTextureSlot slot = 0; slot < ORR_N_TEXTURE_SLOTS; slot++)
    g_clear_pointer (&set->texels[slot], orr_free);
}

guint32 *
orr_texture_set_get_row (const OrrTextureSet *set, OrrTextureSlot slot, int level, int y)
{
  return set->texels[slot] + (gsize) (set->level_top[level] + y) * set->stride + (int) set->level_left[level];
}

/* The rounded mean of four texels, for bytes 0 and 2. */
VECTOR VUint
average_even_bytes (VUint a, VUint b, VUint c, VUint d)
{
  constexpr guint32 mask = 0x00ff00ff;

  return ((a & mask) + (b & mask) + (c & mask) + (d & mask) + 0x00020002) >> 2 & mask;
}

/* A 2 × 2 box filter of the rows UPPER and LOWER. */
static void
downsample_rows (const guint32 *upper, const guint32 *lower, guint32 *target, int target_width)
{
  for (int x = 0; x < target_width; x += LANES)
    {
      int n_remaining = 2 * (target_width - x);
      VUint upper_left = v_load_first (upper + 2 * x, n_remaining),
            upper_right = v_load_first (upper + 2 * x + LANES, n_remaining - LANES);
      VUint lower_left = v_load_first (lower + 2 * x, n_remaining),
            lower_right = v_load_first (lower + 2 * x + LANES, n_remaining - LANES);
      VUint a = v_extract_even_lanes (upper_left, upper_right),
            b = v_extract_odd_lanes (upper_left, upper_right),
            c = v_extract_even_lanes (lower_left, lower_right),
            d = v_extract_odd_lanes (lower_left, lower_right);

      v_store_uint (target + x, average_even_bytes (a, b, c, d)
                                    | average_even_bytes (a >> 8, b >> 8, c >> 8, d >> 8) << 8);
    }
}

void
orr_texture_set_build_mipmaps (const OrrTextureSet *set, OrrTextureSlot slot, int top, int bottom)
{
  for (int level = 0; level < ORR_N_MIP_LEVELS; level++)
    for (int y = top >> level, width = set->width >> level; y < bottom >> level; y++)
      {
        guint32 *row = orr_texture_set_get_row (set, slot, level, y);

        if (level > 0)
          downsample_rows (orr_texture_set_get_row (set, slot, level - 1, 2 * y),
                           orr_texture_set_get_row (set, slot, level - 1, 2 * y + 1), row, width);
        row[width] = row[0];
        row[width + 1] = row[1];
        if (y == width / 2 - 1)
          memcpy (row + set->stride, row, (width + 2) * sizeof *row);
      }
}
