/* Filtered reads of a texture set (texture/texture-set.h) that is wrapped around a spinning body. Spin
 * changes only a pixel's longitude, so its rows, weights and mip level are computed once, as a Footprint, and
 * reused for several frames. A shell is the surface or the cloud layer. Angles are in turns: 1 is 360°. */
#pragma once

#include "core/effect.h"
#include "simd/geometry.h"
#include "texture/texture-set.h"

/* The two rows of a bilinear read. */
typedef struct
{
  VInt offset; /* the index of the upper row's first texel */
  /* Each is repeated in both halves of a lane. The weights of all taps of a Footprint sum to 65535. */
  VUint16 upper_weight, lower_weight;
} TapRows;

/* The part of a bilinear read that is the same in every frame: its mip level, its rows, and its longitude
 * before the shell's rotation is added. */
typedef struct
{
  VUint longitude;     /* fixed point, 2³² per turn, so that it wraps on overflow */
  VFloat column_scale; /* converts the longitude's top 24 bits to a column with 16 fractional bits */
  TapRows rows;

  /* What compute_tap_rows() reads. */
  VFloat width, y; /* of the mip level, and the unclamped position in it, in texels */
  VInt origin;     /* the index of the level's first texel */
  VInt weight;     /* in the footprint, out of 65535 */
} TextureTap;

/* The texels that a vector of pixels covers. Near the body's silhouette that area is elongated, and a second
 * tap along it gives 2× anisotropic filtering. */
typedef struct
{
  TextureTap taps[2];
  int n_taps;
  VLonLat lon_lat;        /* of the first tap, including the displacement by the flow */
  VLonLat second_lon_lat; /* of the second tap, without that displacement */
  /* DRIFT and PHASE_OFFSET are set only if ZonalFlow.is_cross_faded. */
  VFloat drift;        /* from get_zonal_drift() */
  VFloat phase_offset; /* desynchronizes the cross-fade, so that the image does not pulse as a whole */
} Footprint;

/* Wind along the circles of latitude, like a gas giant's jet streams. It displaces a shell's texture in
 * longitude, on top of its spin, by a drift that depends on the latitude; see get_zonal_drift(). */
typedef struct
{
  float max_drift;        /* the largest displacement, in turns; 0 for no flow */
  float uniform_fraction; /* the fraction of MAX_DRIFT that is the same at all latitudes */
  float jet_frequency;    /* of the rest of the drift, a cosine: cycles per turn of latitude */
  /* False for a spinning shell: the displacement is drift × sin (view longitude), which repeats with each
   * rotation. True for a shell that does not spin: two drifting copies are cross-faded to make a loop, unless
   * texture/advection.h takes over. */
  bool is_cross_faded;
} ZonalFlow;

/* The rotation of a shell about its axis in one frame, which is added to the longitude of each tap. */
typedef struct
{
  guint32 longitude;   /* the texture's longitude that faces the viewer; 2³² per turn */
  float phase;         /* the frame's position in the animation loop, 0..1 */
  bool is_cross_faded; /* a copy of ZonalFlow.is_cross_faded */
} LongitudeOffset;

/* The textures, orientation and flow of one shell, which together map view-space positions to texels. */
typedef struct
{
  const OrrTextureSet *textures;
  const OrrBasis *basis;
  const ZonalFlow *flow;
} TextureMapping;

/* The four channels of a filtered texel, in 8.8 fixed point: EVEN holds bytes 0 and 2, and ODD bytes 1 and
 * 3. */
typedef struct
{
  VUint16 even, odd;
} FilteredTexel;

/* Converts a filtered channel to 0..1. Each weighted corner is rounded down, so white sums to slightly less
 * than 255 × 256. */
constexpr float FILTERED_TEXEL_SCALE = 1 / 65276.f;

/* Displacements of one footprint. */
typedef struct
{
  int n_reads;
  VUint longitudes[2 * ORR_MAX_BATCH_FRAMES];  /* eastwards, including the shell's rotation; 2³² per turn */
  VFloat latitudes[2 * ORR_MAX_BATCH_FRAMES];  /* northwards, in turns */
  bool has_latitude[2 * ORR_MAX_BATCH_FRAMES]; /* false only if the latitude is 0 in every lane */
} TextureReads;

/* The values of n·v (normal · view direction) at which the second tap starts to separate from the first, and
 * is fully separated. */
constexpr float ANISOTROPY_START = 0.6f;
constexpr float ANISOTROPY_FULL = 0.4f;
/* The footprint length, in texels, that one tap covers before the next mip level is used. */
constexpr float MAX_TAP_LENGTH = 2;

/* Converts TURNS to fixed point with 2³² per turn, rounded to 24 bits. Whole turns wrap. */
VECTOR VUint
v_turns_to_fixed (VFloat turns)
{
  return (VUint) v_round (turns * 0x1p24f) << 8;
}

/* Like v_turns_to_fixed(), for one value of any magnitude. */
static inline guint32
orr_turns_to_fixed (double turns)
{
  return (guint32) lround ((turns - floor (turns)) * 0x1p24) << 8;
}

/* Converts LONGITUDE, in turns from the map's center, to fixed point from its left edge. */
VECTOR VUint
get_texture_longitude (VFloat longitude)
{
  return v_turns_to_fixed (longitude + 0.5f);
}

/* Copies each lane's low 16 bits to its high 16 bits. */
VECTOR VUint16
v_duplicate_low_half (VUint words)
{
  return (VUint16) ((words & 0xffff) | words << 16);
}

/* Returns the amplitude of the displacement in longitude that FLOW causes at LATITUDE, both in turns. */
VECTOR VFloat
get_zonal_drift (const ZonalFlow *flow, VFloat latitude)
{
  return flow->max_drift
         * (flow->uniform_fraction - (1 - flow->uniform_fraction) * v_cos (latitude * flow->jet_frequency));
}

/* Whether FLOW displaces the texture coordinates, instead of being cross-faded or absent. */
VECTOR bool
flow_is_displacement (const ZonalFlow *flow)
{
  return flow->max_drift != 0 && !flow->is_cross_faded;
}

/* Returns the westward displacement of the texture coordinates LON_LAT by FLOW, in turns. */
VECTOR VFloat
get_flow_displacement (const ZonalFlow *flow, VLonLat lon_lat)
{
  return get_zonal_drift (flow, lon_lat.latitude) * v_sin (lon_lat.longitude);
}

/* Returns the texture coordinates of the view-space POSITION, displaced by MAPPING's flow unless that is
 * cross-faded. */
VECTOR VLonLat
map_to_texture (TextureMapping mapping, V3 position)
{
  VLonLat lon_lat = v_basis_to_lon_lat (mapping.basis, position);

  if (flow_is_displacement (mapping.flow))
    lon_lat.longitude -= get_flow_displacement (mapping.flow, lon_lat);
  return lon_lat;
}

/* Returns the rows of TAP's mip level at the position Y, in texels. STRIDE is that of the texture set. */
VECTOR TapRows
compute_tap_rows (const TextureTap *tap, int stride, VFloat y)
{
  VFloat clamped = v_min (v_max_zero (y), tap->width * 0.5f - 1);
  VInt top = v_truncate (clamped),
       lower_weight = v_round ((clamped - v_to_float (top)) * v_to_float (tap->weight));

  return (TapRows) { tap->origin + top * stride, v_duplicate_low_half ((VUint) (tap->weight - lower_weight)),
                     v_duplicate_low_half ((VUint) lower_weight) };
}

/* Returns the tap at LON_LAT. LENGTH, in texels of level 0, selects the mip level. WEIGHT is the tap's weight
 * in its footprint, out of 65535. */
VECTOR TextureTap
compute_texture_tap (const OrrTextureSet *textures, VLonLat lon_lat, VFloat length, VInt weight)
{
  VInt level = v_clamp_int (((VInt) (length * (2 / MAX_TAP_LENGTH)) >> 23) - 127, 0, ORR_N_MIP_LEVELS - 1);
  VFloat width = v_to_float (v_splat_int (textures->width) >> level);
  TextureTap tap = {
    .longitude = v_turns_to_fixed (lon_lat.longitude + 0.5f - 0.5f / width),
    .column_scale = width * (1 / 256.f),
    .width = width,
    .y = (0.25f - lon_lat.latitude) * width - 0.5f,
    .origin = v_truncate (v_lookup (textures->level_top, level)) * textures->stride
              + v_truncate (v_lookup (textures->level_left, level)),
    .weight = weight,
  };

  tap.rows = compute_tap_rows (&tap, textures->stride, tap.y);
  return tap;
}

/* The major axis, in texels of level 0, of the surface area that a pixel covers. N_DOT_V is the cosine
 * between the normal and the view direction. PIXEL_SIZE is in body radii. */
VECTOR VFloat
get_footprint_length (const OrrTextureSet *textures, VFloat n_dot_v, float pixel_size)
{
  return pixel_size * textures->width * (float) (0.5 / G_PI) / v_max (n_dot_v, v_splat (0.02f));
}

/* Sets the drift and phase_offset of FOOTPRINT for the point LON_LAT. Does nothing unless FLOW is
 * cross-faded. */
VECTOR void
footprint_init_cross_fade (Footprint *footprint, const ZonalFlow *flow, VLonLat lon_lat)
{
  if (!flow->is_cross_faded)
    return;
  footprint->drift = get_zonal_drift (flow, lon_lat.latitude);
  footprint->phase_offset = v_sin (lon_lat.latitude * 3) * 0.5f
                            + v_sin (lon_lat.longitude * 2) * v_square (v_cos (lon_lat.latitude)) * 0.25f;
}

/* Initializes FOOTPRINT with one tap that covers LENGTH texels at the view-space POSITION, for reads that may
 * be blurry, such as shadows. */
VECTOR void
footprint_init_isotropic (Footprint *footprint, TextureMapping mapping, V3 position, VFloat length)
{
  VLonLat lon_lat = footprint->lon_lat = map_to_texture (mapping, position);

  footprint->n_taps = 1;
  footprint->taps[0] = compute_texture_tap (mapping.textures, lon_lat, length, v_splat_int (65535));
  footprint_init_cross_fade (footprint, mapping.flow, lon_lat);
}

/* Initializes FOOTPRINT for pixels that show the surface point POSITION with NORMAL, both in view space. It
 * has two taps where the surface is seen at a grazing angle. PIXEL_SIZE is in body radii, and BASIS holds the
 * body's axes. footprint_apply_flow() completes it. */
VECTOR void
footprint_init_anisotropic (Footprint *footprint, const OrrTextureSet *textures, const OrrBasis *basis,
                            V3 position, V3 normal, float pixel_size)
{
  VFloat length = get_footprint_length (textures, normal.z, pixel_size);
  VFloat separation = v_linearstep (ANISOTROPY_START, ANISOTROPY_FULL, normal.z);
  VInt has_two_taps = separation > 0, second_weight = has_two_taps & 32767;

  footprint->n_taps = v_any (has_two_taps) ? 2 : 1;
  if (footprint->n_taps == 2)
    {
      /* The taps lie a quarter of a pixel to each side, along the surface's depth gradient. */
      VFloat sin_view = v_max (v_sqrt (normal.x * normal.x + normal.y * normal.y), v_splat (0.1f));
      VFloat step =
          separation * (0.25f * pixel_size) / (sin_view * v_max (normal.z, v_splat (sqrtf (pixel_size) / 2)));
      V3 offset = { normal.x * normal.z * step, normal.y * normal.z * step, -sin_view * sin_view * step };

      footprint->second_lon_lat = v_basis_to_lon_lat (basis, v3_add (position, offset));
      footprint->taps[1] =
          compute_texture_tap (textures, footprint->second_lon_lat, length * 0.6f, second_weight);
      position = v3_subtract (position, offset);
    }
  footprint->lon_lat = v_basis_to_lon_lat (basis, position);
  /* The taps change mip level at different lengths, which halves each step in sharpness. */
  footprint->taps[0] =
      compute_texture_tap (textures, footprint->lon_lat,
                           v_select (has_two_taps, length * 0.42f, length * 0.7f), 65535 - second_weight);
}

/* Copies what footprint_init_anisotropic() set in SOURCE. */
VECTOR void
footprint_copy_taps (Footprint *footprint, const Footprint *source)
{
  footprint->n_taps = source->n_taps;
  footprint->taps[0] = source->taps[0];
  footprint->lon_lat = source->lon_lat;
  if (source->n_taps == 1)
    return;
  footprint->taps[1] = source->taps[1];
  footprint->second_lon_lat = source->second_lon_lat;
}

/* Displaces FOOTPRINT, from footprint_init_anisotropic(), by FLOW, or sets its cross-fade. */
VECTOR void
footprint_apply_flow (Footprint *footprint, const ZonalFlow *flow)
{
  footprint_init_cross_fade (footprint, flow, footprint->lon_lat);
  if (!flow_is_displacement (flow))
    return;

  VFloat displacement = get_flow_displacement (flow, footprint->lon_lat);
  footprint->lon_lat.longitude -= displacement;
  footprint->taps[0].longitude -= v_turns_to_fixed (displacement);
  if (footprint->n_taps == 2)
    footprint->taps[1].longitude -=
        v_turns_to_fixed (get_flow_displacement (flow, footprint->second_lon_lat));
}

/* Fills TEXELS[i] with the texture SLOT filtered over FOOTPRINT at the rotation OFFSETS[i]. N_FRAMES is 1 to
 * ORR_MAX_BATCH_FRAMES; sampling them together lets the processor overlap the cache misses. */
void orr_sample_frames (const OrrTextureSet *textures, OrrTextureSlot slot, const Footprint *footprint,
                        const LongitudeOffset *offsets, int n_frames, FilteredTexel *texels)
    PER_ISA (orr_sample_frames);

/* Fills TEXELS[i] with the texture SLOT filtered over FOOTPRINT, displaced by element FIRST + i of READS.
 * N_READS is at most ORR_MAX_BATCH_FRAMES. */
void orr_sample_reads (const OrrTextureSet *textures, OrrTextureSlot slot, const Footprint *footprint,
                       const TextureReads *reads, int first, int n_reads, FilteredTexel *texels)
    PER_ISA (orr_sample_reads);

/* Interpolates from A to B by WEIGHT, which is clamped to 0..1. A weight of 0 gives exactly A. */
VECTOR FilteredTexel
mix_texels (FilteredTexel a, FilteredTexel b, VFloat weight)
{
  VUint16 fixed = v_duplicate_low_half (v_quantize (weight, 65535));

  return (FilteredTexel) { a.even - v_multiply_high (a.even, fixed) + v_multiply_high (b.even, fixed),
                           a.odd - v_multiply_high (a.odd, fixed) + v_multiply_high (b.odd, fixed) };
}

/* Converts bytes 0 to 3 of TEXEL to r, g, b and a, in 0..1. */
VECTOR VRgba
unpack_texel (FilteredTexel texel)
{
  constexpr float scale = FILTERED_TEXEL_SCALE;
  VUint even = (VUint) texel.even, odd = (VUint) texel.odd;

  return (VRgba) { { v_to_float ((VInt) (even & 0xffff)) * scale, v_to_float ((VInt) (odd & 0xffff)) * scale,
                     v_to_float ((VInt) (even >> 16)) * scale },
                   v_to_float ((VInt) (odd >> 16)) * scale };
}
