/* Stores the timing that layer names cannot hold: fractional durations and the playback mode. */
#pragma once

#include <libgimp/gimp.h>

#include "core/effect.h"

/* Fills DELAYS with N_FRAMES whole milliseconds for layer names, each close to DURATION, in ms. Their sum is
 * N_FRAMES * DURATION, rounded. For a DURATION of at least 10 ms, that also holds after GIMP's GIF export has
 * rounded each to 10 ms. */
void orr_distribute_delays (double duration, int n_frames, int *delays);

/* Records in a parasite that DELAY, in the name of LAYER, is DURATION rounded. Both are in ms. Returns false
 * if a libgimp call fails. */
[[nodiscard]] bool orr_layer_set_exact_duration (GimpLayer *layer, int delay, double duration);
/* Replaces each of DURATIONS, parsed from the names of LAYERS, by the recorded exact duration. Durations that
 * the user edited, and 0 for none, are unchanged. */
void orr_layers_restore_exact_durations (GimpLayer **layers, int n_layers, double *durations);

/* Marks the animation in IMAGE as ORR_PLAYBACK_ONCE. Returns false if a libgimp call fails. */
bool orr_image_set_plays_once (GimpImage *image);
/* ORR_PLAYBACK_ONCE if IMAGE is marked so, or if version 1.0 generated it with “ramp”; else
 * ORR_PLAYBACK_LOOP. */
OrrPlayback orr_image_get_playback (GimpImage *image);
