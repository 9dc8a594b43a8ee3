/* Computes and samples the lowland and the highland (provinces.h). */
#include "world/stages/provinces.h"
#include "world/stages/channels.h"
#include "world/stages/gullies.h"

/* Keys that derive independent seeds. */
enum : int
{
  KEY_BASIN,
  KEY_WARP,
  KEY_DEPTH,
  KEY_MOTTLING,
  KEY_RANGES,
  KEY_CHANNELS,
  KEY_DETAIL,
  KEY_GULLIES,
  KEY_STREAKS,
  KEY_LANDFORMS
};

constexpr float GULLY_EXTENT = 0.05f; /* how far gullies extend beyond both ends of a slope, in radians */

/* The OrrFieldFunc for the planes before PROVINCE_SMOOTH_DEPTH. DATA is the OrrProvinces. */
static void
compute_province_fields (gconstpointer data, V3 direction, VFloat *values)
{
  const OrrProvinces *provinces = data;
  const OrrProvinceOptions *options = &provinces->options;
  OrrFractal warp_fractal = orr_fractal_new_keyed (options->seed, KEY_WARP, 1, 2, 0.3f),
             depth = orr_fractal_new_keyed (options->seed, KEY_DEPTH, 3.4f * exp2f (-2.4f * options->size), 4,
                                            0.34f + 0.3f * options->roughness),
             mottling = orr_fractal_new_keyed (options->seed, KEY_MOTTLING, 1.5f, 5, 0.62f),
             folds = orr_fractal_new_keyed (options->seed, KEY_RANGES, 1.5f, 3, 0.4f);
  V3 warp = v3_sample_fractal (&warp_fractal, direction),
     p = v3_add (direction, v3_scale_uniform (warp, 0.2f));
  VFloat stretch = (p.x * 0.6f + p.y * 0.8f) * (1.6f * options->elongation);
  V3 stretched = v3_add (v3_scale_uniform (p, 1 - 0.4f * options->elongation),
                         (V3){ stretch * 0.6f, stretch * 0.8f, {} });
  V3 from_basin = v3_subtract (p, v3_splat (provinces->basin.center));

  /* Dividing by the frequency gives a gradient of about 1, so that the depth approximates a distance. */
  values[PROVINCE_DEPTH] = v_sample_fractal (&depth, stretched) * (0.3f / depth.frequency)
                           - v_sqrt (v3_dot (from_basin, from_basin)) * options->basin_weight;
  values[PROVINCE_MOTTLING] = v_sample_fractal (&mottling, p);
  values[PROVINCE_RANGES] = v_square (v_max_zero (1 - v_abs (v_sample_fractal (&folds, stretched)) * 1.9f))
                            * v_smoothstep (-0.35f, 0.35f, warp.z - values[PROVINCE_MOTTLING] * 0.6f);
  values[PROVINCE_WARP_X] = warp.x;
  values[PROVINCE_WARP_Y] = warp.y;
  values[PROVINCE_WARP_Z] = warp.z;
}

/* Sets PROVINCE_SMOOTH_DEPTH to PROVINCE_DEPTH minus RANGES_WEIGHT × PROVINCE_RANGES, blurred as by
 * orr_field_blur(). */
static void
blur_depth (float *fields, float ranges_weight, float *scratch, int n_passes)
{
  float *smooth_depth = fields + PROVINCE_SMOOTH_DEPTH * FIELD_CELLS;

  for (int i = 0; i < FIELD_CELLS; i += LANES)
    v_store (smooth_depth + i, v_load (fields + PROVINCE_DEPTH * FIELD_CELLS + i)
                                   - v_load (fields + PROVINCE_RANGES * FIELD_CELLS + i) * ranges_weight);
  orr_field_blur (smooth_depth, scratch, n_passes);
}

bool
orr_provinces_prepare (OrrProvinces *provinces, OrrProvinceOptions options, GError **error)
{
  OrrRandom random = { orr_hash (options.seed, KEY_BASIN) };

  provinces->options = options;
  /* The basin is on the sunlit side of the first frame. */
  provinces->basin = orr_cap_new (options.basin_latitude, orr_random_range (&random, -0.55f, 0.2f), 1, 1);
  provinces->fields = orr_fields_new (N_PROVINCE_FIELDS + 1, PROVINCE_SMOOTH_DEPTH, compute_province_fields,
                                      provinces, error);
  if (!provinces->fields)
    return false;

  float *depth = provinces->fields + PROVINCE_DEPTH * FIELD_CELLS,
        *scratch = provinces->fields + N_PROVINCE_FIELDS * FIELD_CELLS;
  float border = orr_field_get_quantile (depth, 1 - options.lowland_fraction);

  for (int i = 0; i < FIELD_CELLS; i += LANES)
    v_store (depth + i, v_load (depth + i) - border);
  if (options.channel_width > 0)
    orr_channels_carve (depth, orr_hash (options.seed, KEY_CHANNELS), options.channel_width);

  blur_depth (provinces->fields, 0.3f * options.ranges_weight, scratch, 3);
  orr_field_compute_gradient (provinces->fields + PROVINCE_SMOOTH_DEPTH * FIELD_CELLS, -1,
                              provinces->fields + PROVINCE_UPHILL_EAST * FIELD_CELLS,
                              provinces->fields + PROVINCE_UPHILL_NORTH * FIELD_CELLS);
  blur_depth (provinces->fields, 0, scratch, 4);
  return true;
}

void
orr_province_row_init (OrrProvinceRow *province_row, const OrrProvinces *provinces, int width, int y)
{
  guint32 seed = provinces->options.seed;
  float spacing = 1.25f * orr_get_texel_angle (width);

  province_row->options = &provinces->options;
  province_row->geometry = orr_get_row_geometry (width, y);
  province_row->detail =
      orr_fractal_limit_octaves (orr_fractal_new_keyed (seed, KEY_DETAIL, 12, 9, 0.56f), spacing);
  province_row->gullies =
      orr_fractal_limit_octaves (orr_fractal_new_keyed (seed, KEY_GULLIES, 14, 6, 0.68f), 1.2f * spacing);
  orr_field_interpolate_rows (provinces->fields, N_PROVINCE_FIELDS, width, y, province_row->fields);
}

/* Sums the octaves of FRACTAL, times STRENGTH, into the bumps, the grain and the crest of SAMPLE. */
VECTOR void
add_detail_noise (const OrrFractal *fractal, float strength, VProvinceSample *sample)
{

  V3 p = v3_scale_uniform (sample->direction, fractal->frequency);
  float amplitude = 1;

  for (int octave = 0; octave < fractal->octaves; octave++, p = v3_get_next_octave_position (p))
    {
      float weight = strength * MIN (fractal->octaves - octave, 1);
      VFloat noise = v_sample_noise (p, fractal->seed + octave);

      sample->bumps += noise * (amplitude * weight);
      sample->grain += noise * (MIN (0.35f + 0.2f * octave, 0.75f) * weight);
      sample->crest += (NOISE_MEAN_MAGNITUDE - v_abs (noise)) * (2 * amplitude * weight);
      amplitude *= fractal->gain;
    }
}

VProvinceSample
v_provinces_sample (const OrrProvinceRow *province_row, int x)
{
  const OrrProvinceOptions *options = province_row->options;
  const OrrFieldRow *fields = province_row->fields;
  VFieldTaps taps = v_field_get_taps (province_row->geometry.width, x);
  VProvinceSample sample = {
    .geometry = &province_row->geometry,
    .seed = orr_hash (options->seed, KEY_LANDFORMS),
    .direction = v_get_texel_directions (&province_row->geometry, x),
    .warp = v3_field_sample (&fields[PROVINCE_WARP_X], &taps),
    .depth = v_field_sample (&fields[PROVINCE_DEPTH], &taps),
    .smooth_depth = v_field_sample (&fields[PROVINCE_SMOOTH_DEPTH], &taps),
    .mottling = v_field_sample (&fields[PROVINCE_MOTTLING], &taps),
  };

  sample.ranges =
      v_field_sample (&fields[PROVINCE_RANGES], &taps) * v_smoothstep (0.01f, -0.06f, sample.depth);

  /* Gullies are deep on the highland's slopes and in its ranges, and shallow on its plains. */
  VFloat steepness =
      v_max (v_smoothstep (-options->slope_width - GULLY_EXTENT, -options->slope_width, sample.depth),
             0.25f + v_linearstep (0, 0.45f, sample.ranges) * (0.75f * MIN (3 * options->ranges_weight, 1)));
  VFloat gully_weight = v_smoothstep (GULLY_EXTENT, 0, sample.depth) * steepness * options->erosion;

  add_detail_noise (&province_row->detail, 0.3f + 1.4f * options->roughness, &sample);
  if (v_any (gully_weight > 0))
    sample.gullies = v_sample_gullies (&province_row->gullies, sample.direction,
                                       v_provinces_get_tangent (
                                           &sample, v_field_sample (&fields[PROVINCE_UPHILL_EAST], &taps),
                                           v_field_sample (&fields[PROVINCE_UPHILL_NORTH], &taps)))
                     * gully_weight;
  sample.rough_depth = sample.depth + sample.bumps * (0.024f - 0.015f * options->erosion)
                       - sample.gullies * (0.007f + 0.017f * v_linearstep (0, -0.06f, sample.depth));
  sample.lowland = v_saturate (0.5f + sample.rough_depth * (0.35f / province_row->geometry.spacing));
  sample.rise = v_linearstep (0, -options->slope_width, sample.rough_depth);
  return sample;
}

VFloat
v_provinces_sample_streaks (const VProvinceSample *sample, VFloat stream, float frequency, float aspect_ratio)
{
  OrrFractal fractal = orr_fractal_limit_octaves (
      orr_fractal_new_keyed (sample->seed, KEY_STREAKS, frequency, 5, 0.72f), 2 * sample->geometry->spacing);
  V3 p = v3_scale_uniform (sample->direction, 1 / aspect_ratio);

  return v_sample_fractal (&fractal, (V3){ p.x + stream * 0.36f, p.y + stream * 0.8f, p.z + stream * 0.48f });
}
