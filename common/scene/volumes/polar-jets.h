/* The two relativistic jets along an accretion disc's axis. Lengths are in the sprite's radii. */
#pragma once

#include "scene/volumes/disc-view.h"
#include "texture/texture-2d.h"

constexpr float MAX_JET_OFFSET = 4; /* half-widths; the radius of a jet's halo */

typedef struct
{
  float width;       /* scales the opening angle; 0 for no jets */
  float base_radius; /* the distance from the center at which a jet reaches its full brightness */
  const OrrDiscView *view;
  const OrrTexture2D *gas; /* OrrAccretionDisc.gas */
} OrrPolarJets;

/* The jets at a vector of pixels. It is the same in every frame. */
typedef struct
{
  VFloat length_fraction; /* 0 at the center and 1 at a jet's end */
  VFloat offset;          /* from the axis, in half-widths */
  VFloat half_width;
  VFloat envelope; /* 0..1: fades in at the base and out at the end */
  VInt is_visible;
  VInt is_approaching; /* this jet is in front of the disc, and the other one behind it */
} VJetRay;

VECTOR VJetRay
trace_polar_jets (const OrrPolarJets *jets, VDiscCoords coords)
{
  float length = 0.99f * MAX (sqrtf (jets->view->cos_pitch), 0.3f);
  VFloat fraction = v_abs (coords.y) / length;
  VFloat half_width = (0.026f + 0.05f * fraction) * jets->width + 1.2f / jets->view->radius;
  VJetRay ray = { fraction, coords.x / half_width, half_width,
                  v_smoothstep (0.45f * jets->base_radius, jets->base_radius, v_abs (coords.y))
                      * v_smoothstep (1, 0.65f, fraction),
                  .is_approaching = coords.y > 0 };

  ray.is_visible = (v_abs (ray.offset) < MAX_JET_OFFSET) & (ray.envelope > 0) & (v_splat (jets->width) > 0);
  return ray;
}

/* Returns the intensity, about 0..2, of a helical core with knots inside a turbulent sheath. All of them move
 * outwards by whole periods while PHASE goes from 0 to 1. */
VECTOR VFloat
sample_polar_jets (const OrrPolarJets *jets, const VJetRay *ray, float phase)
{
  if (!v_any (ray->is_visible))
    return v_splat (0);

  VFloat travel =
      v_sqrt (ray->length_fraction) - phase + v_select_or_zero (ray->is_approaching, v_splat (0.37f));
  VFloat offset = ray->offset + 0.1f * ray->length_fraction * v_sin (travel * 4);
  VFloatPair gas = texture_2d_sample_rg16 (jets->gas, travel, offset * 0.1f);
  VFloat knots = v_square (0.5f + 0.5f * v_cos (travel * 7));
  VFloat sheath = v_square (v_square (v_max_zero (1 - v_square (offset * 0.45f))))
                  * v_max_zero (gas.first * 1.4f + gas.second * 2.2f - 1.15f);
  VFloat core = v_exp (v_square (offset) * (1.5f * knots - 4 - 9 * ray->length_fraction))
                * (1.6f - 1.1f * ray->length_fraction + 0.35f * knots);
  VFloat halo = 0.22f * v_square (v_square (1 - v_square (ray->offset * (1 / MAX_JET_OFFSET))));

  return v_select_or_zero (ray->is_visible, (sheath * (0.8f - 0.4f * ray->length_fraction) + core
                                             + halo * (1 - 0.6f * ray->length_fraction))
                                                * ray->envelope);
}
