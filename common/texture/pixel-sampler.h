/* Nearest and bilinear sampling of an OrrPixels view. Pixel centers are at integers plus ½. Values stay
 * sRGB-encoded. */
#pragma once

#include "simd/color.h"

/* How coordinates outside a view are addressed: clamped to its edge, or wrapped. */
typedef enum : unsigned
{
  ORR_CLAMP = 0,
  ORR_WRAP_X = 1 << 0,
  ORR_WRAP_Y = 1 << 1,
  ORR_WRAP = ORR_WRAP_X | ORR_WRAP_Y
} OrrEdgeMode;

/* Above this, a float cannot resolve positions within a pixel. */
constexpr float MAX_SAMPLE_COORDINATE = 0x1p23f;

/* Loads the pixel at the integer coordinates X, Y. */
VECTOR VRgba
sample_pixel (const OrrPixels *pixels, VInt x, VInt y, OrrEdgeMode edge)
{
  if (edge & ORR_WRAP_X)
    x = v_wrap_int (x - pixels->rect.x, pixels->rect.width) + pixels->rect.x;
  if (edge & ORR_WRAP_Y)
    y = v_wrap_int (y - pixels->rect.y, pixels->rect.height) + pixels->rect.y;
  return pixels_gather (pixels, x, y);
}

VECTOR VFloat
clamp_sample_coordinate (VFloat coordinate)
{
  return v_clamp (coordinate, -MAX_SAMPLE_COORDINATE, MAX_SAMPLE_COORDINATE);
}

VECTOR VRgba
sample_nearest (const OrrPixels *pixels, VFloat x, VFloat y, OrrEdgeMode edge)
{
  return sample_pixel (pixels, v_floor_int (clamp_sample_coordinate (x)),
                       v_floor_int (clamp_sample_coordinate (y)), edge);
}

/* Interpolates straight-alpha colors, weighting each by its alpha, so that the color of a transparent pixel
 * has no effect. */
VECTOR VRgba
rgba_blend (VRgba a, VRgba b, VFloat t)
{
  if (v_all (a.a == b.a))
    return (VRgba) { rgb_mix (a.rgb, b.rgb, t), a.a };

  VFloat alpha = v_select (a.a == b.a, a.a, v_mix (a.a, b.a, t));
  VFloat weight = v_select ((a.a != b.a) & (alpha > 1e-6f), b.a * t / alpha, t);
  return (VRgba) { rgb_mix (a.rgb, b.rgb, weight), alpha };
}

/* The implementation of sample_bilinear() and, with IS_DATA, of sample_bilinear_data(). */
VECTOR VRgba
sample_bilinear_generic (const OrrPixels *pixels, VFloat x, VFloat y, OrrEdgeMode edge, bool is_data)
{
  x = clamp_sample_coordinate (x) - 0.5f;
  y = clamp_sample_coordinate (y) - 0.5f;

  VInt left = v_floor_int (x), top = v_floor_int (y);
  VFloat fraction_x = x - v_to_float (left), fraction_y = y - v_to_float (top);
  VRgba a = sample_pixel (pixels, left, top, edge), b = sample_pixel (pixels, left + 1, top, edge);
  VRgba c = sample_pixel (pixels, left, top + 1, edge), d = sample_pixel (pixels, left + 1, top + 1, edge);

  return is_data ? rgba_mix (rgba_mix (a, b, fraction_x), rgba_mix (c, d, fraction_x), fraction_y)
                 : rgba_blend (rgba_blend (a, b, fraction_x), rgba_blend (c, d, fraction_x), fraction_y);
}

/* Samples colors at X, Y, weighting the four pixels by their alpha. The result has straight alpha. */
VECTOR VRgba
sample_bilinear (const OrrPixels *pixels, VFloat x, VFloat y, OrrEdgeMode edge)
{
  return sample_bilinear_generic (pixels, x, y, edge, false);
}

/* Samples raw data at X, Y, interpolating the four channels independently. */
VECTOR VRgba
sample_bilinear_data (const OrrPixels *pixels, VFloat x, VFloat y, OrrEdgeMode edge)
{
  return sample_bilinear_generic (pixels, x, y, edge, true);
}

/* Samples a buffer of any size as if it were stretched over a layer. It holds no reference to the buffer. */
typedef struct
{
  const OrrPixels *pixels; /* nullptr if there is no buffer */
  float scale_x, scale_y;  /* buffer pixels per layer pixel */
  bool is_data;            /* interpolates the channels independently, without alpha weighting */
} OrrStretchSampler;

/* Returns a sampler that stretches BUFFER over a layer of WIDTH × HEIGHT pixels. BUFFER may be nullptr, and
 * the result must then not be sampled. */
OrrStretchSampler orr_stretch_sampler_new (const OrrBuffer *buffer, int width, int height, bool is_data)
    PER_ISA (orr_stretch_sampler_new);

/* Samples bilinearly at X, Y, in layer pixels. */
VRgba stretch_sample (const OrrStretchSampler *stretch, VFloat x, VFloat y) PER_ISA (stretch_sample);

/* Samples at the centers of N_PIXELS layer pixels from X, Y on, which must lie inside the layer. */
VECTOR VRgba
stretch_load (const OrrStretchSampler *stretch, int x, int y, int n_pixels)
{
  if (stretch->scale_x == 1 && stretch->scale_y == 1)
    return pixels_load (stretch->pixels, x, y, n_pixels);
  return stretch_sample (stretch, v_get_pixel_centers (x), v_splat (y + 0.5f));
}
