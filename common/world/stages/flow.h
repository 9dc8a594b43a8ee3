/* Advects directions through a turbulent flow on the sphere. The flow is a sequence of steps. Each rotates
 * points about an axis, by an angle that depends only on their distance from that axis. It therefore follows
 * the curl of a stream function exactly, is continuous, and preserves area. */
#pragma once

#include "core/hash.h"
#include "simd/math.h"

constexpr int ORR_N_FLOW_STEPS = 16;

/* One scale of the flow: a shear wave about the axis, and a lattice of eddies. */
typedef struct
{
  OrrVec3 axis;
  float frequency; /* cycles per radian */
  float strength;  /* 0..1: scales the displacement */
  float phase;     /* of the shear wave, in cycles */
  guint32 seed;
} OrrFlowStep;

/* A turbulent flow: its steps, in order of decreasing frequency. */
typedef struct
{
  OrrFlowStep steps[ORR_N_FLOW_STEPS];
} OrrFlow;

void orr_flow_init (OrrFlow *flow, OrrRandom *random) PER_ISA (orr_flow_init);

/* Moves N_VECTORS vectors of unit POINTS, in place, backwards through the steps with frequencies above
 * MIN_FREQUENCY and up to MAX_FREQUENCY. TURBULENCE, about 0..1 for each point, scales the displacement.
 * Eddies too small for TEXEL_SIZE, in radians, are skipped. Each step also rotates the points east by up to
 * JET radians, which stretches the eddies if JET varies by row. */
void orr_flow_advect (const OrrFlow *flow, float max_frequency, float min_frequency, float texel_size,
                      float jet, V3 *points, const VFloat *turbulence, int n_vectors)
    PER_ISA (orr_flow_advect);
