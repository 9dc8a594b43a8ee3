/* The orientation of a flat, rotating disc in the frame. */
#pragma once

#include "simd/math.h"

typedef struct
{
  float center_x, center_y, radius;               /* px */
  float cos_tilt, sin_tilt, cos_pitch, sin_pitch; /* tilt is the roll on screen; a pitch of 0 is edge-on */
  float y_sign;     /* −1 for a disc that is seen from below, which mirrors the view from above */
  double longitude; /* the azimuth that faces the viewer in the first frame, in turns */
  int spin;         /* whole turns in one loop */
} OrrDiscView;

/* Screen coordinates in the disc's radii: x along its major axis, and y along its minor one, towards the far
 * side. */
typedef struct
{
  VFloat x, y;
} VDiscCoords;

/* The disc's rotation in one frame. */
typedef struct
{
  float turns;                /* since the first frame; as it grows, the near side moves to the right */
  float cos_angle, sin_angle; /* of TURNS less the view's longitude */
  float phase; /* the elapsed fraction of the loop, for motion that does not depend on the spin */
} OrrDiscRotation;

/* Returns the coordinates of LANES consecutive pixel centers of ROW, starting at COLUMN. */
VECTOR VDiscCoords
get_disc_coords (const OrrDiscView *view, int column, int row)
{
  VFloat right = (v_get_pixel_centers (column) - view->center_x) / view->radius,
         up = v_splat ((view->center_y - row - 0.5f) / view->radius);

  return (VDiscCoords) { right * view->cos_tilt - up * view->sin_tilt,
                         (right * view->sin_tilt + up * view->cos_tilt) * view->y_sign };
}

/* Returns the rotation at the index FRAME of a loop of N_FRAMES. */
static inline OrrDiscRotation
orr_disc_get_rotation (const OrrDiscView *view, int frame, int n_frames)
{
  float turns = (double) ((gint64) frame * view->spin % n_frames) / n_frames;
  double angle = (float) (2 * G_PI) * (turns - view->longitude);

  return (OrrDiscRotation) { turns, cos (angle), sin (angle), (float) frame / n_frames };
}
