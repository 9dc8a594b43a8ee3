/* Generates and samples fine ridges and groove lanes (lineae.h). */
#include "world/stages/lineae.h"
#include "world/antialias.h"

constexpr float MAX_LANE_HALF_WIDTH = 0.12f; /* radians */
constexpr float GROOVE_FREQUENCY = 23;       /* of the widest grooves, per radian */

void
orr_lineae_init (OrrLineae *lineae, OrrRandom *random)
{
  for (int i = 0; i < N_LINEA_FAMILIES; i++)
    {
      OrrFracture circle = orr_fracture_new_random (random, 0);
      float frequency = 17 * powf (0.9f, i);

      lineae->families[i] = (OrrLineaFamily){ circle.axis,
                                              circle.center,
                                              frequency,
                                              0.015f / powf (frequency, 0.75f),
                                              i % 4 == 3 ? 0.17f : 0,
                                              orr_random_bits (random) };
    }
  for (int i = 0; i < N_GROOVE_LANES; i++)
    {
      lineae->lanes[i] = orr_fracture_new_random (random, 0.35f);
      lineae->lanes[i].width = MAX_LANE_HALF_WIDTH * orr_mix (1, 0.22f, (float) i / N_GROOVE_LANES);
    }
}

void
v_add_lineae (VLandscape *landscape, const VProvinceSample *sample, const OrrLineae *lineae, VFloat weight)
{
  V3 p = v3_add (sample->direction, v3_scale_uniform (sample->warp, 0.07f));
  VFloat stain = {}, height = {};

  p.y += sample->bumps * 0.0015f;
  for (const OrrLineaFamily *family = lineae->families; family < lineae->families + N_LINEA_FAMILIES;
       family++)
    {
      float visibility = orr_get_detail_weight (sample->geometry, family->frequency * 2);

      if (visibility == 0)
        continue;

      VFloat position = v3_dot_uniform (p, family->across) * family->frequency,
             along = v3_dot_uniform (p, family->along);
      VInt slab = v_floor_int (position);
      VUint hash = ((VUint) slab + family->seed) * ORR_HASH_STEP;

      hash = (hash ^ hash >> 15) * 0x2c1b3c6dU;

      /* Each line has its own slant, and is present along a part of its circle. */
      VFloat phase = v_from_byte (hash, 3), arc = v_fract (along * 4 + phase);
      VFloat center = 0.5f + (v_from_byte (hash, 2) - 0.5f) * along * 0.45f
                      + (arc * (1 - arc) * 4 - 0.6f) * family->scallop;
      VFloat taper =
          v_saturate (1.7f - v_abs (v_fract (along * family->frequency * 0.09f + phase) - 0.5f) * 5.5f)
          * v_linearstep (0.95f * family->frequency, 0.7f * family->frequency, v_abs (position));
      VFloat half_width = taper * (0.35f + v_from_byte (hash, 1)) * family->half_width;
      VFloat coverage =
          v_get_line_coverage ((position - v_to_float (slab) - center) * (1 / family->frequency), half_width,
                               sample->geometry->spacing)
          * visibility;

      stain += coverage * (phase * 0.8f - 0.05f);
      height = v_max (height, coverage * half_width);
    }
  landscape->stain += stain * weight * (1 + sample->grain * 0.4f);
  landscape->height += height * weight * 7;
}

/* The height, about −1..1, of the grooves at ACROSS radians from the middle of a lane. PHASE is in turns. */
VECTOR VFloat
sample_grooves (const OrrRowGeometry *geometry, VFloat across, float phase)
{
  VFloat height = {};
  float frequency = GROOVE_FREQUENCY * (0.8f + 0.5f * phase);

  for (int octave = 0; octave < 3; octave++, frequency *= 1.73f)
    height +=
        v_sin (across * frequency + phase * octave) * (0.45f * orr_get_detail_weight (geometry, frequency));
  return height;
}

void
v_add_groove_lanes (VLandscape *landscape, const VProvinceSample *sample, const OrrLineae *lineae,
                    float amount)
{
  V3 p = v3_add (sample->direction, v3_scale_uniform (sample->warp, 0.06f));
  VFloat tone = landscape->tone, grooves = {};
  float texel_size = sample->geometry->spacing;

  for (int i = 0; i < N_GROOVE_LANES; i++)
    {
      const OrrFracture *lane = &lineae->lanes[i];
      VFloat across = v3_dot_uniform (p, lane->axis) - lane->offset + sample->bumps * 0.002f;

      if (!v_any (v_abs (across) < lane->width))
        continue;

      float narrowness = 1 - lane->width * (1 / MAX_LANE_HALF_WIDTH);
      /* The narrower a lane is, the farther it extends into the highland. */
      VFloat inset = v_min (v_min (lane->width - v_abs (across) * (1 + v_abs (sample->bumps) * 0.15f),
                                   v_fracture_get_taper (lane, p) * 0.3f - v_abs (sample->bumps) * 0.03f),
                            sample->rough_depth + 0.2f * narrowness * narrowness * narrowness);
      VFloat coverage = v_saturate (inset * (1 / (0.004f + 1.5f * texel_size)));

      if (!v_any (coverage > 0))
        continue;

      float random = orr_hash_unit (orr_hash (sample->seed, i));
      tone += (0.55f + 0.2f * random + sample->mottling * 0.16f + sample->bumps * 0.05f - tone) * coverage;
      grooves += (sample_grooves (sample->geometry, across, random) - grooves) * coverage;
    }
  grooves *= (0.9f + sample->bumps * 0.7f) * amount;
  landscape->tone += (tone - landscape->tone) * amount;
  landscape->shading += grooves * 0.055f;
  landscape->height += grooves * 0.02f;
}
