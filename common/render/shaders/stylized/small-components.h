/* Removes the small connected components of a label map, which would flicker as they crossed the pixel grid.
 */
#pragma once

#include "render/shaders/stylized/map-analysis.h"

/* Gives each small component of LABELS an adjacent region's label, in place. LABELS has the layout of
 * LAYOUT's mip level 0, and a region index in each word; afterwards only each low byte is the index.
 * MIN_FEATURE_SIZE is in body radii. */
void orr_remove_small_components (guint32 *labels, const OrrTextureSet *layout,
                                  const OrrMapAnalysis *analysis, float min_feature_size)
    PER_ISA (orr_remove_small_components);
