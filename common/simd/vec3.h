/* Three-dimensional vectors, with one SIMD vector per component. */
#pragma once

#include "simd/vector.h"

/* One 3D vector. A *_uniform function applies its scalar operand to every lane. */
typedef struct
{
  float x, y, z;
} OrrVec3;
/* One 3D vector per lane. */
typedef struct
{
  VFloat x, y, z;
} V3;

VECTOR V3
v3_splat (OrrVec3 v)
{
  return (V3) { v_splat (v.x), v_splat (v.y), v_splat (v.z) };
}
VECTOR V3
v3_add (V3 a, V3 b)
{
  return (V3) { a.x + b.x, a.y + b.y, a.z + b.z };
}
VECTOR V3
v3_subtract (V3 a, V3 b)
{
  return (V3) { a.x - b.x, a.y - b.y, a.z - b.z };
}
VECTOR V3
v3_scale (V3 v, VFloat factor)
{
  return (V3) { v.x * factor, v.y * factor, v.z * factor };
}
VECTOR V3
v3_scale_uniform (V3 v, float factor)
{
  return v3_scale (v, v_splat (factor));
}
VECTOR VFloat
v3_dot (V3 a, V3 b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
VECTOR VFloat
v3_dot_uniform (V3 a, OrrVec3 b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
VECTOR V3
v3_cross (V3 a, V3 b)
{
  return (V3) { a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}
/* The zero vector gives zero. */
VECTOR V3
v3_normalize (V3 v)
{
  return v3_scale (v, 1 / v_sqrt (v_max (v3_dot (v, v), v_splat (1e-30f))));
}
