/* A thick torus of dust around an accretion disc, which heats its inner wall. Lengths are in the sprite's
 * radii. */
#pragma once

#include "scene/volumes/volume.h"
#include "texture/texture-2d.h"

typedef struct
{
  const OrrDiscView *view;
  float major_radius, minor_radius;
  float turbulence;    /* scales the noise */
  OrrTexture2D clouds; /* density and temperature noise; u is the azimuth and v the poloidal angle */
} OrrTorus;

/* The part of the torus on one side of the black hole, at a vector of pixels. It is the same in every frame.
 */
typedef struct
{
  VFloat optical_depth;
  VFloat azimuth, poloidal_angle, temperature; /* of the visible dust's centroid: turns, and about 0..1 */
} VTorusLayer;

typedef struct
{
  VTorusLayer front, back;
} VTorusRay;

/* A VTorusLayer in one frame. */
typedef struct
{
  VFloat optical_depth, temperature;
} VTorusSample;

/* Fills the zeroed TORUS for VOLUME, whose view must be set and which must outlive TORUS. Without a torus, it
 * leaves minor_radius 0. Free it with orr_texture_2d_clear() on its clouds. */
[[nodiscard]] bool orr_torus_init (OrrTorus *torus, const OrrVolume *volume, const OrrWorldParams *world,
                                   GError **error) PER_ISA (orr_torus_init);

/* Integrates the rays through COORDS. Without a torus, both optical depths are 0. */
VTorusRay orr_torus_trace (const OrrTorus *torus, VDiscCoords coords) PER_ISA (orr_torus_trace);

/* Modulates LAYER by clouds that orbit with ROTATION, and roll outwards once in each loop. */
VECTOR VTorusSample
sample_torus (const OrrTorus *torus, const VTorusLayer *layer, const OrrDiscRotation *rotation)
{
  if (!v_any (layer->optical_depth > 0))
    return (VTorusSample) {};

  VFloatPair clouds = texture_2d_sample_rg16 (&torus->clouds, layer->azimuth - rotation->turns,
                                              layer->poloidal_angle - rotation->phase);

  return (VTorusSample) { layer->optical_depth * v_exp ((clouds.first - 0.5f) * (9 * torus->turbulence)),
                          v_select_or_zero (layer->optical_depth > 0,
                                            layer->temperature
                                                + (clouds.second - 0.5f) * torus->turbulence
                                                      * (0.55f + 0.5f * layer->temperature)) };
}
