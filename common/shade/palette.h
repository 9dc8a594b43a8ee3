/* Restricts colors and tone ramps (shade/tone-ramp.h) to a user's palette, which is a GArray of OrrColor. */
#pragma once

#include "shade/tone-ramp.h"

/* The cost of drawing the tone before TONE with the entry FROM, and TONE with the entry TO. */
typedef float (*OrrTransitionCost) (int tone, int from, int to, gconstpointer data);

/* Fills PATH with an entry for each of N_TONES, at most MAX_LANES, so that the sum of COSTS[tone][entry] and
 * of the transition costs is least (the Viterbi algorithm). Overwrites COSTS. */
void orr_find_cheapest_entries (int *path, int n_tones, int n_entries, float costs[][ORR_MAX_COLORS],
                                OrrTransitionCost get_transition_cost, gconstpointer data)
    PER_ISA (orr_find_cheapest_entries);

/* Replaces each tone by an entry of PALETTE, and keeps adjacent tones distinct if PALETTE has enough colors.
 * Does nothing if PALETTE is nullptr. */
void orr_tone_ramp_snap (OrrToneRamp *ramp, const GArray *palette) PER_ISA (orr_tone_ramp_snap);

/* Returns the entry nearest to COLOR in Oklab, or COLOR if PALETTE is nullptr. The result is opaque. */
OrrColor orr_palette_find_nearest (const GArray *palette, OrrColor color) PER_ISA (orr_palette_find_nearest);
