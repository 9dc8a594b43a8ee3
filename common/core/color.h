/* Scalar colors: sRGB conversion, interpolation and the text form. Color vectors are in simd/color.h. */
#pragma once

#include "core/core.h"

/* RGBA with straight alpha. It is sRGB-encoded unless the variable's name says linear. */
typedef struct
{
  float r, g, b, a;
} OrrColor;

/* An 8-bit sRGB color without alpha, as the low three bytes of an RGBA pixel: 0xbbggrr. */
typedef guint32 OrrPackedColor;
constexpr guint32 ORR_PACKED_COLOR_MASK = 0xffffff;

/* The initializer of the opaque color 0xrrggbb. */
#define ORR_RGB(hex) { (((hex) >> 16) & 255) / 255.f, (((hex) >> 8) & 255) / 255.f, ((hex) & 255) / 255.f, 1 }

/* The number of evenly spaced colors to which a gradient is sampled, and the maximum size of a palette. */
constexpr int ORR_MAX_COLORS = 256;

float orr_srgb_decode (float encoded);
float orr_srgb_encode (float linear);
OrrColor orr_color_to_linear (OrrColor color);
OrrColor orr_color_from_linear (OrrColor linear);
OrrColor orr_color_mix (OrrColor a, OrrColor b, float t);

/* Clamps to 0..1 and rounds to 16 bits, so that the text form is lossless. */
OrrColor orr_color_quantize (OrrColor color);
/* Parses #rrggbb or #rrggbbaa, with two or four digits per channel. Returns false for any other text. */
bool orr_color_parse (const char *text, OrrColor *color);
/* Appends the shortest lossless form that orr_color_parse() accepts. */
void orr_color_print (OrrColor color, GString *text);

/* Rounds to 8 bits, and drops alpha. */
OrrPackedColor orr_color_pack (OrrColor color);
/* Returns an opaque color. */
OrrColor orr_color_unpack (OrrPackedColor color);
/* Parses #rrggbb or rrggbb. Returns false for any other text. */
bool orr_packed_color_parse (const char *text, OrrPackedColor *color);
/* Returns the index of the first OrrColor in COLORS that packs to COLOR; or −1. COLORS may be nullptr. */
int orr_color_list_find (const GArray *colors, OrrPackedColor color);

/* Interpolates evenly spaced STOPS linearly at POSITION, which is clamped to 0..1. */
OrrColor orr_color_sample_stops (const OrrColor *stops, int n_stops, float position);
