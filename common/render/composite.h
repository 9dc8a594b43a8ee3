/* Depth-ordered compositing of a body and its rings. */
#pragma once

#include "scene/rings.h"

/* Returns the colors BODY and RINGS composited. The rings are in front of the body where HIT is on the
 * viewer's side of its center. All colors are premultiplied. */
VECTOR VRgba
composite_rings (const RingHit *hit, VRgba body, VRgba rings)
{
  VFloat is_in_front = v_select_or_zero (hit->position.z > 0, v_splat (1));
  VFloat ring_weight = (1 - is_in_front) * (1 - body.a) + is_in_front,
         body_weight = 1 - is_in_front * rings.a;

  return (VRgba) { rgb_add (rgb_scale (body.rgb, body_weight), rgb_scale (rings.rgb, ring_weight)),
                   body.a * body_weight + rings.a * ring_weight };
}
