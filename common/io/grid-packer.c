#include "io/grid-packer.h"

/* The distance between the origins of adjacent cells, along the axis on which a frame has FRAME_LENGTH. */
static int
get_cell_pitch (const OrrGridLayout *layout, int frame_length)
{
  return frame_length + 2 * layout->extrude + layout->padding;
}

/* Returns the width or height in px of a page that has N_CELLS along the axis on which a frame has
 * FRAME_LENGTH. */
static int
get_page_length (const OrrGridLayout *layout, int frame_length, int n_cells)
{
  int length = n_cells * get_cell_pitch (layout, frame_length) - layout->padding;

  return layout->power_of_two && length > 1 ? 1 << g_bit_storage (length - 1) : length;
}

/* Returns the number of cells that fit in MAX_PAGE_LENGTH px, along the axis on which a frame has
 * FRAME_LENGTH. */
static int
count_fitting_cells (const OrrGridLayout *layout, int frame_length, int max_page_length)
{
  return (max_page_length + layout->padding) / get_cell_pitch (layout, frame_length);
}

/* The column count that gives the page with the shortest perimeter, then the smallest area, then the most
 * columns. With power_of_two, the area takes priority, since the rounding wastes so much of it. */
static int
choose_column_count (const OrrGridLayout *layout, int max_columns, int max_rows)
{
  int best_n_columns = max_columns;
  gint64 best_cost = G_MAXINT64;

  for (int n_columns = MIN (max_columns, layout->n_frames); n_columns > 0; n_columns--)
    {
      int n_rows = orr_divide_up (layout->n_frames, n_columns);
      if (n_rows > max_rows)
        break;

      gint64 width = get_page_length (layout, layout->frame_width, n_columns);
      gint64 height = get_page_length (layout, layout->frame_height, n_rows);
      gint64 cost = layout->power_of_two ? (width * height << 32) + width + height
                                         : ((width + height) << 32) + width * height;
      if (cost < best_cost)
        {
          best_n_columns = n_columns;
          best_cost = cost;
        }
    }
  return best_n_columns;
}

static int
find_largest_divisor (int number, int max_divisor)
{
  while (number % max_divisor != 0)
    max_divisor--;
  return max_divisor;
}

/* Fails if an extruded frame exceeds ORR_MAX_PAGE_SIZE, or all cells together exceed ORR_MAX_TOTAL_PIXELS. */
static bool
check_size_limits (const OrrGridLayout *layout, GError **error)
{
  gint64 n_pixels = (gint64) get_cell_pitch (layout, layout->frame_width)
                    * get_cell_pitch (layout, layout->frame_height) * layout->n_frames;

  if (MAX (layout->frame_width, layout->frame_height) + 2 * layout->extrude > ORR_MAX_PAGE_SIZE)
    g_set_error (error, ORR_ERROR, ORR_ERROR_LIMIT,
                 _ ("A frame of %d × %d, with its extruded edge, exceeds a sheet’s limit of %d pixels per "
                    "side. Scale the image down."),
                 layout->frame_width, layout->frame_height, ORR_MAX_PAGE_SIZE);
  else if (n_pixels > ORR_MAX_TOTAL_PIXELS)
    g_set_error (
        error, ORR_ERROR, ORR_ERROR_LIMIT,
        _ ("This sheet exceeds the limit of %d megapixels for all frames. Use fewer or smaller frames, or "
           "less padding."),
        (int) (ORR_MAX_TOTAL_PIXELS >> 20));
  else
    return true;
  return false;
}

bool
orr_grid_layout_init (OrrGridLayout *layout, const OrrSheetArgs *args, int frame_width, int frame_height,
                      int n_frames, GError **error)
{
  *layout = (OrrGridLayout){ frame_width,
                             frame_height,
                             n_frames,
                             .n_columns = 1,
                             .n_rows = 1,
                             .n_pages = n_frames,
                             .padding = args->padding,
                             .extrude = args->extrude,
                             .power_of_two = args->power_of_two };
  if (!check_size_limits (layout, error))
    return false;

  int max_page_length = args->power_of_two ? 1 << (g_bit_storage (args->max_size) - 1) : args->max_size;
  int max_columns = count_fitting_cells (layout, frame_width, max_page_length),
      max_rows = count_fitting_cells (layout, frame_height, max_page_length);

  /* A frame larger than a page gets its own page, which exceeds max_size. */
  if (max_columns == 0 || max_rows == 0)
    return true;
  layout->n_columns = args->columns       ? MIN (args->columns, n_frames)
                      : args->n_loops > 1 ? find_largest_divisor (n_frames / args->n_loops, max_columns)
                                          : choose_column_count (layout, max_columns, max_rows);
  if (layout->n_columns > max_columns)
    {
      g_set_error (error, ORR_ERROR, ORR_ERROR_LIMIT,
                   _ ("%d columns are wider than the largest page, %d pixels. Use at most %d columns, or "
                      "raise “max-size”, which goes up to %d."),
                   layout->n_columns, max_page_length, max_columns, ORR_MAX_PAGE_SIZE);
      return false;
    }
  layout->n_rows = MIN (max_rows, orr_divide_up (n_frames, layout->n_columns));
  layout->n_pages = orr_divide_up (n_frames, layout->n_columns * layout->n_rows);
  return true;
}

OrrGridPage
orr_grid_layout_get_page (const OrrGridLayout *layout, int page_index)
{
  int capacity = layout->n_columns * layout->n_rows, first_frame = page_index * capacity;
  int n_frames = MIN (capacity, layout->n_frames - first_frame);

  return (OrrGridPage){
    first_frame, n_frames, get_page_length (layout, layout->frame_width, MIN (layout->n_columns, n_frames)),
    get_page_length (layout, layout->frame_height, orr_divide_up (n_frames, layout->n_columns))
  };
}

OrrRect
orr_grid_layout_get_cell (const OrrGridLayout *layout, int frame)
{
  int column = frame % layout->n_columns, row = frame / layout->n_columns % layout->n_rows;

  return (OrrRect){ column * get_cell_pitch (layout, layout->frame_width) + layout->extrude,
                    row * get_cell_pitch (layout, layout->frame_height) + layout->extrude,
                    layout->frame_width, layout->frame_height };
}

void
orr_grid_layout_fill_atlas (const OrrGridLayout *layout, const double *durations_ms, OrrPlayback playback,
                            OrrAtlas *atlas)
{
  OrrSprite *sprites = g_new (OrrSprite, layout->n_frames);

  *atlas = (OrrAtlas){
    .pages = g_new (OrrAtlasPage, layout->n_pages),
    .n_pages = layout->n_pages,
    .animations = g_new (OrrAnimation, 1),
    .n_animations = 1,
  };
  atlas->animations[0] =
      (OrrAnimation){ .sprites = sprites, .n_sprites = layout->n_frames, .playback = playback };
  for (int page_index = 0; page_index < layout->n_pages; page_index++)
    {
      OrrGridPage page = orr_grid_layout_get_page (layout, page_index);

      atlas->pages[page_index] = (OrrAtlasPage){ .width = page.width, .height = page.height };
      for (int frame = page.first_frame; frame < page.first_frame + page.n_frames; frame++)
        sprites[frame] =
            (OrrSprite){ page_index, orr_grid_layout_get_cell (layout, frame), durations_ms[frame] };
    }
}
