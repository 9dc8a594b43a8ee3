/* Downsamples 8-bit RGBA pixels with an alpha-weighted box filter, which avoids aliasing and dark fringes. */
#pragma once

#include "dialog/preview/viewport.h"

/* The source pixels needed to compute RECT, in target coordinates, when an image of SOURCE_SIZE is scaled to
 * TARGET_SIZE. */
OrrRect orr_downsample_get_required_rect (OrrSize source_size, OrrSize target_size, OrrRect rect);
/* Fills TARGET, a part of the image scaled from SOURCE_SIZE to TARGET_SIZE. SOURCE must cover the required
 * rectangle, and be allocated by orr_alloc(), because vector loads read past its end. Fails only if out of
 * memory. */
[[nodiscard]] bool orr_downsample (const OrrPixels *source, OrrSize source_size, const OrrPixels *target,
                                   OrrSize target_size, GError **error);
