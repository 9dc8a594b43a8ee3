/* Integer rectangles, in pixels. */
#pragma once

#include "core/core.h"

typedef struct
{
  int x, y, width, height;
} OrrRect;

/* The result's width and height are 0 if A and B do not overlap. */
OrrRect orr_rect_intersect (OrrRect a, OrrRect b);
/* Adds the margins on both sides. */
OrrRect orr_rect_grow (OrrRect rect, int margin_x, int margin_y);
/* The bounding box of A and B. */
OrrRect orr_rect_union (OrrRect a, OrrRect b);
bool orr_rect_equal (OrrRect a, OrrRect b);
