/* Color vectors, with one SIMD vector per channel, and their conversion to and from pixels of any depth. */
#pragma once

#include "simd/math.h"

/* One color per lane. */
typedef struct
{
  VFloat r, g, b;
} VRgb;
typedef struct
{
  VRgb rgb;
  VFloat a;
} VRgba;

/* Broadcasts COLOR to every lane, without its alpha. */
VECTOR VRgb
rgb_splat (OrrColor color)
{
  return (VRgb) { v_splat (color.r), v_splat (color.g), v_splat (color.b) };
}
VECTOR VRgb
rgb_gray (VFloat v)
{
  return (VRgb) { v, v, v };
}
VECTOR VRgb
rgb_add (VRgb a, VRgb b)
{
  return (VRgb) { a.r + b.r, a.g + b.g, a.b + b.b };
}
VECTOR VRgb
rgb_multiply (VRgb a, VRgb b)
{
  return (VRgb) { a.r * b.r, a.g * b.g, a.b * b.b };
}
VECTOR VRgb
rgb_scale (VRgb c, VFloat factor)
{
  return (VRgb) { c.r * factor, c.g * factor, c.b * factor };
}
/* Broadcasts COLOR, and multiplies it by the AMOUNT of each lane. */
VECTOR VRgb
rgb_scale_uniform (OrrColor color, VFloat amount)
{
  return rgb_scale (rgb_splat (color), amount);
}
VECTOR VRgb
rgb_mix (VRgb a, VRgb b, VFloat t)
{
  return (VRgb) { v_mix (a.r, b.r, t), v_mix (a.g, b.g, t), v_mix (a.b, b.b, t) };
}
VECTOR VRgb
rgb_select (VInt mask, VRgb if_true, VRgb if_false)
{
  return (VRgb) { v_select (mask, if_true.r, if_false.r), v_select (mask, if_true.g, if_false.g),
                  v_select (mask, if_true.b, if_false.b) };
}
/* Clamps each channel to 0..1. */
VECTOR VRgb
rgb_saturate (VRgb c)
{
  return (VRgb) { v_saturate (c.r), v_saturate (c.g), v_saturate (c.b) };
}
VECTOR VFloat
rgb_dot (VRgb c, float r, float g, float b)
{
  return c.r * r + c.g * g + c.b * b;
}
VECTOR VFloat
rgb_max_channel (VRgb c)
{
  return v_max (c.r, v_max (c.g, c.b));
}
/* Relative luminance, with the Rec. 709 weights. */
VECTOR VFloat
rgb_luminance (VRgb linear)
{
  return rgb_dot (linear, 0.2126f, 0.7152f, 0.0722f);
}

VECTOR VRgba
rgba_premultiply (VRgba c)
{
  return (VRgba) { rgb_scale (c.rgb, c.a), c.a };
}
/* Gives black where alpha is nearly 0. */
VECTOR VRgba
rgba_unpremultiply (VRgba c)
{
  return (VRgba) { rgb_scale (c.rgb, v_select_or_zero (c.a > 1e-6f, 1 / c.a)), c.a };
}
/* Interpolates the four channels independently. */
VECTOR VRgba
rgba_mix (VRgba a, VRgba b, VFloat t)
{
  return (VRgba) { rgb_mix (a.rgb, b.rgb, t), v_mix (a.a, b.a, t) };
}
VECTOR VRgba
rgba_select (VInt mask, VRgba if_true, VRgba if_false)
{
  return (VRgba) { rgb_select (mask, if_true.rgb, if_false.rgb), v_select (mask, if_true.a, if_false.a) };
}
/* Porter-Duff "over". TOP, BOTTOM and the result are premultiplied. */
VECTOR VRgba
rgba_over (VRgba top, VRgba bottom)
{
  return (VRgba) { rgb_add (top.rgb, rgb_scale (bottom.rgb, 1 - top.a)), top.a + bottom.a * (1 - top.a) };
}

/* The sRGB transfer function and its inverse. For DEPTH = ORR_U8 they use faster polynomials, which are
 * accurate to a tenth of a code value over 0..1. */
VECTOR VFloat
v_srgb_decode (VFloat x, OrrDepth depth)
{
  VFloat curved =
      depth == ORR_U8
          ? 0.000926109298f
                + x
                      * (0.0324521206f
                         + x * (0.521965801f + x * (0.65883678f + x * (-0.296628916f + x * 0.0824481f))))
          : v_pow ((x + 0.055f) * (1 / 1.055f), 2.4f);

  return v_select (x <= 0.04045f, x * (1 / 12.92f), curved);
}

VECTOR VFloat
v_srgb_encode (VFloat x, OrrDepth depth)
{
  if (depth != ORR_U8)
    return v_select (x <= 0.0031308f, x * 12.92f, 1.055f * v_pow (x, 1 / 2.4f) - 0.055f);

  VFloat s = v_sqrt (v_saturate (x));
  VFloat curved =
      -0.0401113771f
      + s * (1.51797739f + s * (-1.40286384f + s * (2.03183433f + s * (-1.62389273f + s * 0.517379651f))));
  return v_select (x <= 0.0031308f, x * 12.92f, curved);
}

/* Converts from sRGB encoding to linear RGB, accurately enough for DEPTH. rgb_encode() is the inverse. */
VECTOR VRgb
rgb_decode (VRgb c, OrrDepth depth)
{
  return (VRgb) { v_srgb_decode (c.r, depth), v_srgb_decode (c.g, depth), v_srgb_decode (c.b, depth) };
}
VECTOR VRgb
rgb_encode (VRgb c, OrrDepth depth)
{
  return (VRgb) { v_srgb_encode (c.r, depth), v_srgb_encode (c.g, depth), v_srgb_encode (c.b, depth) };
}

/* The 8-bit field of WORD at BYTE_INDEX, normalized to 0..1. Index 0 is the least significant. */
VECTOR VFloat
v_from_byte (VUint word, int byte_index)
{
  return v_to_float ((VInt) (word >> (8 * byte_index) & 255)) * (1 / 255.f);
}
/* The 16-bit integer field of WORD at HALF_INDEX, normalized to 0..1. */
VECTOR VFloat
v_from_u16 (VUint word, int half_index)
{
  return v_to_float ((VInt) (word >> (16 * half_index) & 65535)) * (1 / 65535.f);
}
/* Maps 0..1, clamped, to the integers 0..MAX_CODE. */
VECTOR VUint
v_quantize (VFloat v, float max_code)
{
  return (VUint) v_round (v_saturate (v) * max_code);
}

/* Unpacks 8-bit RGBA, with red in the least significant byte, to 0..1. rgba_to_bytes() is the inverse. */
VECTOR VRgba
rgba_from_bytes (VUint word)
{
  return (VRgba) { { v_from_byte (word, 0), v_from_byte (word, 1), v_from_byte (word, 2) },
                   v_from_byte (word, 3) };
}

/* Unpacks 16-bit RGBA to 0..1. Red and blue are the low halves of RG and BA. */
VECTOR VRgba
rgba_from_u16_pairs (VUint rg, VUint ba)
{
  return (VRgba) { { v_from_u16 (rg, 0), v_from_u16 (rg, 1), v_from_u16 (ba, 0) }, v_from_u16 (ba, 1) };
}

VECTOR VUint
rgba_to_bytes (VRgba c)
{
  return v_quantize (c.rgb.r, 255) | v_quantize (c.rgb.g, 255) << 8 | v_quantize (c.rgb.b, 255) << 16
         | v_quantize (c.a, 255) << 24;
}

/* Loops over RECT in spans of LANES consecutive pixels, and declares the ints X, Y and N_PIXELS. X and Y are
 * the first lane's coordinates. N_PIXELS is the number of pixels left in the row, which may exceed LANES. */
#define ORR_EACH_SPAN(rect, X, Y, N_PIXELS)                                                                  \
  for (int Y = (rect).y; Y < (rect).y + (rect).height; Y++)                                                  \
    for (int X = (rect).x, N_PIXELS = (rect).width; N_PIXELS > 0; X += LANES, N_PIXELS -= LANES)

/* Loads MIN (N_PIXELS, LANES) pixels from X, Y on, without color conversion. */
VECTOR VRgba
pixels_load (const OrrPixels *pixels, int x, int y, int n_pixels)
{
  const guint32 *source = orr_pixels_get_address (pixels, x, y);

  if (pixels->depth == ORR_U8)
    return rgba_from_bytes (v_load_first (source, n_pixels));

  int n_words = n_pixels << pixels->depth;
  VUint a = v_load_first (source, n_words), b = v_load_first (source + LANES, n_words - LANES);
  if (pixels->depth == ORR_U16)
    return rgba_from_u16_pairs (v_extract_even_lanes (a, b), v_extract_odd_lanes (a, b));

  VUint c = v_load_first (source + 2 * LANES, n_words - 2 * LANES),
        d = v_load_first (source + 3 * LANES, n_words - 3 * LANES);
  VUint rb_low = v_extract_even_lanes (a, b), rb_high = v_extract_even_lanes (c, d),
        ga_low = v_extract_odd_lanes (a, b), ga_high = v_extract_odd_lanes (c, d);
  return (VRgba) { { (VFloat) v_extract_even_lanes (rb_low, rb_high),
                     (VFloat) v_extract_even_lanes (ga_low, ga_high),
                     (VFloat) v_extract_odd_lanes (rb_low, rb_high) },
                   (VFloat) v_extract_odd_lanes (ga_low, ga_high) };
}

/* Stores the first N_WORDS words of a0, b0, a1, b1, … */
VECTOR void
v_store_interleaved (guint32 *target, VUint a, VUint b, int n_words)
{
  v_store_first (target, v_zip_low (a, b), n_words);
  v_store_first (target + LANES, v_zip_high (a, b), n_words - LANES);
}

/* Stores MIN (N_PIXELS, LANES) pixels from X, Y on. Integer depths clamp to 0..1; ORR_FLOAT does not. */
VECTOR void
pixels_store (const OrrPixels *pixels, int x, int y, int n_pixels, VRgba c)
{
  guint32 *target = orr_pixels_get_address (pixels, x, y);

  if (pixels->depth == ORR_U8)
    v_store_first (target, rgba_to_bytes (c), n_pixels);
  else if (pixels->depth == ORR_U16)
    v_store_interleaved (target, v_quantize (c.rgb.r, 65535) | v_quantize (c.rgb.g, 65535) << 16,
                         v_quantize (c.rgb.b, 65535) | v_quantize (c.a, 65535) << 16, 2 * n_pixels);
  else
    {
      VUint r = (VUint) c.rgb.r, g = (VUint) c.rgb.g, b = (VUint) c.rgb.b, a = (VUint) c.a;
      v_store_interleaved (target, v_zip_low (r, b), v_zip_low (g, a), 4 * n_pixels);
      v_store_interleaved (target + 2 * LANES, v_zip_high (r, b), v_zip_high (g, a),
                           4 * n_pixels - 2 * LANES);
    }
}

/* The offsets of the pixels X, Y from pixels->data, in 32-bit words. Coordinates are clamped to the view. */
VECTOR VInt
pixels_get_word_offset (const OrrPixels *pixels, VInt x, VInt y)
{
  VInt column = v_clamp_int (x - pixels->rect.x, 0, pixels->rect.width - 1),
       row = v_clamp_int (y - pixels->rect.y, 0, pixels->rect.height - 1);

  return row * (int) (pixels->stride / 4) + (column << (int) pixels->depth);
}

/* Loads the pixel at X, Y in each lane, without color conversion. Coordinates are clamped to the view. */
VECTOR VRgba
pixels_gather (const OrrPixels *pixels, VInt x, VInt y)
{
  VInt word = pixels_get_word_offset (pixels, x, y);

  if (pixels->depth == ORR_U8)
    return rgba_from_bytes (v_gather_uint (pixels->data, word));
  if (pixels->depth == ORR_U16)
    return rgba_from_u16_pairs (v_gather_uint (pixels->data, word), v_gather_uint (pixels->data, word + 1));

  VQuad quad = v_gather_quad (pixels->data, word);
  return (VRgba) { { (VFloat) quad.word[0], (VFloat) quad.word[1], (VFloat) quad.word[2] },
                   (VFloat) quad.word[3] };
}

/* Like pixels_load() and pixels_store(), but converting to and from premultiplied linear RGB. */
VECTOR VRgba
pixels_load_linear (const OrrPixels *pixels, int x, int y, int n_pixels)
{
  VRgba c = pixels_load (pixels, x, y, n_pixels);

  return rgba_premultiply ((VRgba) { rgb_decode (c.rgb, pixels->depth), c.a });
}

VECTOR void
pixels_store_linear (const OrrPixels *pixels, int x, int y, int n_pixels, VRgba linear)
{
  VRgba c = rgba_unpremultiply (linear);

  pixels_store (pixels, x, y, n_pixels, (VRgba) { rgb_encode (c.rgb, pixels->depth), c.a });
}
