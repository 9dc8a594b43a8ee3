/* Tectonic plates: the cells of a spherical Voronoi diagram, each of which rotates about its own Euler pole.
 * Their relative motion determines what forms along a boundary. */
#pragma once

#include "world/caps.h"
#include "world/sphere-math.h"

constexpr int MAX_PLATES = 24;
constexpr int MAX_HOTSPOTS = 24;

typedef struct
{
  OrrVec3 site;             /* a unit vector */
  OrrVec3 angular_velocity; /* along the Euler pole, of length about 1 */
  float buoyancy;           /* −1 for dense oceanic crust to 1 for continental crust */
} OrrPlate;

/* The chain of volcanoes that a stationary plume leaves on the plate that moves over it. */
typedef struct
{
  OrrVec3 center;        /* the youngest volcano */
  OrrVec3 along, across; /* unit tangents at the center; the plate moves in the direction of along */
  float curvature;       /* geodesic, of the small circle about the Euler pole */
  float length, radius;  /* of the chain and of the youngest volcano, in body radii */
} OrrHotspot;

typedef struct
{
  OrrPlate plates[MAX_PLATES];
  OrrHotspot hotspots[MAX_HOTSPOTS];
  int n_plates, n_hotspots;
  guint32 seed;
} OrrPlates;

/* Draws N_PLATES plates, 4..MAX_PLATES, and N_HOTSPOTS hotspots, 0..MAX_HOTSPOTS. */
void orr_plates_init (OrrPlates *plates, guint32 seed, int n_plates, int n_hotspots)
    PER_ISA (orr_plates_init);

/* The difference of P's dot products with the two nearest sites, which approximates its angle from the
 * nearest plate boundary. */
VFloat v_plates_get_boundary_distance (const OrrPlates *plates, V3 p)
    PER_ISA (v_plates_get_boundary_distance);

/* The motion at the nearest plate boundary. */
typedef struct
{
  VFloat convergence; /* the closing speed: about 1 in a collision, 0 on a transform fault, −1 in a rift */
  VFloat buoyancy;    /* OrrPlate.buoyancy, blended across the boundaries */
  VFloat polarity;    /* 1 on the overriding plate and −1 on the subducting one; discontinuous between them */
} VPlateMotion;

/* Samples the motion at P, which is approximately a unit vector. */
VPlateMotion v_plates_sample_motion (const OrrPlates *plates, V3 p) PER_ISA (v_plates_sample_motion);

/* The height of the hotspot chains at the unit vector P: 1 on the youngest summits, and 0 away from them. */
VFloat v_plates_sample_hotspots (const OrrPlates *plates, V3 p) PER_ISA (v_plates_sample_hotspots);
