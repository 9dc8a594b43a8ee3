/* Segments a body's surface into the flat-colored regions of map-analysis.h, with smooth borders and no small
 * connected components. */
#pragma once

#include "render/shaders/stylized/blurred-field.h"
#include "render/shaders/stylized/map-analysis.h"

/* Returns a label map in the layout of mip level 0 of BODY's maps, with the region in each word's low byte.
 * MIN_FEATURE_SIZE is in radii. Free it with orr_free(). Returns nullptr when out of memory. */
[[nodiscard]] guint32 *orr_segment_regions (const OrrBody *body, const OrrMapAnalysis *analysis,
                                            float min_feature_size, GError **error)
    PER_ISA (orr_segment_regions);

/* Returns the blurred mask of REGION in LABELS: the fraction of each point's neighborhood that has that
 * label. The blur is proportional to MIN_FEATURE_SIZE, in body radii. */
OrrBlurredField orr_create_region_field (const OrrMaterial *material, const OrrMapAnalysis *analysis,
                                         const guint32 *labels, int region, float min_feature_size)
    PER_ISA (orr_create_region_field);
