/* Directions, orthonormal bases and spherical coordinates. In view space x is right, y is up and z points to
 * the viewer. In body space y is north, +z is longitude 0 and +x is east. */
#pragma once

#include "simd/math.h"

/* The axes of a body, such as a planet, in view space: y is its north pole. */
typedef struct
{
  OrrVec3 x, y, z;
} OrrBasis;

/* Spherical coordinates in turns (1 is 360°): longitude −½..½ and latitude −¼..¼. */
typedef struct
{
  VFloat longitude, latitude;
} VLonLat;

static inline float
orr_vec3_dot (OrrVec3 a, OrrVec3 b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline OrrVec3
orr_vec3_normalize (OrrVec3 v)
{
  float length = sqrtf (orr_vec3_dot (v, v));

  return (OrrVec3) { v.x / length, v.y / length, v.z / length };
}

static inline OrrVec3
orr_vec3_scale (OrrVec3 v, float factor)
{
  return (OrrVec3) { v.x * factor, v.y * factor, v.z * factor };
}

/* The unit vector at LONGITUDE and LATITUDE, in degrees. 0, 0 is +z. */
static inline OrrVec3
orr_vec3_from_lon_lat (double longitude, double latitude)
{
  double azimuth = orr_radians (longitude), elevation = orr_radians (latitude);

  return (OrrVec3) { sin (azimuth) * cos (elevation), sin (elevation), cos (azimuth) * cos (elevation) };
}

/* Rotates V about the y axis by TURNS (1 is 360°). A positive angle takes +z towards +x. */
static inline OrrVec3
orr_vec3_rotate_y (OrrVec3 v, double turns)
{
  double sine = sin (2 * G_PI * turns), cosine = cos (2 * G_PI * turns);

  return (OrrVec3) { v.x * cosine + v.z * sine, v.y, v.z * cosine - v.x * sine };
}

/* Returns the axes of a body whose north pole leans TILT degrees to the right, and PITCH degrees towards the
 * viewer. */
static inline OrrBasis
orr_basis_new (double tilt, double pitch)
{
  double sin_tilt = sin (orr_radians (tilt)), cos_tilt = cos (orr_radians (tilt));
  double sin_pitch = sin (orr_radians (pitch)), cos_pitch = cos (orr_radians (pitch));

  return (OrrBasis) { { cos_tilt, -sin_tilt, 0 },
                      { sin_tilt * cos_pitch, cos_tilt * cos_pitch, sin_pitch },
                      { -sin_tilt * sin_pitch, -cos_tilt * sin_pitch, cos_pitch } };
}

/* Transforms V from body space to view space. */
static inline OrrVec3
orr_basis_to_view (const OrrBasis *basis, OrrVec3 v)
{
  return (OrrVec3) { basis->x.x * v.x + basis->y.x * v.y + basis->z.x * v.z,
                     basis->x.y * v.x + basis->y.y * v.y + basis->z.y * v.z,
                     basis->x.z * v.x + basis->y.z * v.y + basis->z.z * v.z };
}

/* Transforms V from view space to body space. */
VECTOR V3
v_basis_to_body (const OrrBasis *basis, V3 v)
{
  return (V3) { v3_dot_uniform (v, basis->x), v3_dot_uniform (v, basis->y), v3_dot_uniform (v, basis->z) };
}

/* The spherical coordinates of the view-space POSITION, which need not be of unit length. */
VECTOR VLonLat
v_basis_to_lon_lat (const OrrBasis *basis, V3 position)
{
  V3 local = v_basis_to_body (basis, position);

  return (VLonLat) { v_atan2 (local.x, local.z),
                     v_atan2 (local.y, v_sqrt (local.x * local.x + local.z * local.z)) };
}
