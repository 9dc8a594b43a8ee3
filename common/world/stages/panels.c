/* Samples the plating of panels.h, by descending a binary space partition to the plate that contains each
 * texel. */
#include "world/stages/panels.h"

constexpr float PLATE_ASPECT = 1.7f;  /* an undivided plate's approximate length, in ring widths */
constexpr int REGION_LEVEL = 1;       /* the subdivision level whose plates determine region_value */
constexpr float WINDOW_SIZE = 0.014f; /* in radians; a narrower plate may be lit entirely */
constexpr int MAX_LEVELS = 16;        /* the maximum depth of subdivision */

/* A plate's size and hash, and the position (u, v) from its corner. Lengths are in radians. */
typedef struct
{
  VFloat u, v, width, height;
  VUint hash;
} VPanelPlate;

/* Byte BYTE of HASH, as 0..1. */
VECTOR VFloat
get_random_byte (VUint hash, int byte)
{
  return v_from_byte (hash, byte);
}

/* The distance from (u, v) to the nearest edge of PLATE, in radians. */
VECTOR VFloat
get_edge_distance (const VPanelPlate *plate)
{
  return v_min (v_min (plate->u, plate->width - plate->u), v_min (plate->v, plate->height - plate->v));
}

/* The undivided plate that contains INPUT's coordinates. */
VECTOR VPanelPlate
find_root_plate (const VPanelInput *input)
{
  VFloat rings = input->polar_angle / input->ring_width, ring = v_floor (rings);
  VFloat circumference =
      v_abs (v_sin ((ring + 0.5f) * input->ring_width * (float) (0.5 / G_PI))) * (2 * (float) G_PI);
  VFloat n_plates = v_max (v_floor (circumference / (input->ring_width * PLATE_ASPECT)), v_splat (3));
  VUint ring_hash = v_hash (input->seed, v_truncate (ring));
  VFloat along = v_fract (input->azimuth + get_random_byte (ring_hash, 0)) * n_plates,
         width = circumference / n_plates;

  return (VPanelPlate){ v_fract (along) * width, (rings - ring) * input->ring_width, width, input->ring_width,
                        v_hash (ring_hash, v_truncate (along)) };
}

/* Cuts PLATE in two, usually across its longer side, and replaces it with the part that contains (u, v).
 * Returns the distance to the cut. */
VECTOR VFloat
split_plate (VPanelPlate *plate)
{
  VInt is_vertical_cut = plate->width * (0.6f + 0.8f * get_random_byte (plate->hash, 0)) > plate->height;
  VFloat side = v_select (is_vertical_cut, plate->width, plate->height),
         position = v_select (is_vertical_cut, plate->u, plate->v);
  VFloat cut = side * (0.3f + v_to_float ((VInt) (plate->hash >> 8 & 3)) * (0.4f / 3));
  VInt is_beyond_cut = position > cut;
  VFloat new_side = v_select (is_beyond_cut, side - cut, cut);
  VUint hash = plate->hash + (VUint) is_beyond_cut;

  plate->u -= v_select_or_zero (is_vertical_cut & is_beyond_cut, cut);
  plate->v -= v_select_or_zero (~is_vertical_cut & is_beyond_cut, cut);
  plate->width = v_select (is_vertical_cut, new_side, plate->width);
  plate->height = v_select (is_vertical_cut, plate->height, new_side);
  ORR_HASH_MIX (hash);
  plate->hash = hash;
  return v_abs (position - cut);
}

VPanelSample
v_panels_sample (const VPanelInput *input, float detail, float texel_size)
{
  VPanelPlate plate = find_root_plate (input);
  VFloat seam = v_get_line_coverage (get_edge_distance (&plate), input->ring_width * 0.012f, texel_size),
         bevel = v_saturate (get_edge_distance (&plate) * (0.7f / texel_size));
  VPanelSample sample = { (get_random_byte (plate.hash, 3) - 0.5f) * bevel - 2.2f * seam, -0.05f * seam };
  VInt is_small = {};
  VFloat visibility = v_splat (1), contrast = visibility, previous_fade = visibility,
         lit_fraction = input->lit_fraction, weight = v_splat (0.62f);

  for (int level = 0; level <= REGION_LEVEL || (level < MAX_LEVELS && v_any (visibility > 0)); level++)
    {
      VFloat size = v_sqrt (plate.width * plate.height),
             seam_intensity = v_select_or_zero (get_random_byte (plate.hash, 2) < lit_fraction * 0.55f,
                                                visibility * contrast * contrast * contrast);
      VFloat cut_distance = split_plate (&plate), edge_distance = get_edge_distance (&plate),
             min_side = v_min (plate.width, plate.height);
      VFloat plate_offset = get_random_byte (plate.hash, 3) - 0.5f,
             fade = v_linearstep (2 * texel_size, 5 * texel_size, size);
      VFloat groove = v_get_line_coverage (cut_distance, size * 0.007f + 0.0002f, texel_size) * fade;
      /* A plate's height and albedo offset fade to 0 at its edge, which antialiases the edge. */
      VFloat interior_weight =
          v_saturate (edge_distance / (1.2f * texel_size + size * 0.01f)) * visibility * fade * contrast;

      sample.albedo_offset += plate_offset * interior_weight * weight - groove * visibility * contrast * 1.1f;
      sample.height += plate_offset * interior_weight * v_min (size * 0.9f, v_splat (0.05f));
      sample.seam_emission =
          v_max (sample.seam_emission, groove * seam_intensity * v_linearstep (0, WINDOW_SIZE * 1.5f, size));
      /* Whether a plate is lit is decided when it first falls below WINDOW_SIZE. Later cuts only divide it
       * into windows. */
      VInt is_lit = (min_side < WINDOW_SIZE) & ~is_small & (plate_offset < lit_fraction * 0.42f - 0.5f);
      sample.window_emission = v_select (
          is_lit, interior_weight * contrast * contrast * (0.3f + get_random_byte (plate.hash, 1)),
          sample.window_emission * (1 + 1.3f * plate_offset * interior_weight - 2 * groove * visibility));
      is_small |= min_side < WINDOW_SIZE;
      /* Lights on unresolved plates contribute their mean. */
      sample.unresolved_emission += (previous_fade - fade) * visibility * lit_fraction * contrast
                                    * v_linearstep (0, 4 * WINDOW_SIZE, size);
      previous_fade = fade;
      if (level == REGION_LEVEL)
        {
          sample.region_inset = edge_distance;
          sample.region_value = get_random_byte (plate.hash, 1);
          lit_fraction *= 0.25f + 1.7f * v_square (get_random_byte (plate.hash, 0));
        }
      weight *= 0.94f;
      /* Some plates get low contrast at finer levels, so that the detail is not uniform. */
      if (level > REGION_LEVEL)
        contrast = v_select (v_hash_unit (plate.hash * ORR_HASH_STEP) < 0.7f + 0.3f * detail, contrast,
                             v_splat (0.1f + 0.35f * detail));
      visibility = v_select_or_zero (fade > 0, visibility);
    }
  sample.window_emission = v_saturate (sample.window_emission);
  return sample;
}
