/* A thin accretion disc around a Schwarzschild black hole, seen through gravitational lensing. Lengths are in
 * Schwarzschild radii. */
#pragma once

#include "scene/volumes/geodesics.h"
#include "scene/volumes/volume.h"

typedef struct
{
  const OrrVolume *volume; /* supplies the view, the style and the tones */
  float pixel_size;
  float outer_radius;
  float far_outer_radius; /* of the far side, whose lensed image would otherwise dwarf the shadow */
  float extent; /* 0 for a disc that lensing dominates, and 1 for one that is much larger than the shadow */
  float heat, turbulence; /* scale the temperature and the gas noise */
  float spiral;           /* 0 for circular streaks, and 1 for spiral ones */
  int n_arms;             /* of the spiral */
  int n_bands;            /* of gas, across the disc */
  float streak_width;     /* of the finest streaks, as a fraction of the disc's width */
  OrrGeodesicTable geodesics;
  OrrTexture2D gas; /* broad bands and fine streaks around ½, both elongated along u */
} OrrAccretionDisc;

/* One lensed image of the disc at a vector of pixels. It is the same in every frame. */
typedef struct
{
  VFloat radial_position;                /* 0 at the inner edge and 1 at the outer */
  VFloat filter_width;                   /* the range of RADIAL_POSITION that one pixel covers */
  VFloat inner_distance, outer_distance; /* pixels inside each edge */
  VFloat azimuth, temperature;           /* turns; and the position on the color ramp, about 0..1 */
  VFloat log_radius;                     /* base 2 */
  /* Differential rotation blends two layers, which make N_ORBITS and N_ORBITS + 1 turns while the outer edge
   * makes one. */
  VFloat n_orbits, layer_weights[2];
  VFloat streak_visibility; /* 0 where the fine streaks would alias */
  VInt is_visible;
} VDiscImage;

/* One image of the disc in one frame, for the toon and pixel styles. */
typedef struct
{
  VFloat level;                           /* a fractional index into the color ramp */
  VFloat outer_distance, signed_distance; /* pixels inside the outer edge, and inside both edges */
} VStylizedDiscImage;

/* Fills the zeroed DISC for VOLUME, whose view must be set and which must outlive DISC. PIXEL_SIZE is in
 * Schwarzschild radii. Clear DISC even on failure. */
[[nodiscard]] bool orr_accretion_disc_init (OrrAccretionDisc *disc, const OrrVolume *volume,
                                            const OrrVolumeParams *params, float pixel_size, GError **error)
    PER_ISA (orr_accretion_disc_init);
void orr_accretion_disc_clear (OrrAccretionDisc *disc) PER_ISA (orr_accretion_disc_clear);

/* Traces the rays through X, Y, along the axes of VDiscCoords, to the disc. ORDER 0 gives the direct image,
 * and 1 the disc's underside, lensed around the hole. */
VDiscImage orr_accretion_disc_trace (const OrrAccretionDisc *disc, VFloat x, VFloat y, int order)
    PER_ISA (orr_accretion_disc_trace);

/* Returns IMAGE's realistic color, premultiplied and sRGB-encoded. */
VRgba orr_accretion_disc_shade (const OrrAccretionDisc *disc, const VDiscImage *image,
                                const OrrDiscRotation *rotation) PER_ISA (orr_accretion_disc_shade);

/* Returns IMAGE's color level and edge distances. */
VStylizedDiscImage orr_accretion_disc_stylize (const OrrAccretionDisc *disc, const VDiscImage *image,
                                               const OrrDiscRotation *rotation)
    PER_ISA (orr_accretion_disc_stylize);
