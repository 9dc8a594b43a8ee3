/* Composites opaque shapes in the VToneFields (volume.h) of the toon and pixel styles. */
#pragma once

#include "scene/volumes/volume.h"

constexpr float OUTSIDE_DISTANCE = -3; /* px; too far outside a shape to affect any pixel */

/* Returns the fields of a transparent pixel. */
VECTOR VToneFields
get_empty_tone_fields ()
{
  VFloat outside = v_splat (OUTSIDE_DISTANCE);

  return (VToneFields) { v_splat (0), outside, outside, outside };
}

/* Returns a shape of LEVEL over BOTTOM. DISTANCE is in pixels, and positive inside the shape. */
VECTOR VToneFields
overlay_tone_fields (OrrStyle style, VToneFields bottom, VFloat level, VFloat distance)
{
  /* Over transparency, the level continues past the edge, which only alpha antialiases. */
  VInt is_nearest = (bottom.silhouette_distance < -0.5f) & (distance >= bottom.silhouette_distance);

  return (VToneFields) { v_select (is_nearest, level,
                                   v_mix (bottom.level, level, v_get_style_coverage (style, distance))),
                         v_max (bottom.silhouette_distance, distance), v_min (bottom.accent, -distance),
                         v_min (bottom.highlight_distance, -distance) };
}
