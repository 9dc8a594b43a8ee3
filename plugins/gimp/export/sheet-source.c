#include "export/sheet-source.h"
#include "base/drawable-pixels.h"
#include "base/errors.h"
#include "base/progress.h"
#include "core/thread-pool.h"
#include "export/output-files.h"
#include "layers/new-image.h"

/* The state of one orr_export_sheet() call. */
typedef struct
{
  OrrSheetSource *source;
  GimpImage *image;
  OrrFileTransaction *transaction; /* or nullptr */
  int output, page_index;          /* of the current page */
  GError *write_error;             /* set by encode_page() */
} SheetExportJob;

OrrPixels
orr_sheet_source_get_cell (const OrrSheetSource *source, int frame)
{
  OrrPixels cell =
      orr_pixels_crop (&source->page_pixels, orr_grid_layout_get_cell (&source->sheet.layout, frame));

  cell.rect.x = cell.rect.y = 0;
  return cell;
}

void
orr_sheet_source_report_progress (const OrrSheetSource *source, int output, double n_frames_done)
{
  orr_progress_update ((output + n_frames_done / source->sheet.layout.n_frames) / source->sheet.n_outputs);
}

/* Adds a layer for the current page to the image. Only the first page's layer is visible. */
static GimpDrawable *
add_page_layer (const SheetExportJob *job)
{
  const OrrSheet *sheet = &job->source->sheet;
  OrrGridPage page = orr_grid_layout_get_page (&sheet->layout, job->page_index);
  const char *title = sheet->n_outputs > 1 ? sheet->outputs[job->output].name : "Sheet";
  g_autofree char *name =
      sheet->layout.n_pages > 1 ? g_strdup_printf ("%s %d", title, job->page_index + 1) : g_strdup (title);
  GimpImageType type =
      gimp_image_get_base_type (job->image) == GIMP_GRAY ? GIMP_GRAYA_IMAGE : GIMP_RGBA_IMAGE;
  GimpLayer *layer =
      gimp_layer_new (job->image, name, page.width, page.height, type, 100, GIMP_LAYER_MODE_NORMAL);
  int position = job->output * sheet->layout.n_pages + job->page_index;

  gimp_item_set_visible (GIMP_ITEM (layer), position == 0);
  gimp_image_insert_layer (job->image, layer, nullptr, position);
  return GIMP_DRAWABLE (layer);
}

/* Writes the current page into the transaction, if there is one. It is a GThreadFunc, so it reports failure
 * in write_error. */
static gpointer
encode_page (gpointer data)
{
  SheetExportJob *job = data;

  if (job->transaction)
    (void) orr_sheet_write_page (&job->source->sheet, job->output, job->page_index, &job->source->page_pixels,
                                 job->transaction, &job->write_error);
  return nullptr;
}

/* Writes the current page to LAYER and to the transaction. While this thread transfers the pixels to GIMP, a
 * second thread encodes them, and joins the thread pool's work in place of this one. */
static bool
write_page (SheetExportJob *job, GimpDrawable *layer, GError **error)
{
  GeglBuffer *buffer = layer ? gimp_drawable_get_buffer (layer) : nullptr;

  if (!buffer)
    return orr_set_closed_error (error);

  const OrrPixels *page = &job->source->page_pixels;
  int band_height = (int) gimp_tile_height ();
  GThread *encoder_thread = orr_pool_get_thread_count () > 1
                                ? g_thread_try_new ("orrery-encoder", encode_page, job, nullptr)
                                : nullptr;

  for (int y = 0; y < page->rect.height; y += band_height)
    {
      OrrPixels band = orr_pixels_crop (
          page, orr_rect_intersect ((OrrRect){ 0, y, page->rect.width, band_height }, page->rect));
      orr_gegl_buffer_write (buffer, job->source->format, &band);
    }
  g_object_unref (buffer);
  if (encoder_thread)
    g_thread_join (encoder_thread);
  else
    encode_page (job);
  if (job->write_error)
    g_propagate_error (error, job->write_error);
  return !job->write_error;
}

/* Whether PAGE has pixels that no frame writes: those outside the cells and their extruded edges. */
static bool
has_gaps (const OrrGridLayout *layout, OrrGridPage page)
{
  gint64 cell_area =
      (gint64) (layout->frame_width + 2 * layout->extrude) * (layout->frame_height + 2 * layout->extrude);

  return cell_area * page.n_frames < (gint64) page.width * page.height;
}

/* Fills the current page in PAGE_MEMORY, applies orr_sheet_process_edges(), and writes it to a new layer and
 * to its file. */
static bool
export_page (SheetExportJob *job, guint8 *page_memory, GError **error)
{
  OrrSheetSource *source = job->source;
  OrrGridPage page = orr_grid_layout_get_page (&source->sheet.layout, job->page_index);
  GimpDrawable *layer = add_page_layer (job);

  if (layer && !source->format)
    source->format = orr_drawable_get_rgba_format (layer, ORR_READ_NATIVE_SPACE, source->depth);
  if (!layer || !source->format)
    return orr_set_closed_error (error);
  source->page_pixels =
      orr_pixels_wrap (page_memory, (OrrRect){ 0, 0, page.width, page.height }, source->depth);
  if (has_gaps (&source->sheet.layout, page))
    memset (page_memory, 0, orr_rect_get_byte_count (source->page_pixels.rect, source->depth));
  return source->fill_page (source, job->output, page, error)
         && orr_sheet_process_edges (&source->sheet, job->output, job->page_index, &source->page_pixels,
                                     error)
         && write_page (job, layer, error);
}

/* Exports every page of every output through one buffer, then writes the metadata and commits. */
static bool
export_pages (SheetExportJob *job, OrrGridPage largest_page, GError **error)
{
  const OrrSheet *sheet = &job->source->sheet;
  orr_autofree guint8 *page_memory =
      orr_alloc (orr_rect_get_byte_count ((OrrRect){ 0, 0, largest_page.width, largest_page.height },
                                          job->source->depth),
                 error);

  if (!page_memory)
    return false;
  for (job->output = 0; job->output < sheet->n_outputs; job->output++)
    for (job->page_index = 0; job->page_index < sheet->layout.n_pages; job->page_index++)
      if (!export_page (job, page_memory, error))
        return false;
  return !job->transaction
         || (orr_sheet_write_metadata (sheet, job->transaction, error)
             && orr_file_transaction_commit (job->transaction, error));
}

/* The ICC profile that describes DRAWABLE's pixels in FORMAT; nullptr for sRGB. */
static GBytes *
get_icc_profile (GimpDrawable *drawable, const Babl *format)
{
  g_autoptr (GimpColorProfile) image_profile =
      gimp_image_get_color_profile (gimp_item_get_image (GIMP_ITEM (drawable)));
  gsize length;

  if (!image_profile || babl_format_get_space (format) == babl_space ("sRGB"))
    return nullptr;

  g_autoptr (GimpColorProfile) srgb_trc_profile =
      babl_get_model_flags (format) & BABL_MODEL_FLAG_PERCEPTUAL
          ? gimp_color_profile_new_srgb_trc_from_color_profile (image_profile)
          : nullptr;
  const guint8 *bytes =
      gimp_color_profile_get_icc_profile (srgb_trc_profile ? srgb_trc_profile : image_profile, &length);
  return g_bytes_new (bytes, length);
}

/* Sets SOURCE's depth and format. Grayscale is read as sRGB, since a gray profile cannot describe an RGBA
 * file. */
static void
set_format_from_reference (OrrSheetSource *source)
{
  source->depth = orr_drawable_get_depth (source->reference_drawable);
  source->format = orr_drawable_get_rgba_format (
      source->reference_drawable,
      gimp_drawable_is_gray (source->reference_drawable) ? ORR_READ_SRGB : ORR_READ_NATIVE_SPACE,
      source->depth);
}

bool
orr_export_open_sheet_transaction (const OrrCall *call, const OrrSheet *sheet,
                                   OrrFileTransaction **transaction, GError **error)
{
  if (!sheet->args->file)
    return true;

  OrrFileRequest *request = orr_sheet_build_file_request (sheet, error);
  *transaction = request ? orr_export_open_transaction (call, request, error) : nullptr;
  return *transaction != nullptr;
}

GimpImage *
orr_export_sheet (OrrSheetSource *source, OrrFileTransaction *transaction, GError **error)
{
  OrrGridPage first_page = orr_grid_layout_get_page (&source->sheet.layout, 0);
  g_autoptr (GBytes) profile = nullptr;

  if (source->reference_drawable)
    {
      set_format_from_reference (source);
      if (!source->format)
        {
          orr_set_closed_error (error);
          return nullptr;
        }
      profile = get_icc_profile (source->reference_drawable, source->format);
    }
  source->sheet.icc_profile = profile;

  SheetExportJob job = { source,
                         orr_image_new_like (source->reference_drawable, first_page.width, first_page.height,
                                             source->depth),
                         transaction };
  if (!job.image)
    {
      orr_set_closed_error (error);
      return nullptr;
    }
  if (!export_pages (&job, first_page, error))
    {
      gimp_image_delete (job.image);
      return nullptr;
    }
  orr_image_select_top_layer (job.image);
  gimp_image_undo_enable (job.image);
  return job.image;
}
