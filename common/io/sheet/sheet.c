#include "io/sheet/sheet.h"
#include "core/thread-pool.h"
#include "io/compat/release-1-0.h"
#include "io/encoders/encoder.h"
#include "io/file-name.h"
#include "io/metadata/metadata.h"
#include "io/sheet/edges.h"

/* The parallel edge processing of one page's cells. */
typedef struct
{
  const OrrGridLayout *layout;
  const OrrPixels *pixels;
  int first_frame;
  int bleed_distance; /* in pixels; 0 disables color bleed */
  GError *error;      /* the first error of any thread */
} SheetEdgeJob;

/* Applies color bleed and edge extrusion to the page's cell INDEX. DATA is a SheetEdgeJob. */
static void
process_cell_edges (int index, gpointer data)
{
  SheetEdgeJob *job = data;
  OrrRect cell = orr_grid_layout_get_cell (job->layout, job->first_frame + index);
  OrrPixels frame = orr_pixels_crop (job->pixels, cell);
  GError *error = nullptr;

  if (job->bleed_distance && !orr_bleed_colors (&frame, job->bleed_distance, &error)
      && !g_atomic_pointer_compare_and_exchange (&job->error, nullptr, error))
    g_error_free (error);
  orr_extrude_edges (job->pixels, cell, job->layout->extrude);
}

bool
orr_sheet_process_edges (const OrrSheet *sheet, int output, int page_index, const OrrPixels *pixels,
                         GError **error)
{
  OrrGridPage page = orr_grid_layout_get_page (&sheet->layout, page_index);
  /* If the main output is data, the RGB values of its transparent pixels are data too, and must not change.
   */
  SheetEdgeJob job = { &sheet->layout, pixels, page.first_frame,
                       output == 0 && sheet->outputs[0].is_data ? 0 : sheet->args->bleed };

  orr_parallel_for (page.n_frames, process_cell_edges, &job);
  if (job.error)
    g_propagate_error (error, job.error);
  return !job.error;
}

/* The still-image encoder for the extension of args->file, or else the default encoder. */
static const OrrEncoderClass *
get_page_encoder (const OrrSheet *sheet)
{
  const OrrEncoderClass *encoder_class = orr_find_encoder (sheet->args->file);

  return encoder_class && !encoder_class->is_animated ? encoder_class : orr_get_default_encoder ();
}

/* The path of a page's file with EXTENSION: STEM[-OUTPUT][-PAGE_NUMBER]EXTENSION. */
static char *
build_page_path (const OrrSheet *sheet, int output, int page_index, const char *extension)
{
  g_autoptr (GString) suffix = g_string_new (nullptr);

  if (output > 0)
    g_string_append_printf (suffix, "-%s", sheet->outputs[output].name);
  if (page_index > 0)
    g_string_append_printf (suffix, "-%d", page_index + 1);
  return orr_build_sibling_path (sheet->args->file, get_page_encoder (sheet)->extension, suffix->str,
                                 extension);
}

static char *
build_image_path (const OrrSheet *sheet, int output, int page_index)
{
  return build_page_path (sheet, output, page_index, get_page_encoder (sheet)->extension);
}

/* Fails if two of PATHS are equal apart from ASCII letter case, which some file systems ignore. Names can
 * collide because users can rename outputs. */
static bool
check_distinct_names (const GPtrArray *paths, GError **error)
{
  g_autoptr (GHashTable) lowercase_paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, nullptr);

  for (guint i = 0; i < paths->len; i++)
    if (!g_hash_table_add (lowercase_paths, g_ascii_strdown (paths->pdata[i], -1)))
      {
        g_autofree char *name = g_filename_display_basename (paths->pdata[i]);
        g_set_error (error, ORR_ERROR, ORR_ERROR_FILE,
                     _ ("Two sheets would both be “%s”. Rename one of the passes."), name);
        return false;
      }
  return true;
}

/* Implements OrrExportClass.find_normalizer, with the metadata format that has PATH's extension. */
static OrrNormalizeFunc
find_normalizer (const char *path)
{
  const OrrMetadataClass *metadata_class;

  for (int choice = ORR_METADATA_NONE + 1; (metadata_class = orr_get_metadata_class (choice)); choice++)
    if (metadata_class->normalize && g_str_has_suffix (path, metadata_class->extension))
      return metadata_class->normalize;
  return nullptr;
}

/* Returns a request without paths. It has the extension of every metadata format, because it may remove the
 * files of an earlier export in another format. */
static OrrFileRequest *
create_file_request (const OrrSheet *sheet)
{
  static const OrrExportClass export_class = {
    .find_normalizer = find_normalizer,
    .find_release_1_0_files = orr_find_release_1_0_sheet_files,
  };
  g_autoptr (GPtrArray) extensions = g_ptr_array_new ();
  const OrrMetadataClass *metadata_class;

  g_ptr_array_add (extensions, (gpointer) get_page_encoder (sheet)->extension);
  for (int choice = ORR_METADATA_NONE + 1; (metadata_class = orr_get_metadata_class (choice)); choice++)
    g_ptr_array_add (extensions, (gpointer) metadata_class->extension);
  g_ptr_array_add (extensions, nullptr);
  return orr_file_request_new (&export_class, (const char *const *) extensions->pdata,
                               sheet->args->overwrite);
}

OrrFileRequest *
orr_sheet_build_file_request (const OrrSheet *sheet, GError **error)
{
  const OrrMetadataClass *metadata_class = orr_get_metadata_class (sheet->args->metadata);
  int n_metadata_files = orr_metadata_count_files (metadata_class, sheet->layout.n_pages);

  if (!orr_check_file_name (sheet->args->file, get_page_encoder (sheet)->extension, n_metadata_files > 0,
                            error))
    return nullptr;

  g_autoptr (OrrFileRequest) request = create_file_request (sheet);
  for (int output = 0; output < sheet->n_outputs; output++)
    for (int page_index = 0; page_index < sheet->layout.n_pages; page_index++)
      {
        g_ptr_array_add (request->paths, build_image_path (sheet, output, page_index));
        if (page_index < n_metadata_files)
          g_ptr_array_add (request->paths,
                           build_page_path (sheet, output, page_index, metadata_class->extension));
      }
  return check_distinct_names (request->paths, error) ? g_steal_pointer (&request) : nullptr;
}

bool
orr_sheet_write_page (const OrrSheet *sheet, int output, int page_index, const OrrPixels *pixels,
                      OrrFileTransaction *transaction, GError **error)
{
  g_autofree char *path = build_image_path (sheet, output, page_index);
  g_autoptr (GOutputStream) stream = orr_file_transaction_open_stream (transaction, path);
  OrrImageInfo info = {
    .width = pixels->rect.width,
    .height = pixels->rect.height,
    .depth = pixels->depth,
    .n_channels = 4,
    .compression = sheet->args->compression,
    .icc_profile = sheet->outputs[output].is_data ? nullptr : sheet->icc_profile,
  };

  return orr_encode_still_image (get_page_encoder (sheet), stream, &info, pixels, error);
}

/* Returns 8 hexadecimal digits that hash the cell geometry and OUTPUT's image files in TRANSACTION; nullptr
 * if reading fails. No path is hashed, so an export has the same bytes in any directory. */
static char *
compute_content_hash (const OrrSheet *sheet, int output, OrrFileTransaction *transaction, GError **error)
{
  const OrrGridLayout *layout = &sheet->layout;
  g_autoptr (GString) key = g_string_new (nullptr);

  g_string_printf (key, "%d %d %d %d", layout->frame_width, layout->frame_height, layout->padding,
                   layout->extrude);
  for (int page_index = 0; page_index < layout->n_pages; page_index++)
    {
      g_autofree char *path = build_image_path (sheet, output, page_index);
      const char *digest = orr_file_transaction_get_digest (transaction, path, error);

      if (!digest)
        return nullptr;
      g_string_append_printf (key, " %s", digest);
    }

  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, key->str, -1);
  return g_strndup (hash, 8);
}

/* Fills ATLAS for OUTPUT, whose pages are in TRANSACTION. The animation is named after the first page. The
 * caller clears ATLAS, also after a failure. */
static bool
init_atlas (OrrAtlas *atlas, const OrrSheet *sheet, int output, OrrFileTransaction *transaction,
            GError **error)
{
  int playback = sheet->args->playback;

  orr_grid_layout_fill_atlas (&sheet->layout, sheet->durations_ms,
                              playback == ORR_AUTO_INT ? sheet->default_playback : (OrrPlayback) playback,
                              atlas);
  for (int i = 0; i < atlas->n_pages; i++)
    {
      g_autofree char *stem_path = build_page_path (sheet, output, i, "");
      g_autofree char *image_path = build_image_path (sheet, output, i);

      atlas->pages[i].name = g_path_get_basename (stem_path);
      atlas->pages[i].file_name = g_path_get_basename (image_path);
    }
  atlas->animations[0].name = g_strdup (atlas->pages[0].name);
  atlas->content_hash = compute_content_hash (sheet, output, transaction, error);
  return atlas->content_hash != nullptr;
}

static bool
write_output_metadata (const OrrSheet *sheet, int output, const OrrMetadataClass *metadata_class,
                       OrrFileTransaction *transaction, GError **error)
{
  g_auto (OrrAtlas) atlas = {};

  if (!init_atlas (&atlas, sheet, output, transaction, error))
    return false;
  for (int page_index = 0; page_index < orr_metadata_count_files (metadata_class, atlas.n_pages);
       page_index++)
    {
      g_autofree char *path = build_page_path (sheet, output, page_index, metadata_class->extension);
      g_autoptr (GOutputStream) stream = orr_file_transaction_open_stream (transaction, path);

      if (!metadata_class->write (stream, &atlas, page_index, path, error))
        return false;
    }
  return true;
}

bool
orr_sheet_write_metadata (const OrrSheet *sheet, OrrFileTransaction *transaction, GError **error)
{
  const OrrMetadataClass *metadata_class = orr_get_metadata_class (sheet->args->metadata);

  for (int output = 0; metadata_class && output < sheet->n_outputs; output++)
    if (!write_output_metadata (sheet, output, metadata_class, transaction, error))
      return false;
  return true;
}
