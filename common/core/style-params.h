/* The parameters that select and configure the rendering style. */
#pragma once

#include "core/param.h"

typedef enum : int
{
  ORR_STYLE_REALISTIC, /* continuous shading; 0, so that any other style tests true */
  ORR_STYLE_TOON,      /* flat bands with antialiased edges */
  ORR_STYLE_PIXEL,     /* a small palette, with dithering and no antialiasing */
} OrrStyle;

/* Where the automatic flat colors come from. */
typedef enum : int
{
  ORR_PALETTE_SOURCE_BUILT_IN, /* the effect's tone ramps (shade/tone-ramp.h) */
  ORR_PALETTE_SOURCE_ARGUMENT, /* OrrStyleArgs.palette */
} OrrPaletteSource;

/* The values of orr_style_params. */
typedef struct
{
  OrrStyle style;
  bool outline;
  OrrColor outline_color; /* alpha 0: a dark tone of the effect's base color */
  double dither;          /* 0..1, the width of the dithered border between two tones */
  OrrPaletteSource palette_source;
  GArray *palette;    /* of OrrColor, or nullptr */
  char *palette_file; /* the path of a file that the front end loads into PALETTE; or nullptr */
  bool indexed;       /* the new image has a colormap */

  /* The values of orr_ramp_params. */
  char *ramps;    /* the text of an OrrRampSet (ramp-set.h), or nullptr */
  int max_colors; /* 0 for no limit */
} OrrStyleArgs;

#define ORR_PAGE_STYLE N_ ("Style")

extern const OrrParam orr_style_params[];
/* "ramps" and "max-colors", for an effect with a describe_ramps hook. */
extern const OrrParam orr_ramp_params[];

/* Whether "indexed" is on and active. */
bool orr_args_request_indexed_image (const OrrArgs *resolved);

/* Returns the palette to which the pixel style is restricted, or nullptr if the effect's tone ramps apply. */
const GArray *orr_style_get_palette (const OrrStyleArgs *style);
/* Like orr_style_get_palette(), for an effect with named ramps, whose toon style takes a palette too. */
const GArray *orr_style_get_ramp_palette (const OrrStyleArgs *style);
