/* The maps of a gas giant: zonal cloud bands (belts.h), advected by a turbulent flow (flow.h) and deflected
 * around oval storms (vortices.h). The functions implement OrrWorldClass (world/world-class.h). */
#pragma once

#include "world/color-ramp.h"
#include "world/stages/belts.h"
#include "world/stages/flow.h"

/* Keys that derive independent random sequences. */
enum : int
{
  GIANT_KEY_PARAMS,
  GIANT_KEY_BELTS,
  GIANT_KEY_FLOW
};

/* The instance struct: the global features of one giant. */
typedef struct
{
  OrrWorld world;
  OrrColorRamp ramp, heat_ramp;
  OrrColor storm_color, haze_color; /* linear */
  OrrBelts belts;
  OrrFlow flow;
  float outbreak_latitude, outbreak_longitude; /* of the storm's head, in turns */
  float *fields;
  guint32 seed;
} OrrBandedWorld;

bool orr_banded_world_prepare (OrrWorld *world, GError **error) PER_ISA (orr_banded_world_prepare);
void orr_banded_world_clear (OrrWorld *world) PER_ISA (orr_banded_world_clear);
void orr_banded_world_fill_row (const OrrWorld *world, int width, int y, OrrMapSet requested_maps,
                                const OrrMapRow *row) PER_ISA (orr_banded_world_fill_row);
