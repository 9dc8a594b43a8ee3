#include "effects/planet/world-biome-params.h"

const OrrChoice orr_biome_encodings[] = { { "opaque", N_ ("Opaque, white is ice") },
                                          { "packed", N_ ("Packed, alpha is ice") },
                                          { nullptr } };
const OrrChoice orr_palette_blends[] = { { "stepped", N_ ("Stepped") },
                                         { "smooth", N_ ("Smooth") },
                                         { nullptr } };
