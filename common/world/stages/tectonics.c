/* Shapes the land along plate boundaries and over hotspots (tectonics.h). */
#include "world/stages/tectonics.h"
#include "shade/worley.h"

constexpr int N_ATOLL_SCALES = 4;
constexpr float REEF_RADIUS = 0.68f;    /* of an atoll's ring, as a fraction of its whole footprint */
constexpr float LAGOON_LEVEL = -0.045f; /* the mean coast level of a lagoon's floor */

/* Ranges and rifts at DISTANCE from a boundary of static plates. */
VECTOR VTectonics
get_static_tectonics (const OrrContinentOptions *options, const VTectonicInput *input, VFloat distance)
{
  VFloat collision = v_smoothstep (-0.25f, 0.15f, input->stress),
         rift = v_smoothstep (-0.2f, -0.5f, input->stress);
  VFloat range = v_bell (v_square (distance * 13)) * collision,
         upland = v_bell (v_square (distance * 5)) * collision;

  return (VTectonics){ range * (0.2f + input->hills * 0.22f) * options->island_arcs + upland * 0.06f
                           - v_bell (v_square (distance * 11)) * rift * 0.3f,
                       range * 0.78f + upland * 0.22f, range };
}

/* The landforms at DISTANCE from a boundary of moving plates. Convergence digs a trench, and raises a
 * volcanic arc, a plateau and a second range on the overriding plate. Divergence opens a rift between raised
 * shoulders. */
VECTOR VTectonics
get_moving_tectonics (const OrrPlates *plates, const OrrContinentOptions *options,
                      const VTectonicInput *input, VFloat distance)
{
  VPlateMotion motion = v_plates_sample_motion (plates, input->position);
  VFloat convergence = motion.convergence - options->spreading * 1.6f;
  VFloat collision = v_smoothstep (-0.05f, 0.45f, convergence),
         divergence = v_smoothstep (-0.05f, -0.55f, convergence);
  /* In belt widths. The asymmetry vanishes at the boundary, where the polarity is discontinuous. */
  VFloat x = distance * (sqrtf (plates->n_plates / 13.f) * 13 / (0.4f + 0.6f * options->belts));
  VFloat overriding = v_linearstep (-0.6f, 0.6f, motion.polarity * v_saturate (x * 3));
  VFloat arc = v_bell (v_square ((x - 0.6f) * 1.15f)) * overriding * collision,
         trench = v_bell (v_square (x - 0.5f)) * (1 - overriding) * collision;
  VFloat plateau = v_bell (v_square ((x - 1.2f) * 0.36f)) * overriding * collision,
         back_range = v_bell (v_square ((x - 2.1f - input->bays * 0.9f) * 1.3f)) * overriding * collision;
  VFloat rift_x = distance * (20 / (0.7f + 0.3f * options->rifts)) + input->bays * 0.3f;
  VFloat rift = v_bell (v_square (rift_x)) * divergence * options->rifts,
         shoulder = v_bell (v_square (rift_x - 1.4f)) * divergence * MIN (options->rifts, 1);

  return (VTectonics){
    motion.buoyancy * options->plate_contrast * 0.7f
        + arc * (0.2f + input->hills * 0.12f) * options->island_arcs + plateau * 0.1f - trench * 0.1f
        - rift * 0.4f + shoulder * 0.04f,
    v_max (arc * 0.6f + plateau * 0.38f + back_range * 0.32f * MIN (options->belts, 1), shoulder * 0.42f),
    0.55f + arc * 0.35f + input->bays * 0.25f,
  };
}

VTectonics
v_sample_tectonics (const OrrPlates *plates, const OrrContinentOptions *options, const VTectonicInput *input)
{
  VFloat distance = v_plates_get_boundary_distance (plates, input->position);

  return options->n_moving_plates > 0
             ? get_moving_tectonics (plates, options, input, distance)
             : get_static_tectonics (options, input, distance + input->hills * 0.012f);
}

/* Returns COAST_LEVEL with the atolls of one lattice at P. A young atoll still surrounds its volcano. */
VECTOR VFloat
add_atolls (VFloat coast_level, V3 p, VFloat hills, float frequency, float probability, guint32 seed)
{
  VDisc disc = v_sample_disc (p, frequency, 0.46f, seed);
  VFloat distance = disc.normalized_distance * (1.1f + hills * 0.16f),
         youth = v_max_zero (v_get_disc_random (disc, 1) * 3 - 2);
  VFloat reef = 0.026f + hills * 0.05f - v_abs (distance - REEF_RADIUS) * disc.radius * 3.2f;
  VFloat volcano = (youth * 0.45f - distance + hills * 0.12f) * disc.radius * 4;
  VFloat level = v_max (
      reef, v_select (distance < REEF_RADIUS, v_max (volcano, LAGOON_LEVEL * (2 - distance * 2)), reef));
  VInt exists =
      (v_get_disc_random (disc, 2) < probability * v_linearstep (0.95f, 0.6f, v_abs (p.y - disc.offset.y)))
      & (disc.radius > 0.03f);

  return coast_level
         + v_select_or_zero (exists, v_max_zero (level - coast_level)
                                         * v_smoothstep (1, REEF_RADIUS + 0.08f, disc.normalized_distance));
}

void
v_add_volcanic_islands (const OrrPlates *plates, const OrrContinentOptions *options, V3 p, VFloat hills,
                        VFloat *values)
{
  /* A sea level of 1 floods everything. */
  float emergence = MIN ((1 - options->sea_fraction) * 100, 1);
  VFloat height = v_plates_sample_hotspots (plates, p) * (1 + hills * 0.3f) * emergence;

  values[LAND_COAST_LEVEL] +=
      v_max_zero (height * 0.45f - 0.2f - values[LAND_COAST_LEVEL]) * v_smoothstep (0, 0.4f, height);
  values[LAND_RANGES] = v_max (values[LAND_RANGES], height * 0.45f);
  for (int scale = 0; options->atolls > 0 && scale < N_ATOLL_SCALES; scale++)
    {
      /* The warp elongates the rings. */
      V3 warped = v3_normalize (
          v3_add (p, (V3){ v_sin (p.y * 1.3f) * 0.05f, v_sin (p.z * 1.5f) * 0.04f + hills * 0.012f,
                           v_sin (p.x * 1.1f) * 0.05f }));

      values[LAND_COAST_LEVEL] =
          add_atolls (values[LAND_COAST_LEVEL], warped, hills, 2 + 1.3f * scale,
                      options->atolls * emergence / (1 + 1.2f * scale), orr_hash (plates->seed, scale));
    }
}
