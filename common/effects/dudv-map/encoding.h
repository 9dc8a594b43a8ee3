/* Encodes and decodes a dUdV map, an image of texture coordinates. Red and green hold the coordinates
 * relative to the texture's center, from −½ to ½ rightwards and downwards, and alpha holds the shape's
 * coverage. */
#pragma once

#include "core/param.h"
#include "scene/shapes/sphere.h"
#include "simd/color.h"

/* The choices of "encoding": the bits per coordinate. */
typedef enum : int
{
  DUDV_8_BIT,  /* red spans u in −¼..¼ only: the hemisphere that an unpitched sphere shows */
  DUDV_12_BIT, /* blue holds the low 4 bits of u in its high nibble, and those of v in its low nibble */
  DUDV_16_BIT,
} DudvEncoding;

static const OrrChoice dudv_encodings[] = {
  [DUDV_8_BIT] = { "8-bit", N_ ("8-bit, half a turn") },
  [DUDV_12_BIT] = { "12-bit", N_ ("12-bit, packed") },
  [DUDV_16_BIT] = { "16-bit", N_ ("16-bit") },
  { nullptr },
};

/* Decoded pixels of a map: U and V are −½..½ from the texture's center, and COVERAGE is 0..1. */
typedef struct
{
  VFloat u, v, coverage;
} VLookup;

/* The maximum value of a 12-bit coordinate. */
constexpr int DUDV_PACKED_STEPS = 4095;

/* The turns of longitude that the red channel spans. */
VECTOR float
dudv_get_u_range (DudvEncoding encoding)
{
  return encoding == DUDV_8_BIT ? 0.5f : 1;
}

VECTOR VRgba
dudv_encode (VLookup lookup, DudvEncoding encoding)
{
  VFloat x = lookup.u * (1 / dudv_get_u_range (encoding)) + 0.5f, y = lookup.v + 0.5f;

  if (encoding != DUDV_12_BIT)
    return (VRgba) { { x, y, v_splat (0) }, lookup.coverage };

  VUint red = v_quantize (x, DUDV_PACKED_STEPS), green = v_quantize (y, DUDV_PACKED_STEPS);
  VUint word = red >> 4 | green >> 4 << 8 | (red & 15) << 20 | (green & 15) << 16;
  return (VRgba) { rgba_from_bytes (word).rgb, lookup.coverage };
}

VECTOR VLookup
dudv_decode (VRgba pixel, DudvEncoding encoding)
{
  VRgb uv = rgb_saturate (pixel.rgb);

  if (encoding == DUDV_12_BIT)
    {
      VInt red = v_round (uv.r * 255), green = v_round (uv.g * 255), blue = v_round (uv.b * 255);
      uv.r = v_to_float (red << 4 | blue >> 4) * (1.f / DUDV_PACKED_STEPS);
      uv.g = v_to_float (green << 4 | (blue & 15)) * (1.f / DUDV_PACKED_STEPS);
    }
  return (VLookup) { (uv.r - 0.5f) * dudv_get_u_range (encoding), uv.g - 0.5f, v_saturate (pixel.a) };
}

/* Returns the texture coordinates of the pixels from X, Y on, for a sphere of DIAMETER px with the
 * orientation BASIS, centered in a square of SIZE px. Outside the sphere it repeats the silhouette's
 * coordinates, so that filtering meets no discontinuity. */
VECTOR VLookup
dudv_project_sphere (const OrrBasis *basis, int size, double diameter, int x, int y)
{
  float pixel_size = (float) (2 / diameter), center = 0.5f * size;
  VHit hit = v_intersect_sphere ((v_get_pixel_centers (x) - center) * pixel_size,
                                 v_splat ((center - (y + 0.5f)) * pixel_size), pixel_size);
  VLonLat lon_lat = v_basis_to_lon_lat (basis, hit.position);

  return (VLookup) { lon_lat.longitude, -2 * lon_lat.latitude, hit.coverage };
}
