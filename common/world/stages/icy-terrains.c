/* Chaos terrain, convection cells, dimples, geyser fans and flow lines (icy-terrains.h). */
#include "world/stages/icy-terrains.h"
#include "shade/worley.h"
#include "world/antialias.h"

/* In cells per radian. */
constexpr float RAFT_FREQUENCY = 32;
constexpr float SPOT_FREQUENCY = 11;
constexpr float CONVECTION_FREQUENCY = 11;
constexpr float DIMPLE_FREQUENCY = 9;
constexpr float FAN_FREQUENCY = 2;

constexpr int N_DISC_LATTICES = 4; /* of spots or fans, at increasing frequencies */

/* Worley noise with FREQUENCY cells per radian, whose borders the bumps displace by about JITTER cells. */
VECTOR VWorley
sample_cells (const VProvinceSample *sample, float frequency, float jitter)
{
  V3 p = v3_scale_uniform (v3_add (sample->direction, v3_scale_uniform (sample->warp, 0.06f)), frequency);

  return v_sample_worley (
      v3_add (p, v3_scale_uniform ((V3){ sample->bumps, sample->mottling * 2, -sample->bumps }, jitter)),
      sample->seed + (guint32) frequency);
}

/* The coverage, 0..1, of scattered spots (lenticulae). */
VECTOR VFloat
sample_spots (const VProvinceSample *sample)
{
  VFloat coverage = {};
  float frequency = SPOT_FREQUENCY;

  for (int i = 0; i < N_DISC_LATTICES && frequency * sample->geometry->spacing < 0.3f; i++, frequency *= 1.4f)
    {
      VDisc disc = v_sample_disc (sample->direction, frequency, 0.3f, orr_hash (sample->seed, i));

      coverage =
          v_max (coverage,
                 v_smoothstep (1, 0.5f, disc.normalized_distance * (1 + v_abs (sample->grain)))
                     * v_saturate (sample->smooth_depth * 5 + 1.1f - v_get_disc_random (disc, 1) * 1.4f)
                     * v_linearstep (sample->geometry->spacing, 2 * sample->geometry->spacing, disc.radius));
    }
  return coverage;
}

void
v_add_chaos (VLandscape *landscape, const VProvinceSample *sample, float amount)
{
  VFloat breakup =
      v_smoothstep (-0.02f, 0.06f, sample->rough_depth + sample->grain * 0.02f + sample->bumps * 0.015f);
  VFloat spots = sample_spots (sample) * (1 - breakup) * amount;

  landscape->stain += spots * 0.55f + v_smoothstep (-0.2f, 0.05f, sample->rough_depth) * (0.1f * amount);
  landscape->height += spots * 0.025f;
  if (!v_any (breakup > 0))
    return;

  VWorley rafts = sample_cells (sample, RAFT_FREQUENCY, 0.12f);
  /* The gaps widen towards the middle of the region, where few rafts remain. */
  VFloat gap = breakup * (0.03f + v_square (rafts.cell_value) * 0.6f) - 0.03f;
  VFloat raft =
      v_saturate (0.5f + (rafts.f2_minus_f1 - gap) * (0.5f / (RAFT_FREQUENCY * sample->geometry->spacing)));
  VFloat matrix = (0.55f + (0.45f - raft) * orr_get_detail_weight (sample->geometry, RAFT_FREQUENCY * 0.7f))
                  * v_saturate (breakup * 4) * amount;
  VFloat accent = breakup * (0.55f * amount);

  landscape->accent += accent;
  landscape->stain += matrix * (0.24f + sample->grain * 0.3f + sample->bumps * 0.2f) - accent * 0.4f;
  landscape->height += matrix * (sample->grain * 0.025f - 0.03f);
}

void
v_add_convection_cells (VLandscape *landscape, const VProvinceSample *sample, float amount)
{
  VFloat weight = v_smoothstep (0, 0.12f, sample->rough_depth + sample->mottling * 0.06f)
                  * v_linearstep (0, 0.01f, sample->rough_depth) * amount
                  * orr_get_detail_weight (sample->geometry, CONVECTION_FREQUENCY);

  if (!v_any (weight > 0))
    return;

  VWorley cells = sample_cells (sample, CONVECTION_FREQUENCY, 0.06f);
  /* Subtracting a function of f1 rounds the cells' corners. */
  VFloat interior = v_max_zero (cells.f2_minus_f1 - v_square (v_square (cells.f1)) * 0.12f);
  VFloat trough = v_get_line_coverage (interior, 0.012f + cells.edge_value * 0.03f,
                                       sample->geometry->spacing * CONVECTION_FREQUENCY * 1.5f);
  VFloat margin = v_square (v_linearstep (0.35f, 0, interior));

  landscape->shading +=
      (0.03f - trough * 0.13f - margin * 0.05f + (cells.cell_value - 0.5f) * (1 - margin) * 0.07f) * weight;
  landscape->height -= (trough * 0.012f + margin * 0.035f) * weight;
}

void
v_add_dimples (VLandscape *landscape, const VProvinceSample *sample, float amount)
{
  VFloat weight = v_smoothstep (0, -0.07f, sample->rough_depth)
                  * v_smoothstep (-0.75f, -0.2f, sample->warp.y + sample->mottling * 0.3f) * amount
                  * orr_get_detail_weight (sample->geometry, DIMPLE_FREQUENCY * 0.8f);

  if (!v_any (weight > 0))
    return;

  VWorley cells = sample_cells (sample, DIMPLE_FREQUENCY, 0.13f);
  VFloat hollow = v_smoothstep (0.02f, 0.34f, cells.f2_minus_f1) * v_smoothstep (1.1f, 0.45f, cells.f1);
  VFloat groove = v_get_line_coverage (cells.f2_minus_f1, v_splat (0.025f),
                                       sample->geometry->spacing * DIMPLE_FREQUENCY * 1.5f);

  landscape->height +=
      (0.05f - hollow * 0.19f - groove * 0.018f + sample->crest * (1 - hollow) * 0.025f) * weight;
  landscape->tone += (0.07f - hollow * (0.08f + cells.cell_value * 0.12f)
                      + hollow * (1 - hollow) * (sample->grain * 0.2f - 0.12f) - groove * 0.1f)
                     * weight;
}

void
v_add_geyser_fans (VLandscape *landscape, const VProvinceSample *sample, float amount)
{
  VFloat weight = v_smoothstep (0, 0.08f, sample->rough_depth) * amount;

  if (!v_any (weight > 0))
    return;

  V3 p = sample->direction, downwind = v_provinces_get_tangent (sample, v_splat (0.8f), v_splat (0.6f)),
     crosswind = v3_cross (p, downwind);
  VFloat deposit = {};
  float frequency = FAN_FREQUENCY;

  for (int i = 0; i < N_DISC_LATTICES; i++, frequency *= 1.35f)
    {
      VDisc disc = v_sample_disc (p, frequency, 0.45f, orr_hash (sample->seed + 1, i));
      /* 0 at the vent and 1 at the downwind edge of the disc. */
      VFloat along = v3_dot (disc.offset, downwind) / (disc.radius * 1.7f + 1e-6f) + 0.45f;
      VFloat coverage =
          v_get_line_coverage (v3_dot (disc.offset, crosswind) + sample->bumps * 0.006f,
                               disc.radius * (0.05f + v_saturate (along) * 0.17f), sample->geometry->spacing);

      deposit += coverage * v_linearstep (-0.08f, 0.04f, along) * v_linearstep (1.1f, 0, along)
                 * v_linearstep (1, 0.85f, disc.normalized_distance)
                 * v_saturate (v_get_disc_random (disc, 1) * 2 - 0.5f);
    }
  /* The wind has no direction at a pole. */
  deposit *= weight * (1 + sample->grain * 0.4f) * MIN (sample->geometry->cos_latitude * 4, 1);
  landscape->tone -= deposit * 0.85f;
  landscape->accent *= v_saturate (1 - deposit * 0.8f);
}

void
v_add_flow_lines (VLandscape *landscape, const VProvinceSample *sample, float amount)
{
  VFloat weight = v_smoothstep (-0.005f, 0.02f, sample->rough_depth) * amount;

  if (!v_any (weight > 0))
    return;

  VFloat stream = sample->depth * 0.6f + sample->smooth_depth * 0.7f + sample->bumps * 0.0015f;
  VFloat streaks = v_provinces_sample_streaks (sample, stream, 26, 14);

  landscape->shading += streaks * weight * 0.17f;
  landscape->stain += v_smoothstep (-0.15f, -0.95f, streaks) * weight * (0.8f * amount);
  landscape->height += streaks * weight * (0.022f / sqrtf (amount));
}
