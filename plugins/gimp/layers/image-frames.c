#include "layers/image-frames.h"
#include "base/errors.h"
#include "effects/sheet.h"
#include "layers/frame-group.h"
#include "layers/frame-timing.h"
#include "layers/gif-import.h"
#include "layers/output-parasites.h"

/* GIMP's duration for a frame whose name has none. */
constexpr int DEFAULT_DURATION_MS = 100;

/* The layer whose name holds the timing of LAYER: its frame group (frame-group.h) if it is that group's color
 * layer, else itself. */
static GimpLayer *
get_frame_layer (GimpLayer *layer)
{
  GimpLayer *parent = GIMP_LAYER (gimp_item_get_parent (GIMP_ITEM (layer)));

  return parent && orr_frame_group_get_color_layer (parent) == layer ? parent : layer;
}

double
orr_layers_get_min_duration (GimpDrawable **layers)
{
  gsize n_drawables = gimp_core_object_array_get_length ((GObject **) layers);
  g_autofree GimpLayer **frames = g_new (GimpLayer *, n_drawables);
  g_autofree double *durations = g_new (double, n_drawables);
  double min_duration = INFINITY;
  int n_frames = 0;

  for (; layers[n_frames] && GIMP_IS_LAYER (layers[n_frames]); n_frames++)
    {
      frames[n_frames] = get_frame_layer (GIMP_LAYER (layers[n_frames]));
      durations[n_frames] = orr_layer_parse_name (frames[n_frames]).duration;
    }
  orr_layers_restore_exact_durations (frames, n_frames, durations);
  for (int i = 0; i < n_frames; i++)
    if (durations[i] > 0)
      min_duration = MIN (min_duration, durations[i]);
  return min_duration;
}

/* The top-level layers, the bottom one first, except those in which version 1.0 stored extra outputs such as
 * normals. */
static GPtrArray *
list_frame_layers (GimpImage *image)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  bool has_legacy_outputs = orr_image_has_legacy_outputs (image);
  GPtrArray *frames = g_ptr_array_new ();

  for (gsize i = layers ? gimp_core_object_array_get_length ((GObject **) layers) : 0; i-- > 0;)
    if (!has_legacy_outputs || !orr_layer_get_legacy_output (layers[i]).name)
      g_ptr_array_add (frames, layers[i]);
  return frames;
}

/* The disposal of a frame, given NEXT_TAG, the tag in the name of the following frame. */
static OrrDisposal
get_disposal (OrrDisposalTag next_tag, bool is_gif)
{
  switch (next_tag)
    {
    case ORR_TAG_COMBINE:
      return ORR_DISPOSE_KEEP;
    case ORR_TAG_RESTORE:
      return ORR_DISPOSE_RESTORE;
    case ORR_TAG_REPLACE:
      return is_gif ? ORR_DISPOSE_CLEAR_BOUNDS : ORR_DISPOSE_CLEAR_CANVAS;
    default:
      return is_gif ? ORR_DISPOSE_KEEP : ORR_DISPOSE_CLEAR_CANVAS;
    }
}

/* orr_image_list_timeline() without the validation. */
static GArray *
build_timeline (GimpImage *image, const OrrArgs *args)
{
  g_autoptr (GPtrArray) list = list_frame_layers (image);
  GimpLayer **layers = (GimpLayer **) list->pdata;
  int n_layers = (int) list->len;
  g_autofree OrrFrameName *names = g_new (OrrFrameName, n_layers);
  g_autofree double *durations = g_new (double, n_layers);
  GArray *timeline = g_array_new (false, false, sizeof (OrrImageFrame));

  for (int i = 0; i < n_layers; i++)
    {
      names[i] = orr_layer_parse_name (layers[i]);
      durations[i] = names[i].duration;
    }
  orr_layers_restore_exact_durations (layers, n_layers, durations);

  bool is_gif = orr_image_is_gif_import (image, names, n_layers);
  for (int i = 0; i < n_layers; i++)
    {
      OrrImageFrame frame = {
        .layer = layers[i],
        .duration = !isnan (args->fps) ? 1000 / args->fps
                    : durations[i] > 0 ? durations[i]
                                       : DEFAULT_DURATION_MS,
        .is_skipped = ((const OrrSheetEffectArgs *) args)->skip_hidden
                      && !gimp_item_get_visible (GIMP_ITEM (layers[i])),
      };

      /* A GIF frame stores only its difference from all earlier ones, so those are drawn even if skipped. */
      if (frame.is_skipped && !is_gif)
        continue;
      if (timeline->len > 0)
        g_array_index (timeline, OrrImageFrame, timeline->len - 1).disposal =
            get_disposal (names[i].disposal_tag, is_gif);
      g_array_append_val (timeline, frame);
    }
  return timeline;
}

GArray *
orr_timeline_list_frames (const GArray *timeline)
{
  GArray *frames = g_array_new (false, false, sizeof (OrrImageFrame));

  for (guint i = 0; i < timeline->len; i++)
    if (!g_array_index (timeline, OrrImageFrame, i).is_skipped)
      g_array_append_val (frames, g_array_index (timeline, OrrImageFrame, i));
  return frames;
}

GArray *
orr_image_list_timeline (GimpImage *image, const OrrArgs *args, GError **error)
{
  g_autoptr (GArray) timeline = build_timeline (image, args);
  g_autoptr (GArray) frames = orr_timeline_list_frames (timeline);

  if (!gimp_image_is_valid (image))
    orr_set_closed_error (error);
  else if (gimp_image_get_floating_sel (image))
    orr_set_floating_selection_error (error);
  else if (frames->len == 0)
    orr_set_argument_error (_ ("The image has no frames. Add a layer, or show one."), error);
  else if (frames->len > ORR_MAX_FRAMES)
    g_set_error (error, ORR_ERROR, ORR_ERROR_LIMIT,
                 _ ("The image has %u frames, past the limit of %d. Split it."), frames->len, ORR_MAX_FRAMES);
  else
    return g_steal_pointer (&timeline);
  return nullptr;
}

GArray *
orr_image_list_frames (GimpImage *image, const OrrArgs *args, GError **error)
{
  g_autoptr (GArray) timeline = orr_image_list_timeline (image, args, error);

  return timeline ? orr_timeline_list_frames (timeline) : nullptr;
}
