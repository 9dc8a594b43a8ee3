/* The arguments that one source, a script or a preset, sets explicitly. */
#pragma once

#include "core/effect.h"

/* Argument values, with a record of which ones were set. */
struct OrrOverrides
{
  OrrArgs *values;    /* the defaults, for parameters that are not set */
  GHashTable *params; /* the set of OrrParam that are set, possibly to their defaults */
};

/* Returns overrides for EFFECT in which no parameter is set. */
[[nodiscard]] OrrOverrides *orr_overrides_new (const OrrEffect *effect);
void orr_overrides_free (OrrOverrides *overrides);

/* Marks PARAM as set to its field in overrides->values. Returns false if it was marked already. */
bool orr_overrides_add (OrrOverrides *overrides, const OrrParam *param);
/* Whether PARAM is marked as set. False if OVERRIDES is nullptr. */
bool orr_overrides_contain (const OrrOverrides *overrides, const OrrParam *param);
/* Copies the values that are set into ARGS. OVERRIDES may be nullptr. */
void orr_overrides_apply (const OrrOverrides *overrides, OrrArgs *args);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrOverrides, orr_overrides_free)
