/* A comet's tail: gas or dust that streams from a rounded head. The origin is at the nucleus, y points away
 * from the sun, and lengths are in the sprite's radii. */
#pragma once

#include "scene/volumes/disc-view.h"
#include "texture/texture-2d.h"

typedef struct
{
  float length;
  float head_radius;  /* the half-width at the nucleus */
  float spread;       /* the growth of the half-width per unit of length */
  float slope, bend;  /* the axis is at x = slope y + bend y² */
  float waviness;     /* the amplitude of the traveling wave, in half-widths at the end */
  float streak_scale; /* periods of the streak texture in one half-width */
  float streak_slant; /* half-widths that a streak crosses over the whole length */
  int speed;          /* periods of the streak texture that pass in one loop */
} OrrCometTail;

/* A tail at a vector of pixels. It is the same in every frame. */
typedef struct
{
  VFloat length_fraction; /* 0 at and before the nucleus, and 1 at the end */
  VFloat offset;          /* from the axis, in half-widths */
  VFloat sunward_offset;  /* before the nucleus, in half-widths; 0 behind it */
  VFloat half_width;
  VInt is_visible;
} VTailRay;

/* A tail in one frame. */
typedef struct
{
  VFloat squared_distance;         /* from the axis or the nucleus, in half-widths */
  VFloat coarse_noise, fine_noise; /* about −1..1, and fading out towards the head */
} VTailSample;

constexpr float MAX_TAIL_OFFSET = 1.7f; /* half-widths; nothing is drawn farther from the axis */

VECTOR VTailRay
trace_tail (const OrrCometTail *tail, VDiscCoords coords)
{
  VFloat behind = v_max_zero (coords.y);
  VFloat half_width = v_max (tail->head_radius + tail->spread * coords.y, v_splat (0.5f * tail->head_radius));
  VTailRay ray = { behind / tail->length,
                   (coords.x - behind * (tail->slope + tail->bend * behind)) / half_width,
                   (behind - coords.y) / half_width, half_width };

  ray.is_visible = (v_square (ray.offset) + v_square (ray.sunward_offset) < MAX_TAIL_OFFSET * MAX_TAIL_OFFSET)
                   & (ray.length_fraction < 1);
  return ray;
}

/* Samples TAIL at PHASE, 0..1, of the loop. STREAKS has two channels of noise around ½, elongated along v.
 * They move at different speeds, so that their sum changes shape. */
VECTOR VTailSample
sample_tail (const OrrCometTail *tail, const OrrTexture2D *streaks, const VTailRay *ray, float phase)
{
  VFloat fraction = ray->length_fraction, travel = phase * tail->speed - fraction * (0.75f - 0.2f * fraction);
  VFloat offset = ray->offset + tail->waviness * fraction * v_sin (travel * 3 + ray->offset * 0.15f);
  VFloat u = (offset + tail->streak_slant * fraction) * tail->streak_scale;
  VFloat amplitude = 4 * v_saturate (fraction * 4 + 0.15f - 0.3f * ray->sunward_offset);

  return (VTailSample) { v_square (offset) + v_square (ray->sunward_offset),
                         (texture_2d_sample_rg16 (streaks, u, travel).first - 0.5f) * amplitude,
                         (texture_2d_sample_rg16 (streaks, u, travel + phase).second - 0.5f) * amplitude };
}

/* Returns the signed distance to the nearest of the particles that drift along TAIL, in the sprite's radii
 * and positive inside. Each of N_TRACKS streamlines in a half-width carries one, with the probability
 * DENSITY. A particle's radius rises from −MARGIN to at most MAX_RADIUS and falls again, which hides the end
 * of its cycle. */
VECTOR VFloat
get_debris_distance (const OrrCometTail *tail, const VTailRay *ray, guint32 seed, float density,
                     float n_tracks, float max_radius, float margin, float phase)
{
  VFloat track = v_floor (ray->offset * n_tracks) + 0.5f;
  VUint hash = v_hash (v_splat_uint (seed), v_floor_int (track));
  VFloat across = (ray->offset - track / n_tracks) * ray->half_width;
  VInt is_on_track = ray->is_visible & (v_hash_unit (hash) < density) & (v_abs (track) < 1.1f * n_tracks)
                     & (v_abs (across) < max_radius + margin);

  if (!v_any (is_on_track))
    return v_splat (-margin);

  VFloat age = v_fract (v_from_byte (hash, 0) + phase * (1 + v_to_float ((VInt) (hash >> 8 & 1))));
  VFloat along = (ray->length_fraction - 0.12f - 0.65f * age) * tail->length;
  VFloat radius = (max_radius * (0.4f + 0.6f * v_square (v_from_byte (hash, 2))) + margin)
                      * v_saturate (7 * age * (1 - age))
                  - margin;

  return v_select (is_on_track, radius - v_sqrt (v_square (across) + v_square (along * 0.6f)),
                   v_splat (-margin));
}
