/* The argument values of one call of an effect. The effect's resolve hook chooses each value that is auto. */
#pragma once

#include "core/common-params.h"
#include "core/param.h"
#include "core/sheet-params.h"
#include "core/style-params.h"

typedef struct OrrEffect OrrEffect;

/* The first member of each effect's argument struct. A field for which the effect has no parameter is zero,
 * except frames (1) and fps (ORR_DEFAULT_FPS). */
struct OrrArgs
{
  const OrrEffect *effect;
  int seed;
  int frames;
  double fps;
  bool ramp; /* interpolates the effect's animated_param from its own value to ramp_to */
  double ramp_to;
  OrrColor background;
  bool is_opaque;     /* set by the resolve hook if the result covers the background completely */
  OrrDepth precision; /* of a new image */
  char *preset;       /* the name or path of a preset, or nullptr */
  bool editable;      /* adds a GEGL filter instead of changing pixels */
  OrrStyleArgs style;
  OrrSheetArgs sheet;
};

/* Returns the default arguments of EFFECT. */
[[nodiscard]] OrrArgs *orr_args_new (const OrrEffect *effect);
[[nodiscard]] OrrArgs *orr_args_copy (const OrrArgs *args);
void orr_args_free (OrrArgs *args);

/* Returns a copy in which every auto value is replaced by a concrete one. */
[[nodiscard]] OrrArgs *orr_args_resolve (const OrrArgs *args);
/* Like orr_param_set_text(), for the parameter called NAME. */
bool orr_args_set_text (OrrArgs *args, const char *name, const char *text, GError **error);
/* Returns the text values of the parameters that have any of FLAGS, one per line, for use as a cache key. */
[[nodiscard]] char *orr_args_build_cache_key (const OrrArgs *args, OrrParamFlags flags);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrArgs, orr_args_free)
