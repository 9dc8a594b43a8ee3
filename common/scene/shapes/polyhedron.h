/* A faceted body: the intersection of slabs, each the space between two parallel planes. */
#pragma once

#include "scene/shapes/hit.h"
#include "world/appearance.h"

constexpr int ORR_N_SLABS = 11;

/* The points p with |normal · p − center| ≤ half_width for every slab. They lie within the unit sphere. */
typedef struct
{
  struct
  {
    OrrVec3 normal; /* a unit vector */
    float center, half_width;
  } slabs[ORR_N_SLABS];
} OrrPolyhedron;

/* These are like the functions of ellipsoid.h. */
void orr_polyhedron_init (OrrPolyhedron *polyhedron, guint32 seed, float irregularity,
                          const OrrShapeParams *form) PER_ISA (orr_polyhedron_init);
void orr_polyhedron_transform_to_view (OrrPolyhedron *polyhedron, const OrrBasis *basis,
                                       double facing_longitude) PER_ISA (orr_polyhedron_transform_to_view);
void orr_polyhedron_intersect (const OrrPolyhedron *polyhedron, VFloat x, VFloat y, float pixel_size,
                               float margin, VHit *hit) PER_ISA (orr_polyhedron_intersect);
VFloat orr_polyhedron_get_radius (const OrrPolyhedron *polyhedron, V3 direction)
    PER_ISA (orr_polyhedron_get_radius);
