/* Elliptical vortices, which twist the clouds around their centers. A tone is a position, 0..1, on the
 * world's color ramp (world/color-ramp.h). */
#pragma once

#include "world/world.h"

/* The distance within which an oval storm deflects the bands, in storm radii. */
constexpr float OVAL_INFLUENCE_FACTOR = 2.4f;

/* An oval storm, which has its own color, or a curl, which only warps the clouds. The radius of its footprint
 * is the east–west semi-axis. */
typedef struct
{
  float aspect_ratio; /* the ratio of width to height */
  float turns;        /* scales the clouds' clockwise rotation about the center, in turns */
  float tone;         /* of an oval; 0 identifies a curl */
  float redness;      /* the weight of the storm color, 0..1 */
  float rim_offset;   /* the tone offset of the ring around an oval */
} OrrVortex;

/* The colors that the oval storms composite over the bands. */
typedef struct
{
  VFloat coverage, tone;
  VFloat redness;    /* the weight of the storm color */
  VFloat rim_offset; /* a tone offset in a ring around each oval */
} VOvalSample;

/* The coordinates of P in the tangent frame of CAP, with north scaled so that the elliptical VORTEX becomes
 * the unit circle. */
VECTOR VTangentCoords
get_vortex_coords (const OrrSphericalCap *cap, const OrrVortex *vortex, V3 p)
{
  VTangentCoords coords = v_cap_get_coords (cap, p);

  coords.north *= vortex->aspect_ratio;
  coords.distance = v_sqrt (coords.east * coords.east + coords.north * coords.north);
  return coords;
}

/* Rotates P, whose vortex coordinates are COORDS, by TURNS, and multiplies its distance from the center by
 * SCALE. */
VECTOR V3
rotate_about_vortex (const OrrSphericalCap *cap, const OrrVortex *vortex, V3 p, VTangentCoords coords,
                     VFloat turns, VFloat scale)
{
  VFloat c = v_cos (turns) * scale - 1, s = v_sin (turns) * scale;
  VFloat east = (coords.east * c - coords.north * s) * cap->radius,
         north = (coords.east * s + coords.north * c) * (cap->radius / vortex->aspect_ratio);

  return v3_add (p, v3_add (v3_scale (v3_splat (cap->east), east), v3_scale (v3_splat (cap->north), north)));
}

/* Returns P rotated about the center of the curl VORTEX, whose footprint is CAP. WEIGHT scales the angle. */
VECTOR V3
apply_curl (const OrrSphericalCap *cap, const OrrVortex *vortex, V3 p, VFloat weight)
{
  VTangentCoords coords = get_vortex_coords (cap, vortex, p);

  return rotate_about_vortex (cap, vortex, p, coords,
                              v_square (v_smoothstep (1, -0.15f, coords.distance)) * weight * vortex->turns,
                              v_splat (1));
}

/* A weight for apply_curl() that falls to 0 at the influence radius of CAP. DIRECTION is the texel's own,
 * because earlier vortices can move a point far from there, and an OrrCapRowIndex omits the caps that do not
 * reach the texel. */
VECTOR VFloat
get_curl_weight (const OrrSphericalCap *cap, V3 direction)
{
  float radius = cap->influence_radius;
  /* A lower bound of 1 − cos (radius), from its Taylor series. */
  float versine = radius * radius * (0.5f - radius * radius / 24);

  return v_smoothstep (versine, 0.6f * versine, 1 - v3_dot_uniform (direction, cap->center));
}

/* Adds the color of the oval VORTEX, whose footprint is CAP, to OVALS. Returns P rotated about its center and
 * moved towards it, so that the bands bend around the oval. */
VECTOR V3
apply_oval (const OrrSphericalCap *cap, const OrrVortex *vortex, V3 p, VOvalSample *ovals)
{
  VTangentCoords coords = get_vortex_coords (cap, vortex, p);
  VFloat distance = coords.distance, proximity = v_smoothstep (OVAL_INFLUENCE_FACTOR, 0.6f, distance),
         coverage = v_smoothstep (0.98f, 0.66f, distance);

  ovals->tone =
      v_mix (ovals->tone, v_splat (vortex->tone), v_select_or_zero (coverage > 0, 1 - ovals->coverage));
  ovals->coverage = v_max (ovals->coverage, coverage);
  ovals->redness += vortex->redness * coverage * (0.75f + 0.18f * v_cos (distance * 1.5f));
  ovals->rim_offset += v_square (v_smoothstep (0.36f, 0, v_abs (distance - 1.03f))) * vortex->rim_offset;
  return rotate_about_vortex (cap, vortex, p, coords,
                              vortex->turns * v_square (v_smoothstep (1.75f, -0.5f, distance)),
                              1 - 0.5f * proximity * proximity);
}

/* The rotor in MAP that covers FRACTION of the semi-axes of VORTEX, whose footprint is CAP. */
static inline OrrRotor
orr_vortex_get_rotor (const OrrSphericalCap *cap, const OrrVortex *vortex, float fraction, OrrMapSet map)
{
  OrrRotor rotor = {
    .cap = *cap, .aspect_ratio = vortex->aspect_ratio, .direction = vortex->turns < 0 ? 1 : -1, .map = map
  };

  rotor.cap.radius *= fraction / vortex->aspect_ratio;
  return rotor;
}
