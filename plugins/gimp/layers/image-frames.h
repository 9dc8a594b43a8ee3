/* Interprets the top-level layers of an image as the frames of an animation. */
#pragma once

#include <libgimp/gimp.h>

#include "core/effect.h"

/* What remains of a frame when the next one is drawn. */
typedef enum : int
{
  ORR_DISPOSE_CLEAR_CANVAS,
  ORR_DISPOSE_KEEP,
  ORR_DISPOSE_CLEAR_BOUNDS, /* clears only the layer's rectangle */
  ORR_DISPOSE_RESTORE,      /* restores the canvas to its state before the frame */
} OrrDisposal;

/* One top-level layer as a frame. */
typedef struct
{
  GimpLayer *layer; /* or a group */
  double duration;  /* ms */
  OrrDisposal disposal;
  bool is_skipped; /* not exported, but later frames are drawn over it */
} OrrImageFrame;

/* The shortest frame duration among LAYERS, which is null-terminated, in ms; INFINITY if no name has one. */
double orr_layers_get_min_duration (GimpDrawable **layers);

/* Returns the timeline: an array of OrrImageFrame, bottom-most first, that includes the skipped frames which
 * later ones are drawn over. ARGS are those of orrery-sheet. Fails if IMAGE has a floating selection, no
 * frame to export, or more than ORR_MAX_FRAMES. */
[[nodiscard]] GArray *orr_image_list_timeline (GimpImage *image, const OrrArgs *args, GError **error);
/* The frames of TIMELINE that are not skipped. */
[[nodiscard]] GArray *orr_timeline_list_frames (const GArray *timeline);
/* The frames of IMAGE that are exported: its timeline without the skipped ones. Fails like
 * orr_image_list_timeline(). */
[[nodiscard]] GArray *orr_image_list_frames (GimpImage *image, const OrrArgs *args, GError **error);
