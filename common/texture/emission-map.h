/* Separates the lights in a night or glow map from its unlit background, such as moonlit land. The toon and
 * pixel styles draw all emission at full brightness, so they need the lights alone. */
#pragma once

#include "simd/color.h"

/* Returns a copy of MAP whose background is black, or a new reference to MAP if it is black already. Returns
 * nullptr when out of memory. The background must be dark blue and much dimmer than the lights; with
 * IS_NIGHT_MAP, either suffices. */
[[nodiscard]] OrrBuffer *orr_emission_map_remove_background (OrrBuffer *map, bool is_night_map,
                                                             GError **error)
    PER_ISA (orr_emission_map_remove_background);
