/* The order and the durations with which an animation's sprites play. */
#pragma once

#include "io/atlas.h"

/* The number of steps in one cycle. Ping-pong returns through the inner sprites: 0 1 2 3 2 1. */
int orr_animation_count_steps (const OrrAnimation *animation);
/* The index of the sprite that is shown at STEP of a cycle. */
int orr_animation_get_sprite_index (const OrrAnimation *animation, int step);

/* Each sprite's duration in whole milliseconds, at least 1. Rounding errors carry over to the next sprite, so
 * that the total of one cycle is the exact total, rounded. Free with g_free(). */
[[nodiscard]] int *orr_animation_round_durations (const OrrAnimation *animation);
