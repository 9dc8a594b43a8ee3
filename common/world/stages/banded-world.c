/* Prepares a gas giant (banded-world.h), and traces each texel backwards through its eddies and vortices. */
#include "world/stages/banded-world.h"
#include "world/stages/band-shading.h"
#include "world/stages/lava-surface.h"
#include "world/world-random.h"

/* The indices of the field planes (world/field.h). They modulate the bands' turbulence and color, and locate
 * the cirrus. */
enum : int
{
  TURBULENCE_NOISE,
  COLOR_NOISE,
  CIRRUS_DENSITY,
  N_FIELDS
};

constexpr int CHUNK_WIDTH = 128;             /* the number of columns that are advected together */
constexpr float SMALL_EDDY_FREQUENCY = 10.f; /* eddies above this frequency also distort the storms */

/* The OrrFieldFunc for the field planes. DATA is the world. The largest storm has a turbulent wake to its
 * west, and cirrus along its poleward edge. */
static void
compute_fields (gconstpointer data, V3 p, VFloat *values)
{
  const OrrBandedWorld *giant = data;
  float cirrus = giant->world.params.tunings[TUNING_CIRRUS];
  V3 stretched = { p.x, p.y * 3.5f, p.z };
  VFloat wake = {}, companion = {};

  if (giant->belts.n_ovals > 0)
    {
      const OrrSphericalCap *cap = &giant->belts.caps[0];
      VTangentCoords coords = v_cap_get_coords (cap, p);
      VFloat wake_distance_squared = v_square ((coords.east + 2) * 0.55f) + v_square (coords.north * 1.3f),
             near_side = v_linearstep (1.3f, 0.9f, coords.distance * cap->radius);
      VFloat poleward = coords.north * copysignf (1, cap->latitude) + 0.15f * v_square (coords.east);

      wake = v_exp2 (-wake_distance_squared) * near_side;
      companion = (v_bell (v_square (coords.east * 0.55f) + v_square ((poleward - 0.85f) * 2.2f))
                   - v_bell (v_square (coords.east * 0.6f) + v_square (coords.north * 1.2f)))
                  * near_side;
    }
  values[TURBULENCE_NOISE] =
      v_sample_fractal (&(OrrFractal){ giant->seed, 1.5f, 2, 0.5f }, stretched) + 1.6f * wake;
  values[COLOR_NOISE] = v_sample_fractal (&(OrrFractal){ giant->seed + 5, 1.1f, 3, 0.5f }, stretched);
  values[CIRRUS_DENSITY] = v_splat (0);
  if (cirrus > 0)
    values[CIRRUS_DENSITY] =
        v_sample_fractal (&(OrrFractal){ giant->seed + 10, 0.8f, 2, 0.6f }, (V3){ p.x, p.y * 5.5f, p.z })
        + 0.22f * v_bell (v_square ((v_abs (p.y) - 0.6f) * 2.2f)) + 0.75f * companion + 0.6f * cirrus - 0.8f;
}

/* Sets the biomes of GIANT, and the linear colors that derive from them. */
static void
init_colors (OrrBandedWorld *giant)
{
  static const float band_tones[N_BAND_BIOMES] = { 0.1f, 0.36f, 0.63f, 0.9f };
  OrrWorld *world = &giant->world;
  const OrrWorldParams *params = &world->params;
  const float *tunings = params->tunings;
  /* Flat colors need more contrast than a photograph to remain distinct. */
  float contrast = CLAMP (tunings[TUNING_BAND_CONTRAST], 0.55f, 1);

  for (int i = 0; i < N_BAND_BIOMES; i++)
    world->biomes[i].color =
        orr_world_sample_color (params, orr_belts_adjust_tone (params, band_tones[i], contrast));
  world->biomes[BIOME_STORM].color = params->accent_color;

  OrrColor haze_color =
      orr_color_mix (orr_color_adjust (orr_world_sample_color (params, 0.4f), 0, 0.3f, 0.85f),
                     (OrrColor) ORR_RGB (0x4c70a8), 0.55f);
  world->biomes[BIOME_POLE].color =
      tunings[TUNING_HOOD] > 0
          ? orr_color_mix (orr_world_sample_color (params, tunings[TUNING_HOOD_TONE]), params->accent_color,
                           0.8f * tunings[TUNING_HOOD_ACCENT])
          : orr_color_mix (orr_world_sample_color (params, 0.25f), haze_color, tunings[TUNING_BLUE_HAZE]);
  world->biomes[BIOME_CIRRUS].color = orr_world_sample_color (params, 1);
  world->n_biomes =
      tunings[TUNING_CIRRUS] > 0 || tunings[TUNING_OUTBREAK] > 0 ? BIOME_CIRRUS + 1 : BIOME_CIRRUS;
  giant->storm_color = orr_color_to_linear (params->accent_color);
  giant->haze_color = orr_color_to_linear (haze_color);
  orr_color_ramp_init (&giant->ramp, params);
  if (world->maps & ORR_MAP_GLOW)
    orr_incandescence_ramp_init (&giant->heat_ramp, params->glow_color);
}

bool
orr_banded_world_prepare (OrrWorld *world, GError **error)
{
  OrrBandedWorld *giant = (OrrBandedWorld *) world;
  const OrrWorldParams *params = &world->params;
  OrrRandom random = orr_world_get_random (params, GIANT_KEY_FLOW);

  init_colors (giant);
  giant->seed = orr_random_bits (&random);
  orr_flow_init (&giant->flow, &random);
  /* The head is on the side that the first frame shows, and north of the rings. */
  giant->outbreak_latitude = orr_random_range (&random, 0.06f, 0.1f);
  giant->outbreak_longitude = orr_random_range (&random, -0.14f, -0.06f);
  orr_belts_init (&giant->belts, params, orr_world_get_random (params, GIANT_KEY_BELTS).seed);
  for (int i = 0; i < giant->belts.n_ovals; i++)
    if (orr_belts_is_oval_undistorted (&giant->belts, i))
      orr_world_add_rotor (
          world, orr_vortex_get_rotor (&giant->belts.caps[i], &giant->belts.vortices[i], 1, ORR_MAP_SURFACE));
  return (giant->fields = orr_fields_new (N_FIELDS, N_FIELDS, compute_fields, giant, error)) != nullptr;
}

void
orr_banded_world_clear (OrrWorld *world)
{
  orr_free (((OrrBandedWorld *) world)->fields);
}

/* The strength of the eddies at P, the direction at column X. BAND_TURBULENCE is that of the row, and NOISE
 * is the value of the TURBULENCE_NOISE plane. Ovals damp the eddies, and so keep their outlines. */
VECTOR VFloat
get_turbulence (const OrrBandedWorld *giant, const OrrCapRowIndex *cap_index, int x, V3 p,
                VFloat band_turbulence, VFloat noise)
{
  const OrrWorldParams *params = &giant->world.params;
  VFloat turbulence = v_clamp (band_turbulence * (1 + 0.6f * noise) + 0.25f * noise, 0.1f, 0.9f)
                          * (float) (1.15 * params->roughness)
                      + params->tunings[TUNING_TURBULENCE] * v_saturate (0.5f + 0.7f * noise);

  if (params->tunings[TUNING_OUTBREAK] > 0)
    turbulence = v_max (turbulence, 0.55f * get_outbreak_density (giant, p, 1.7f));
  ORR_EACH_CAP (k, cap_index, x)
    if (k < giant->belts.n_ovals)
      turbulence *=
          0.35f
          + 0.65f
                * v_smoothstep (
                    0.8f, 1.4f,
                    get_vortex_coords (&giant->belts.caps[k], &giant->belts.vortices[k], p).distance);
  return turbulence;
}

void
orr_banded_world_fill_row (const OrrWorld *world, int width, int y, OrrMapSet requested_maps,
                           const OrrMapRow *row)
{
  const OrrBandedWorld *giant = (const OrrBandedWorld *) world;
  OrrFieldRow field_rows[N_FIELDS];
  OrrRowGeometry geometry = orr_get_row_geometry (width, y);
  OrrCapRowIndex cap_index;

  orr_cap_row_index_init (&cap_index, giant->belts.caps, giant->belts.n_vortices, width, y);
  orr_field_interpolate_rows (giant->fields, N_FIELDS, width, y, field_rows);

  BandFractals fractals = get_band_fractals (giant, geometry.spacing);
  VBandSample row_band = sample_bands (giant, v_splat (geometry.latitude / (2 * (float) G_PI)));
  for (int chunk_x = 0; chunk_x < width; chunk_x += CHUNK_WIDTH)
    {
      if (orr_map_row_is_hidden (row, width, chunk_x, CHUNK_WIDTH))
        continue;

      int n_vectors = orr_divide_up (MIN (CHUNK_WIDTH, width - chunk_x), LANES);
      V3 directions[CHUNK_WIDTH / LANES], points[CHUNK_WIDTH / LANES];
      VFloat turbulence[CHUNK_WIDTH / LANES];
      VBandTexel texels[CHUNK_WIDTH / LANES];

      for (int i = 0, x = chunk_x; i < n_vectors; i++, x += LANES)
        {
          VFieldTaps taps = v_field_get_taps (width, x);

          points[i] = directions[i] = v_get_texel_directions (&geometry, x);
          texels[i] = (VBandTexel){ .color_noise = v_field_sample (&field_rows[COLOR_NOISE], &taps),
                                    .cirrus_density = v_field_sample (&field_rows[CIRRUS_DENSITY], &taps) };
          turbulence[i] = get_turbulence (giant, &cap_index, x, points[i], row_band.turbulence,
                                          v_field_sample (&field_rows[TURBULENCE_NOISE], &taps));
        }
      orr_flow_advect (&giant->flow, INFINITY, SMALL_EDDY_FREQUENCY, geometry.spacing, 0, points, turbulence,
                       n_vectors);
      for (int i = 0, x = chunk_x; i < n_vectors; i++, x += LANES)
        {
          texels[i].upper_position = points[i];
          ORR_EACH_CAP (k, &cap_index, x)
            points[i] = k < giant->belts.n_ovals
                            ? apply_oval (&giant->belts.caps[k], &giant->belts.vortices[k], points[i],
                                          &texels[i].ovals)
                            : apply_curl (&giant->belts.caps[k], &giant->belts.vortices[k], points[i],
                                          (1 - texels[i].ovals.coverage)
                                              * get_curl_weight (&giant->belts.caps[k], directions[i]));
        }
      orr_flow_advect (&giant->flow, SMALL_EDDY_FREQUENCY, 0, geometry.spacing, row_band.jet[0] * 0.2f,
                       points, turbulence, n_vectors);
      for (int i = 0, x = chunk_x; i < n_vectors; i++, x += LANES)
        store_band_texels (giant, &fractals, points[i], &texels[i], requested_maps, row, x);
    }
}
