/* Named ramps: the colors of a toon or pixel picture, as the argument "ramps" gives them and as a plan
 * reports them. A ramp lists the tones (brightness steps) of one material, from light to shade. */
#pragma once

#include "core/color.h"

/* What a ramp colors, in the order in which ramps are listed. */
typedef enum : int
{
  ORR_RAMP_SEA,
  ORR_RAMP_LAND,
  ORR_RAMP_BAND,    /* of a gas giant */
  ORR_RAMP_SURFACE, /* of a star */
  ORR_N_NUMBERED_MATERIALS,
  ORR_RAMP_ICE = ORR_N_NUMBERED_MATERIALS,
  ORR_RAMP_CLOUD,
  ORR_RAMP_GLOW,
  ORR_RAMP_LIGHTS, /* the night map */
  ORR_RAMP_LIGHTNING,
  ORR_RAMP_AIR,
  ORR_RAMP_RIM,
  ORR_RAMP_HALO,
  ORR_RAMP_PLUME,
  ORR_RAMP_RINGS,
  ORR_RAMP_GAS, /* of a volume */
  ORR_RAMP_ACCENT,
  ORR_RAMP_OUTLINE,
  ORR_N_RAMP_MATERIALS,
} OrrRampMaterial;

constexpr int ORR_MAX_RAMP_NUMBER = 8;
constexpr int ORR_MAX_RAMP_TONES = 16;
constexpr int ORR_MAX_RAMPS = ORR_N_RAMP_MATERIALS + ORR_N_NUMBERED_MATERIALS * ORR_MAX_RAMP_NUMBER;

/* Where a tone's color comes from. The comments give the text form. */
typedef enum : guint8
{
  ORR_TONE_AUTOMATIC, /* auto */
  ORR_TONE_NEIGHBOR,  /* -: the nearest tone that is not ORR_TONE_NEIGHBOR */
  ORR_TONE_COLOR,     /* #rrggbb */
  ORR_TONE_ENTRY,     /* an index into the palette */
} OrrToneSource;

/* A plan reports every member. Parsed text has only SOURCE, and the COLOR or ENTRY that it selects. */
typedef struct
{
  OrrToneSource source;
  bool is_used; /* some pixel has this tone */
  gint16 entry; /* the index of COLOR in the palette; −1 if it has none */
  OrrPackedColor color;
} OrrRampTone;

typedef struct
{
  OrrRampMaterial material;
  int number; /* the biome of a numbered material, from 1; 0 for all biomes, and for other materials */
  int n_tones;
  OrrRampTone tones[ORR_MAX_RAMP_TONES];
} OrrNamedRamp;

/* Ramps with distinct names, sorted by material and number. It holds no pointers. */
typedef struct
{
  int n_ramps;
  OrrNamedRamp ramps[ORR_MAX_RAMPS];
} OrrRampSet;

/* Returns the ramp of MATERIAL and NUMBER, or nullptr. */
OrrNamedRamp *orr_ramp_set_find (const OrrRampSet *set, OrrRampMaterial material, int number);
/* Like orr_ramp_set_find(), but inserts a missing ramp, with no tones. That moves the later ramps. */
OrrNamedRamp *orr_ramp_set_ensure (OrrRampSet *set, OrrRampMaterial material, int number);
/* Removes RAMP, an element of SET. */
void orr_ramp_set_remove (OrrRampSet *set, OrrNamedRamp *ramp);
/* Makes the reported ramps in SET complete: a used tone names its palette entry or else its color, an unused
 * one becomes ORR_TONE_NEIGHBOR, and a ramp with no used tone is removed. */
void orr_ramp_set_make_explicit (OrrRampSet *set);

bool orr_ramp_is_used (const OrrNamedRamp *ramp);
/* Returns the name in scripts, such as "land-3". */
[[nodiscard]] char *orr_ramp_format_name (const OrrNamedRamp *ramp);
/* Returns the translated name, such as "Land 3". */
[[nodiscard]] char *orr_ramp_format_label (const OrrNamedRamp *ramp);

/* Parses TEXT, such as "sea: #8cf0ff #3a7bd5 #1b2a6b; cloud: 7 6 auto -", which may be nullptr. Returns
 * nullptr if it is invalid. Free the result with g_free(). */
[[nodiscard]] OrrRampSet *orr_ramp_set_parse (const char *text, GError **error);
/* The inverse of orr_ramp_set_parse(). */
[[nodiscard]] char *orr_ramp_set_format (const OrrRampSet *set);
/* Fails if a tone of SET names an entry that PALETTE, an array of OrrColor or nullptr, lacks. */
[[nodiscard]] bool orr_ramp_set_check_entries (const OrrRampSet *set, const GArray *palette, GError **error);
