/* The dialog's preview of a sprite sheet's layout: the first page's cells to scale, and a caption with the
 * sheet's size or the error that prevents it. */
#include <libgimp/gimpui.h>

#include "base/drawable-pixels.h"
#include "export/export.h"
#include "io/grid-packer.h"
#include "layers/image-outputs.h"

constexpr int SMALL_PREVIEW_SIZE = 96; /* beside an effect's own preview */
constexpr int LARGE_PREVIEW_SIZE = 320;
constexpr int MAX_THUMBNAIL_SIZE = 1024;
constexpr int MAX_THUMBNAILS = 256; /* each is a round trip to GIMP */
constexpr int MAX_CAPTION_WIDTH_CHARS = 36;

/* The state of the widget, which owns it. */
typedef struct
{
  const OrrCall *call;
  GtkWidget *area, *caption;
  OrrGridLayout layout;
  bool has_layout;
  GArray *frames;         /* of OrrImageFrame, for an ORR_EXPORTER; else nullptr */
  GHashTable *thumbnails; /* GimpDrawable → GdkPixbuf */
  guint update_source_id; /* of the scheduled update_layout(), or 0 */
} LayoutPreview;

/* The value of the argument NAME, or of "size" if the effect has no such parameter. */
static int
get_length_argument (const OrrArgs *args, const char *name)
{
  const OrrParam *param = orr_effect_find_param (args->effect, name);

  return (int) orr_param_get_number (param ? param : orr_effect_find_param (args->effect, "size"), args);
}

/* Stores the size of one frame in FRAME. Only an ORR_CONVERTER is prepared to find it, which loads its layer.
 * A generator's size is read from RESOLVED, its arguments without autos, which avoids generating any maps. */
static bool
find_frame_size (const OrrCall *call, const OrrArgs *resolved, OrrRect *frame, GError **error)
{
  g_autoptr (OrrBuffer) source = nullptr;
  g_autoptr (OrrPlan) plan = nullptr;

  if (call->effect->kind == ORR_GENERATOR)
    {
      *frame = (OrrRect){ 0, 0, get_length_argument (resolved, "width"),
                          get_length_argument (resolved, "height") };
      return true;
    }
  *frame = orr_drawable_get_extent (call->drawables[0]);
  if (call->effect->kind == ORR_FILTER)
    return true;
  if (!(source = orr_drawable_load (call->drawables[0], ORR_READ_RAW, error))
      || !(plan = orr_plan_new (resolved,
                                &(OrrContext){ frame->width, frame->height, .source = source, .draft = true },
                                error)))
    return false;
  *frame = orr_plan_get_extent (plan).rect;
  return true;
}

/* Sets PREVIEW->layout for ARGS, and for an ORR_EXPORTER also PREVIEW->frames. Fails if the frames cannot be
 * laid out. */
static bool
compute_layout (LayoutPreview *preview, const OrrArgs *args, GError **error)
{
  const OrrCall *call = preview->call;
  g_autoptr (OrrArgs) resolved = orr_args_resolve (args);
  g_auto (OrrImageOutputs) outputs = {};
  OrrRect frame;

  if (call->effect->kind != ORR_EXPORTER)
    return find_frame_size (call, resolved, &frame, error)
           && orr_grid_layout_init (&preview->layout, &resolved->sheet, frame.width, frame.height,
                                    args->frames * MAX (resolved->sheet.n_loops, 1), error);
  g_clear_pointer (&preview->frames, g_array_unref);
  return (preview->frames = orr_image_list_frames (call->image, args, error))
         && orr_image_list_outputs (call->image, preview->frames, &outputs, error)
         && orr_grid_layout_init (&preview->layout, &args->sheet, gimp_image_get_width (call->image),
                                  gimp_image_get_height (call->image), (int) preview->frames->len, error);
}

static char *
format_caption (const OrrGridLayout *layout)
{
  OrrGridPage page = orr_grid_layout_get_page (layout, 0);

  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%d × %d px, %d × %d cells, %d page",
                                       "%d × %d px, %d × %d cells, %d pages", layout->n_pages),
                          page.width, page.height, layout->n_columns, layout->n_rows, layout->n_pages);
}

/* The idle callback: recomputes the layout and the caption from the call's config. */
static gboolean
update_layout (gpointer data)
{
  LayoutPreview *preview = data;
  g_autoptr (GError) error = nullptr;
  g_autoptr (OrrArgs) args = orr_call_read_args (preview->call, &error);

  preview->update_source_id = 0;
  preview->has_layout = args && orr_args_request_sheet (args) && compute_layout (preview, args, &error);

  g_autofree char *text =
      preview->has_layout ? format_caption (&preview->layout) : g_strdup (error ? error->message : "");
  gtk_label_set_text (GTK_LABEL (preview->caption), text);
  gtk_widget_queue_draw (preview->area);
  return G_SOURCE_REMOVE;
}

/* Schedules update_layout() for the preview of BOX, unless BOX is unmapped or an update is pending. */
static void
schedule_update (GtkWidget *box)
{
  LayoutPreview *preview = g_object_get_data (G_OBJECT (box), "preview");

  if (preview && !preview->update_source_id && gtk_widget_get_mapped (box))
    preview->update_source_id = g_idle_add (update_layout, preview);
}

/* A thumbnail of LAYER for drawing at SCALE, or nullptr. RECT has the layer's size. The cache owns the
 * thumbnail until a larger one is needed. */
static GdkPixbuf *
get_thumbnail (LayoutPreview *preview, GimpDrawable *layer, OrrRect rect, double scale)
{
  GdkPixbuf *thumbnail = g_hash_table_lookup (preview->thumbnails, layer);
  double thumbnail_scale = MIN (MIN (scale, 1), (double) MAX_THUMBNAIL_SIZE / MAX (rect.width, rect.height));
  int width = MAX (1, (int) (rect.width * thumbnail_scale)),
      height = MAX (1, (int) (rect.height * thumbnail_scale));

  if ((!thumbnail || gdk_pixbuf_get_width (thumbnail) < width - 1)
      && (thumbnail = gimp_drawable_get_thumbnail (layer, width, height, GIMP_PIXBUF_KEEP_ALPHA)))
    g_hash_table_insert (preview->thumbnails, layer, thumbnail);
  return thumbnail;
}

/* Draws LAYER at its offset within CELL, in sheet pixels, clipped to CELL. SCALE is widget pixels per sheet
 * pixel. */
static void
draw_thumbnail (LayoutPreview *preview, cairo_t *cr, GimpDrawable *layer, OrrRect cell, double scale)
{
  OrrRect rect = orr_drawable_get_extent (layer);
  GdkPixbuf *thumbnail = get_thumbnail (preview, layer, rect, scale);

  if (!thumbnail || !gimp_drawable_get_offsets (layer, &rect.x, &rect.y))
    return;
  cairo_save (cr);
  cairo_rectangle (cr, cell.x, cell.y, cell.width, cell.height);
  cairo_clip (cr);
  cairo_translate (cr, cell.x + rect.x, cell.y + rect.y);
  cairo_scale (cr, (double) rect.width / gdk_pixbuf_get_width (thumbnail),
               (double) rect.height / gdk_pixbuf_get_height (thumbnail));
  gdk_cairo_set_source_pixbuf (cr, thumbnail, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), scale > 1 ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
  cairo_paint (cr);
  cairo_restore (cr);
}

static void
fill_rect (cairo_t *cr, const GdkRGBA *color, double alpha, OrrRect rect)
{
  cairo_set_source_rgba (cr, color->red, color->green, color->blue, alpha);
  cairo_rectangle (cr, rect.x, rect.y, rect.width, rect.height);
  cairo_fill (cr);
}

static gboolean
on_draw (GtkWidget *area, cairo_t *cr, LayoutPreview *preview)
{
  const OrrGridLayout *layout = &preview->layout;
  double width = gtk_widget_get_allocated_width (area), height = gtk_widget_get_allocated_height (area);
  GdkRGBA color;

  if (!preview->has_layout)
    return false;

  OrrGridPage page = orr_grid_layout_get_page (layout, 0);
  double scale = MIN (width / page.width, height / page.height);

  gtk_style_context_get_color (gtk_widget_get_style_context (area), GTK_STATE_FLAG_NORMAL, &color);
  cairo_translate (cr, round ((width - page.width * scale) / 2), round ((height - page.height * scale) / 2));
  cairo_scale (cr, scale, scale);
  fill_rect (cr, &color, 0.07, (OrrRect){ 0, 0, page.width, page.height });
  for (int i = 0; i < page.n_frames; i++)
    {
      OrrRect cell = orr_grid_layout_get_cell (layout, i);

      /* A checkerboard distinguishes cells that have no padding between them. */
      fill_rect (cr, &color, (i % layout->n_columns + i / layout->n_columns) % 2 ? 0.14 : 0.26, cell);
      if (preview->frames && i < MAX_THUMBNAILS)
        draw_thumbnail (preview, cr, GIMP_DRAWABLE (g_array_index (preview->frames, OrrImageFrame, i).layer),
                        cell, scale);
    }
  return false;
}

static void
on_destroy (GtkWidget *box)
{
  g_autofree LayoutPreview *preview = g_object_steal_data (G_OBJECT (box), "preview");

  if (!preview)
    return;
  g_clear_handle_id (&preview->update_source_id, g_source_remove);
  g_clear_pointer (&preview->frames, g_array_unref);
  g_hash_table_unref (preview->thumbnails);
}

GtkWidget *
orr_layout_preview_new (const OrrCall *call)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  LayoutPreview *preview = g_new (LayoutPreview, 1);
  int size = call->effect->kind == ORR_EXPORTER ? LARGE_PREVIEW_SIZE : SMALL_PREVIEW_SIZE;

  *preview = (LayoutPreview){
    .call = call,
    .area = gtk_drawing_area_new (),
    .caption = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "max-width-chars", MAX_CAPTION_WIDTH_CHARS,
                             "justify", GTK_JUSTIFY_CENTER, nullptr),
    .thumbnails = g_hash_table_new_full (nullptr, nullptr, nullptr, g_object_unref),
  };
  gtk_widget_set_size_request (preview->area, size, size);
  gtk_box_pack_start (GTK_BOX (box), preview->area, true, true, 0);
  gtk_box_pack_start (GTK_BOX (box), preview->caption, false, false, 0);
  g_object_set_data (G_OBJECT (box), "preview", preview);
  g_signal_connect (preview->area, "draw", G_CALLBACK (on_draw), preview);
  g_signal_connect (box, "destroy", G_CALLBACK (on_destroy), nullptr);
  g_signal_connect_after (box, "map", G_CALLBACK (schedule_update), nullptr);
  g_signal_connect_object (call->config, "notify", G_CALLBACK (schedule_update), box, G_CONNECT_SWAPPED);
  gtk_widget_show_all (box);
  return box;
}
