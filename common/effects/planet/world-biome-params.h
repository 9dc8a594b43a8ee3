/* The parameters of the biome painter, which colors a user's biome map from patterns and a palette. The toy
 * planet type and the Terrain effect share them. */
#pragma once

#include "simd/isa.h"
#include "world/world-params.h"

extern const OrrChoice orr_biome_encodings[] PER_ISA (orr_biome_encodings);
extern const OrrChoice orr_palette_blends[] PER_ISA (orr_palette_blends);

/* Table entries for the OrrBiomePainterOptions at FIELD of the struct ARGS. PALETTE_NAME names the palette
 * parameter. USES_ENCODING, USES_REPEAT and USES_BLEND are the is_sensitive functions of "biome-encoding",
 * "pattern-repeat" and "palette-blend", and IS_ACTIVE is that of the others. */
#define ORR_BIOME_PARAMS(Args, field, palette_name, default_sharpness, page_name, param_flags, is_active,    \
                         uses_encoding, uses_repeat, uses_blend)                                             \
  { "biome-encoding",                                                                                        \
    N_ ("Biome encoding"),                                                                                   \
    N_ ("How the biome map marks ice: as white, or in the alpha channel"),                                   \
    ORR_CHOICE (Args, field.encoding, orr_biome_encodings, ORR_BIOMES_OPAQUE),                               \
    .page = (page_name),                                                                                     \
    .flags = (param_flags),                                                                                  \
    .is_sensitive = (uses_encoding) },                                                                       \
      { "biome-sharpness",                                                                                   \
        N_ ("Border sharpness"),                                                                             \
        N_ ("0 blends each biome into the next, 1 draws a crisp border"),                                    \
        ORR_DOUBLE (Args, field.sharpness, default_sharpness, 0, 1),                                         \
        .page = (page_name),                                                                                 \
        .flags = (param_flags),                                                                              \
        .is_sensitive = (is_active) },                                                                       \
      { "patterns",                                                                                          \
        N_ ("Patterns"),                                                                                     \
        N_ ("A gray pattern in each channel: red for sand, green for plants, blue for water"),               \
        ORR_FIELD (BUFFER, Args, field.patterns),                                                            \
        .page = (page_name),                                                                                 \
        .flags = (param_flags) | ORR_PARAM_RAW_DATA,                                                         \
        .is_sensitive = (is_active) },                                                                       \
      { "pattern-repeat",                                                                                    \
        N_ ("Pattern repeat"),                                                                               \
        N_ ("How many times the patterns fit across and down"),                                              \
        ORR_INT (Args, field.repeat, 1, 1, 64),                                                              \
        ORR_SLIDER (1, 16),                                                                                  \
        .page = (page_name),                                                                                 \
        .flags = (param_flags),                                                                              \
        .is_sensitive = (uses_repeat) },                                                                     \
      { palette_name,                                                                                        \
        N_ ("Biome palette"),                                                                                \
        N_ ("Rows for sand, plants and water, each from a dark pattern’s color to a light one’s"),           \
        ORR_FIELD (BUFFER, Args, field.palette),                                                             \
        .page = (page_name),                                                                                 \
        .flags = (param_flags),                                                                              \
        .is_sensitive = (is_active) },                                                                       \
  {                                                                                                          \
    "palette-blend", N_ ("Palette blend"),                                                                   \
        N_ ("Whether the palette’s colors stay apart or run into one another"),                              \
        ORR_CHOICE (Args, field.blend, orr_palette_blends, ORR_PALETTE_STEPPED), .page = (page_name),        \
        .flags = (param_flags), .is_sensitive = (uses_blend)                                                 \
  }
