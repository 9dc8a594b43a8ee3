/* The first stage of the samplers: from a tap and a displacement to texel indices and weights. */
#pragma once

#include "texture/sampler.h"

/* The texels that a TextureTap reads in one frame, and its horizontal interpolation weight. */
typedef struct
{
  guint32 index[LANES]; /* of the upper left texel */
  VUint16 right_weight; /* of the right column, out of 65536; repeated in both halves of a lane */
} TapAddress;

/* Fills ADDRESS for TAP in ROWS, rotated by LONGITUDE (2³² per turn). */
VECTOR void
compute_tap_address (TapAddress *address, const TextureTap *tap, const TapRows *rows, VUint longitude)
{
  VInt column = v_truncate (v_to_float ((VInt) ((tap->longitude + longitude) >> 8)) * tap->column_scale);

  v_store_uint (address->index, (VUint) (rows->offset + (column >> 16)));
  address->right_weight = v_duplicate_low_half ((VUint) column);
}

/* Fills ADDRESSES[i] and ROWS[i] for TAP, displaced by element FIRST + i of READS. STRIDE is that of the
 * texture set. */
VECTOR void
compute_read_addresses (TapAddress *restrict addresses, TapRows *restrict rows,
                        const TextureTap *restrict tap, int stride, const TextureReads *restrict reads,
                        int first, int n_reads)
{
  for (int i = 0; i < n_reads; i++)
    {
      TapRows displaced = tap->rows;

      if (reads->has_latitude[first + i])
        displaced = compute_tap_rows (tap, stride, tap->y - reads->latitudes[first + i] * tap->width);
      compute_tap_address (&addresses[i], tap, &displaced, reads->longitudes[first + i]);
      rows[i].upper_weight = displaced.upper_weight;
      rows[i].lower_weight = displaced.lower_weight;
    }
}
