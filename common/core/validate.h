/* Validation for scripts and presets: an explicit argument (one that the caller set) either takes effect or
 * is an error. A source is a buffer, gradient or palette argument from which a choice takes colors. */
#pragma once

#include "core/overrides.h"

/* Returns the defaults, overridden by PRESET, then by EXPLICIT, then by the choices that the buffers,
 * color lists and catalog entries of EXPLICIT imply. PRESET may be nullptr. */
[[nodiscard]] OrrArgs *orr_args_merge (const OrrOverrides *preset, const OrrOverrides *explicit);

/* Fails if the value of PARAM in ARGS, the merged arguments, cannot take effect. */
[[nodiscard]] bool orr_args_validate_param (const OrrArgs *args, const OrrParam *param, GError **error);
/* Calls orr_args_validate_param() for every parameter that EXPLICIT sets, up to the first failure. */
[[nodiscard]] bool orr_args_validate (const OrrArgs *args, const OrrOverrides *explicit, GError **error);

/* Whether a value of the choice PARAM has an implied_by parameter, whose presence selects that value. PARAM
 * at its default then differs from PARAM omitted. */
bool orr_param_can_be_implied (const OrrParam *param);
/* Whether a value of the parameter CHOICE takes its colors from SOURCE. */
bool orr_param_selects_source (const OrrParam *choice, const OrrParam *source);
/* Returns the buffer or color list parameter that the value of CHOICE selects, if ARGS lack it; otherwise
 * nullptr. */
const OrrParam *orr_args_find_missing_source (const OrrArgs *args, const OrrParam *choice);

/* Whether ENTRY, of the catalog of PARAM, belongs to the choice that ARGS have. */
bool orr_args_match_entry (const OrrArgs *args, const OrrParam *param, const OrrCatalogEntry *entry);
/* If PARAM names a catalog entry that belongs to another choice than that of ARGS, returns the entry. */
const OrrCatalogEntry *orr_args_find_mismatched_entry (const OrrArgs *args, const OrrParam *param);
