#include "texture/tap-address.h"

/* Returns SUM plus the four weighted texels of ROWS at ADDRESS. UPPER is the texture's first texel, and LOWER
 * is one row after it. */
VECTOR FilteredTexel
accumulate_tap (FilteredTexel sum, const guint32 *upper, const guint32 *lower, const TapRows *rows,
                const TapAddress *address)
{
  VQuad corners = v_gather_2x2 (upper, lower, address->index);
  VUint16 upper_right = v_multiply_high (rows->upper_weight, address->right_weight),
          lower_right = v_multiply_high (rows->lower_weight, address->right_weight);
  VUint16 weights[4] = { rows->upper_weight - upper_right, upper_right, rows->lower_weight - lower_right,
                         lower_right };

#pragma GCC unroll 4
  for (int corner = 0; corner < 4; corner++)
    {
      sum.even += v_multiply_high ((VUint16) corners.word[corner] << 8, weights[corner]);
      sum.odd += v_multiply_high ((VUint16) corners.word[corner] & 0xff00, weights[corner]);
    }
  return sum;
}

/* Prefetches texels below ADDRESS, which the next rows of pixels usually read. A single frame has no other
 * reads with which to overlap its cache misses. LOWER is as for accumulate_tap(), and STRIDE is that of the
 * texture set. */
VECTOR void
prefetch_rows (const guint32 *lower, int stride, const TapAddress *address)
{
  __builtin_prefetch (lower + address->index[0] + 2 * stride);
  __builtin_prefetch (lower + address->index[LANES / 2] + 3 * stride);
}

/* Fills TEXELS[i] with the texture SLOT filtered over FOOTPRINT, rotated by LONGITUDES[i] (2³² per turn).
 * N_LONGITUDES is at most ORR_MAX_BATCH_FRAMES. */
VECTOR void
accumulate_taps (const OrrTextureSet *textures, OrrTextureSlot slot, const Footprint *footprint,
                 const VUint *longitudes, int n_longitudes, FilteredTexel *texels)
{
  const guint32 *upper = textures->texels[slot], *lower = upper + textures->stride;
  TapAddress addresses[ORR_MAX_BATCH_FRAMES];

  /* Keeps LOWER in a register. Otherwise the compiler recomputes it from UPPER for every load. */
  __asm__ ("" : "+r"(lower));
  for (int tap_index = 0; tap_index < footprint->n_taps; tap_index++)
    {
      TextureTap tap = footprint->taps[tap_index];

      for (int i = 0; i < n_longitudes; i++)
        compute_tap_address (&addresses[i], &tap, &tap.rows, longitudes[i]);
      if (n_longitudes == 1)
        prefetch_rows (lower, textures->stride, addresses);
      for (int i = 0; i < n_longitudes; i++)
        texels[i] = accumulate_tap (tap_index == 0 ? (FilteredTexel){} : texels[i], upper, lower, &tap.rows,
                                    &addresses[i]);
    }
}

/* Calls accumulate_taps(). A single longitude, as for an irregular body, gets a copy without the inner loops.
 */
static void
sample_longitudes (const OrrTextureSet *textures, OrrTextureSlot slot, const Footprint *footprint,
                   const VUint *longitudes, int n_longitudes, FilteredTexel *texels)
{
  if (n_longitudes == 1)
    accumulate_taps (textures, slot, footprint, longitudes, 1, texels);
  else
    accumulate_taps (textures, slot, footprint, longitudes, n_longitudes, texels);
}

/* Samples one frame of a cross-faded ZonalFlow, as with a flow map: it blends two copies of the texture that
 * drift half a loop out of phase, and each copy jumps back while its weight is 0. */
static FilteredTexel
sample_cross_faded (const OrrTextureSet *textures, OrrTextureSlot slot, const Footprint *footprint,
                    const LongitudeOffset *offset)
{
  VFloat first_phase = v_fract (footprint->phase_offset + offset->phase) - 0.5f,
         second_phase = first_phase - v_flip_sign (v_splat (0.5f), first_phase);
  VUint longitudes[2] = { offset->longitude - v_turns_to_fixed (footprint->drift * first_phase),
                          offset->longitude - v_turns_to_fixed (footprint->drift * second_phase) };
  FilteredTexel copies[2];

  sample_longitudes (textures, slot, footprint, longitudes, 2, copies);
  return mix_texels (copies[0], copies[1], v_ease (2 * v_abs (first_phase)));
}

void
orr_sample_frames (const OrrTextureSet *textures, OrrTextureSlot slot, const Footprint *footprint,
                   const LongitudeOffset *offsets, int n_frames, FilteredTexel *texels)
{
  VUint longitudes[ORR_MAX_BATCH_FRAMES];

  if (offsets->is_cross_faded)
    {
      for (int i = 0; i < n_frames; i++)
        texels[i] = sample_cross_faded (textures, slot, footprint, &offsets[i]);
      return;
    }
  for (int i = 0; i < n_frames; i++)
    longitudes[i] = v_splat_uint (offsets[i].longitude);
  sample_longitudes (textures, slot, footprint, longitudes, n_frames, texels);
}

void
orr_sample_reads (const OrrTextureSet *textures, OrrTextureSlot slot, const Footprint *footprint,
                  const TextureReads *reads, int first, int n_reads, FilteredTexel *texels)
{
  if (!memchr (reads->has_latitude + first, true, n_reads))
    {
      sample_longitudes (textures, slot, footprint, reads->longitudes + first, n_reads, texels);
      return;
    }

  const guint32 *upper = textures->texels[slot], *lower = upper + textures->stride;
  TapAddress addresses[ORR_MAX_BATCH_FRAMES];
  TapRows rows[ORR_MAX_BATCH_FRAMES];

  __asm__ ("" : "+r"(lower));
  for (const TextureTap *tap = footprint->taps; tap < footprint->taps + footprint->n_taps; tap++)
    {
      compute_read_addresses (addresses, rows, tap, textures->stride, reads, first, n_reads);
      for (int i = 0; i < n_reads; i++)
        texels[i] = accumulate_tap (tap == footprint->taps ? (FilteredTexel){} : texels[i], upper, lower,
                                    &rows[i], &addresses[i]);
    }
}
