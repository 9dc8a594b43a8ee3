#include "texture/alpha-plane.h"
#include "core/thread-pool.h"
#include "texture/tap-address.h"

constexpr int BAND_HEIGHT = 32; /* rows in one task */

typedef struct
{
  const OrrAlphaPlane *plane;
  const guint32 *texels;
  int n_rows;
} AlphaCopyJob;

/* An orr_parallel_for() task: copies the band at index BAND for the AlphaCopyJob DATA. Rows hold all mip
 * levels and their padding, and are a multiple of MAX_LANES long. */
static void
copy_alpha_band (int band, gpointer data)
{
  const AlphaCopyJob *job = data;
  gsize stride = job->plane->stride, end = MIN ((band + 1) * BAND_HEIGHT, job->n_rows) * stride;

  for (gsize i = band * BAND_HEIGHT * stride; i < end; i += LANES)
    {
      typedef guint16 VPairs __attribute__ ((vector_size (2 * LANES)));
      VPairs pairs = __builtin_convertvector (
          v_load_uint (job->texels + i) >> 24 | v_load_uint (job->texels + i + stride) >> 24 << 8, VPairs);

      memcpy (job->plane->pairs + i, &pairs, sizeof pairs);
    }
}

bool
orr_alpha_plane_init (OrrAlphaPlane *plane, const OrrTextureSet *textures, OrrTextureSlot slot,
                      GError **error)
{
  int n_rows = orr_texture_set_get_row_count (textures) - 1;

  *plane =
      (OrrAlphaPlane){ orr_alloc (sizeof (guint16) * textures->stride * n_rows, error), textures->stride };
  if (plane->pairs)
    orr_parallel_for (orr_divide_up (n_rows, BAND_HEIGHT), copy_alpha_band,
                      &(AlphaCopyJob){ plane, textures->texels[slot], n_rows });
  return plane->pairs != nullptr;
}

/* Returns the low half of each lane from LOW, and the high half from HIGH. */
VECTOR VUint16
join_halves (VUint16 low, VUint16 high)
{
  return (VUint16) v_select_int (v_splat_int (0xffff), (VInt) low, (VInt) high);
}

/* Returns the two consecutive PAIRS at each of the LANES indices in INDEX. Scalar loads are faster than the
 * gather instruction. */
VECTOR VUint
load_corners (const guint16 *pairs, const guint32 *index)
{
  guint32 corners[LANES];

#pragma GCC unroll 16
  for (int lane = 0; lane < LANES; lane++)
    memcpy (&corners[lane], pairs + index[lane], sizeof *corners);
#define FOUR_CORNERS(i) corners[i], corners[i + 1], corners[i + 2], corners[i + 3]
  return (VUint){ EACH_GROUP_OF_FOUR (FOUR_CORNERS) };
#undef FOUR_CORNERS
}

void
orr_alpha_plane_sample (const OrrAlphaPlane *plane, const Footprint *footprint, const TextureReads *reads,
                        VFloat *values)
{
  const guint16 *pairs = plane->pairs;
  int n_reads = reads->n_reads;
  TapAddress addresses[2 * ORR_MAX_BATCH_FRAMES];
  TapRows rows[2 * ORR_MAX_BATCH_FRAMES];
  VUint sums[2 * ORR_MAX_BATCH_FRAMES];

  for (int tap_index = 0; tap_index < footprint->n_taps; tap_index++)
    {
      compute_read_addresses (addresses, rows, &footprint->taps[tap_index], plane->stride, reads, 0, n_reads);
      for (int i = 0; i < n_reads; i++)
        {
          /* Each lane has the left column in its low half, and the right one in its high half. */
          VUint16 corners = (VUint16) load_corners (pairs, addresses[i].index);
          VUint16 upper_right = v_multiply_high (rows[i].upper_weight, addresses[i].right_weight),
                  lower_right = v_multiply_high (rows[i].lower_weight, addresses[i].right_weight);
          VUint halves =
              (VUint) (v_multiply_high (corners << 8,
                                        join_halves (rows[i].upper_weight - upper_right, upper_right))
                       + v_multiply_high (corners & 0xff00,
                                          join_halves (rows[i].lower_weight - lower_right, lower_right)));

          sums[i] = (halves & 0xffff) + (halves >> 16) + (tap_index == 0 ? (VUint){} : sums[i]);
          values[i] = v_to_float ((VInt) sums[i]) * FILTERED_TEXEL_SCALE;
        }
    }
}
