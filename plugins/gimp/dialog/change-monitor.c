#include "dialog/change-monitor.h"
#include "call/layer-args.h"
#include "dialog/widgets/widgets.h"

constexpr int POLL_INTERVAL_MS = 400;
constexpr int THUMBNAIL_SIZE = 256;
/* Only this many of the call's drawables are hashed; an animation may have thousands. */
constexpr int MAX_HASHED_DRAWABLES = 8;

/* The state of the monitor, owned by the window. */
typedef struct
{
  OrrEditor *editor;
  guint timeout_id;
  guint fingerprint; /* of the inputs when the window lost the focus */
  bool has_lost_focus;
} ChangeMonitor;

/* Refreshes the editor when a layer argument has been deleted, or restored by undo. */
static gboolean
poll_deleted_layers (gpointer data)
{
  OrrEditor *editor = data;
  g_autoptr (GPtrArray) layers = orr_layer_args_list (editor->call);
  bool has_deleted_layer = false;

  for (guint i = 0; i < layers->len; i++)
    has_deleted_layer = has_deleted_layer || !gimp_item_is_valid (layers->pdata[i]);
  if (has_deleted_layer != (editor->error != nullptr))
    orr_editor_refresh (editor);
  return G_SOURCE_CONTINUE;
}

/* Returns HASH combined with the offsets and thumbnail of DRAWABLE and of its active mask. */
static guint
hash_drawable (guint hash, GimpDrawable *drawable)
{
  int x, y, width, height, bytes_per_pixel;

  if (!gimp_item_is_valid (GIMP_ITEM (drawable)) || !gimp_drawable_get_offsets (drawable, &x, &y))
    return hash;

  g_autoptr (GBytes) thumbnail = gimp_drawable_get_thumbnail_data (drawable, THUMBNAIL_SIZE, THUMBNAIL_SIZE,
                                                                   &width, &height, &bytes_per_pixel);
  GimpLayerMask *mask = GIMP_IS_LAYER (drawable) ? gimp_layer_get_mask (GIMP_LAYER (drawable)) : nullptr;

  if (mask && gimp_layer_get_apply_mask (GIMP_LAYER (drawable)))
    hash = hash_drawable (hash, GIMP_DRAWABLE (mask));
  return ((hash * 31 + x) * 31 + y) * 31 + (thumbnail ? g_bytes_hash (thumbnail) : 0);
}

/* A hash of the call's inputs. It uses thumbnails, because reading a large layer would block the dialog. */
static guint
compute_fingerprint (const OrrCall *call)
{
  g_autoptr (GPtrArray) layers = orr_layer_args_list (call);
  guint hash = 0;

  for (guint i = 0; i < layers->len; i++)
    hash = hash_drawable (hash, layers->pdata[i]);
  for (int i = 0; i < MIN (call->n_drawables, MAX_HASHED_DRAWABLES); i++)
    hash = hash_drawable (hash, call->drawables[i]);
  if (call->effect->kind == ORR_FILTER && gimp_image_is_valid (call->image))
    hash = hash_drawable (hash, GIMP_DRAWABLE (gimp_image_get_selection (call->image)));
  return hash;
}

/* Records the fingerprint on focus-out. If it differs on focus-in, discards the cached layer pixels and
 * refreshes the editor. */
static gboolean
on_focus_change (ChangeMonitor *monitor, const GdkEventFocus *event)
{
  OrrEditor *editor = monitor->editor;

  if (!event->in)
    monitor->fingerprint = compute_fingerprint (editor->call);
  else if (monitor->has_lost_focus && monitor->fingerprint != compute_fingerprint (editor->call))
    {
      orr_layer_args_clear_cache (editor->call);
      editor->layers_serial++;
      editor->serial++;
      orr_editor_refresh (editor);
    }
  monitor->has_lost_focus = !event->in;
  return FALSE;
}

static void
stop_polling (ChangeMonitor *monitor)
{
  g_clear_handle_id (&monitor->timeout_id, g_source_remove);
}

void
orr_start_change_monitor (OrrEditor *editor, GtkWidget *window)
{
  ChangeMonitor *monitor = orr_widget_take_data (window, g_new (ChangeMonitor, 1));

  *monitor = (ChangeMonitor){ editor, g_timeout_add (POLL_INTERVAL_MS, poll_deleted_layers, editor) };
  orr_connect_swapped (window, "focus-in-event", on_focus_change, monitor);
  orr_connect_swapped (window, "focus-out-event", on_focus_change, monitor);
  orr_connect_swapped (window, "destroy", stop_polling, monitor);
}
