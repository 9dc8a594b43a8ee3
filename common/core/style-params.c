#include "core/style-params.h"
#include "core/effect.h"

static const OrrChoice styles[] = {
  [ORR_STYLE_REALISTIC] = { "realistic", N_ ("Realistic") },
  [ORR_STYLE_TOON] = { "toon", N_ ("Toon") },
  [ORR_STYLE_PIXEL] = { "pixel", N_ ("Pixel art") },
  { nullptr },
};

static const OrrChoice palette_sources[] = {
  [ORR_PALETTE_SOURCE_BUILT_IN] = { "own", N_ ("Designed ramps") },
  [ORR_PALETTE_SOURCE_ARGUMENT] = { "palette", N_ ("Palette") },
  { nullptr },
};

static bool
is_stylized (const OrrArgs *args)
{
  return args->style.style != ORR_STYLE_REALISTIC;
}
static bool
is_pixel (const OrrArgs *args)
{
  return args->style.style == ORR_STYLE_PIXEL;
}
static bool
has_outline (const OrrArgs *args)
{
  return is_stylized (args) && args->style.outline;
}
static bool
can_use_palette (const OrrArgs *args)
{
  return is_pixel (args) || (is_stylized (args) && args->effect->describe_ramps);
}
static bool
uses_palette (const OrrArgs *args)
{
  return can_use_palette (args) && args->style.palette_source == ORR_PALETTE_SOURCE_ARGUMENT;
}

/* Passes are smooth in every style, and a sheet's PNG file has no colormap. */
static bool
can_be_indexed (const OrrArgs *args)
{
  const OrrParam *passes = orr_effect_find_param (args->effect, "passes");

  return is_pixel (args) && args->precision == ORR_U8 && !orr_args_have_file (args)
         && !(passes && orr_param_get_number (passes, args) != 0 && passes->is_sensitive (args));
}

const OrrParam orr_style_params[] = {
  { "style", N_ ("Style"), N_ ("Smooth light, flat bands, or pixel art with a short palette and hard edges"),
    ORR_CHOICE (OrrArgs, style.style, styles, ORR_STYLE_REALISTIC) },
  { "outline", N_ ("Outline"), N_ ("Draw a line around the shape"), ORR_BOOL (OrrArgs, style.outline, false),
    .page = ORR_PAGE_STYLE, .is_sensitive = is_stylized },
  { "outline-color", N_ ("Outline color"), N_ ("The line’s color; auto is a dark tone of the picture"),
    ORR_FIELD (COLOR, OrrArgs, style.outline_color), .page = ORR_PAGE_STYLE, .flags = ORR_PARAM_AUTO,
    .is_sensitive = has_outline },
  { "dither", N_ ("Dither"), N_ ("How wide the checkered border between two tones is; 0 is off"),
    ORR_DOUBLE (OrrArgs, style.dither, 0.35, 0, 1), .flags = ORR_PARAM_ZERO_IS_OFF, .page = ORR_PAGE_STYLE,
    .is_sensitive = is_pixel },
  { "palette-source", N_ ("Flat colors"), N_ ("Where the automatic flat colors come from"),
    ORR_CHOICE (OrrArgs, style.palette_source, palette_sources, ORR_PALETTE_SOURCE_BUILT_IN),
    .page = ORR_PAGE_STYLE, .is_sensitive = can_use_palette },
  { "palette", N_ ("Palette"), N_ ("The colors to choose from, when they come from a palette"),
    ORR_FIELD (PALETTE, OrrArgs, style.palette), .page = ORR_PAGE_STYLE, .is_sensitive = uses_palette },
  { "palette-file", N_ ("Palette file"), N_ ("A .gpl, .hex or PNG file to read the palette from"),
    ORR_FIELD (TEXT, OrrArgs, style.palette_file), .page = ORR_PAGE_STYLE, .is_sensitive = can_use_palette,
    .revision = 1 },
  { "indexed", N_ ("Indexed image"), N_ ("Make an indexed image whose colormap has only the colors in use"),
    ORR_BOOL (OrrArgs, style.indexed, false), .page = ORR_PAGE_OUTPUT, .flags = ORR_PARAM_OUTPUT_OPTION,
    .is_sensitive = can_be_indexed, .revision = 1 },
  { nullptr },
};

#define PAGE_RAMPS N_ ("Color ramps")

const OrrParam orr_ramp_params[] = {
  { "max-colors", N_ ("Color limit"), N_ ("The most colors that all frames together may have; 0 is no limit"),
    ORR_INT (OrrArgs, style.max_colors, 0, 0, ORR_MAX_COLORS), ORR_SLIDER (0, 32), .page = PAGE_RAMPS,
    .is_sensitive = is_pixel, .revision = 1 },
  { "ramps", N_ ("Color ramps"),
    N_ ("The exact colors of each material, from light to shade, such as sea: #80d0ff #204080; land: 3 2"),
    ORR_FIELD (TEXT, OrrArgs, style.ramps), .page = PAGE_RAMPS, .is_sensitive = is_stylized, .revision = 1 },
  { nullptr },
};

bool
orr_args_request_indexed_image (const OrrArgs *resolved)
{
  return resolved->style.indexed && can_be_indexed (resolved);
}

const GArray *
orr_style_get_ramp_palette (const OrrStyleArgs *style)
{
  return style->palette_source == ORR_PALETTE_SOURCE_ARGUMENT ? style->palette : nullptr;
}

const GArray *
orr_style_get_palette (const OrrStyleArgs *style)
{
  return style->style == ORR_STYLE_PIXEL ? orr_style_get_ramp_palette (style) : nullptr;
}
