/* The glitch filter: divides the layer into character cells, pixelates each, and draws glyphs in some of
 * them.
 *
 * As in a text-mode screen, "ink" is the color of a glyph's set bits and "paper" the color of the rest. A
 * block is one square of a cell's pixelation, and has one color. */
#include "effects/glitch/font.h"
#include "effects/registry.h"
#include "shade/filter.h"

constexpr int N_RANDOM_LEVELS = 130;    /* a cell's random level decides its glyph and its block count */
constexpr int MIN_BLOCKS = 30;          /* along a cell's side, as the strength approaches 0 */
constexpr float FADE_START = 0.75f;     /* above this strength, colors fade to "paper" and "ink" */
constexpr float SAMPLE_BIAS = 1 / 64.f; /* px; a block that starts on a pixel's edge reads that pixel */

#define PAGE_GLYPHS N_ ("Glyphs")

/* The effect's arguments; params[] describes each. */
typedef struct
{
  OrrArgs parent;
  double strength, rate;
  int columns, rows, glyph_width, glyph_height;
  bool crisp, keep_alpha;
  OrrColor paper, ink;
  OrrBuffer *atlas;
} GlitchArgs;

/* The plan (core/effect.h): the data that prepare() derives from the arguments, for render(). */
typedef struct
{
  OrrPlan parent;
  OrrFont font;
  float cell_width, cell_height; /* px */
  float max_block_size;          /* in cells, over all frames */
} GlitchPlan;

static bool
has_atlas (const OrrArgs *args)
{
  return ((const GlitchArgs *) args)->atlas != nullptr;
}

/* Whether the strength exceeds FADE_START at either end of the animation, so that "paper" and "ink" show. */
static bool
reaches_color_fade (const OrrArgs *args)
{
  return ((const GlitchArgs *) args)->strength > FADE_START || (args->ramp && args->ramp_to > FADE_START);
}

static const OrrParam params[] = {
  { "strength", N_ ("Strength"), N_ ("0 leaves the picture as it is, and 1 is a crashed screen of glyphs"),
    ORR_DOUBLE (GlitchArgs, strength, 0.6, 0, 1) },
  { "grid-columns", N_ ("Columns"), N_ ("How many cells fit the layer’s width"),
    ORR_INT (GlitchArgs, columns, 80, 1, 2048), ORR_SLIDER (4, 160) },
  { "paper", N_ ("Paper"), N_ ("The color that the screen fades to above a strength of 0.75"),
    ORR_FIELD (COLOR, GlitchArgs, paper), .default_color = { 0.2f, 0.3f, 0.7f, 1 },
    .is_sensitive = reaches_color_fade },
  { "ink", N_ ("Ink"), N_ ("The color that the glyphs fade to above a strength of 0.75"),
    ORR_COLOR (GlitchArgs, ink, 0xffffff), .is_sensitive = reaches_color_fade },
  { "keep-alpha", N_ ("Keep transparency"),
    N_ ("Keep a sprite’s outline; otherwise its blocks scatter, and a crash fills the layer"),
    ORR_BOOL (GlitchArgs, keep_alpha, true) },
  ORR_SEED_PARAM (.flags = 0),
  { "grid-rows", N_ ("Rows"),
    N_ ("How many cells fit the layer’s height; auto gives cells the glyphs’ own shape"),
    ORR_INT (GlitchArgs, rows, 0, 1, 2048), ORR_SLIDER (1, 120), .flags = ORR_PARAM_AUTO,
    .page = PAGE_GLYPHS },
  { "crisp", N_ ("Keep glyphs crisp"),
    N_ ("Round cells to a whole multiple of the glyphs’ size, so columns and rows are approximate"),
    ORR_BOOL (GlitchArgs, crisp, true), .page = PAGE_GLYPHS },
  { "atlas", N_ ("Atlas"), N_ ("A layer with a grid of your own glyphs, on a plain or transparent ground"),
    ORR_FIELD (BUFFER, GlitchArgs, atlas), .page = PAGE_GLYPHS },
  { "glyph-width", N_ ("Glyph width"), N_ ("The width of each cell of the atlas"),
    ORR_INT (GlitchArgs, glyph_width, FONT_BUILT_IN_SIZE, 1, FONT_MAX_WIDTH), .unit = N_ ("px"),
    .page = PAGE_GLYPHS, .is_sensitive = has_atlas },
  { "glyph-height", N_ ("Glyph height"), N_ ("The height of each cell of the atlas"),
    ORR_INT (GlitchArgs, glyph_height, FONT_BUILT_IN_SIZE, 1, 2 * FONT_MAX_WIDTH), .unit = N_ ("px"),
    .page = PAGE_GLYPHS, .is_sensitive = has_atlas },
  { "rate", N_ ("Changes per second"),
    N_ ("How often the glyphs change, at most; above 3 can harm photosensitive players"),
    ORR_DOUBLE (GlitchArgs, rate, 3, 0, 60), ORR_SLIDER (0, 12), .page = ORR_PAGE_ANIMATION,
    .is_sensitive = orr_args_have_motion, .flags = ORR_PARAM_ZERO_IS_OFF },
  ORR_RAMP_PARAMS (1, 0, 1),
  { nullptr },
};

/* SIZE in pixels; with "crisp", rounded to a positive multiple of GLYPH_SIZE. */
static float
snap_cell_size (const GlitchArgs *args, double size, int glyph_size)
{
  return args->crisp ? glyph_size * MAX (1, round (size / glyph_size)) : size;
}

static bool
prepare (OrrPlan *parent, [[maybe_unused]] const OrrContext *context, GError **error)
{
  GlitchPlan *plan = (GlitchPlan *) parent;
  const GlitchArgs *args = (const GlitchArgs *) parent->args;
  OrrFont *font = &plan->font;

  if (!(args->atlas ? orr_font_init_from_atlas (font, &args->atlas->pixels, args->glyph_width,
                                                args->glyph_height, error)
                    : orr_font_init_built_in (font, error)))
    return false;
  plan->cell_width = snap_cell_size (args, (double) parent->width / args->columns, font->width);
  plan->cell_height = args->rows != ORR_AUTO_INT
                          ? snap_cell_size (args, (double) parent->height / args->rows, font->height)
                          : plan->cell_width * font->height / font->width;
  for (int frame = 0; frame < parent->n_frames; frame++)
    {
      float strength_complement = 1 - (float) orr_plan_get_animated_value (parent, frame);
      if (strength_complement > 0)
        plan->max_block_size =
            MAX (plan->max_block_size,
                 1 / (MIN_BLOCKS * strength_complement * strength_complement * strength_complement));
    }
  parent->unchanged = orr_filter_get_max_value (parent) == 0;
  return true;
}

static void
clear (OrrPlan *plan)
{
  orr_free (((GlitchPlan *) plan)->font.rows);
}

/* Grows RECT by one block at the left and top, since a paper pixel reads the top left corner of its block;
 * and by one cell at the right and bottom, since an ink pixel reads one cell right of and below that
 * corner. */
static OrrRect
get_required_for_output (const OrrPlan *parent, OrrRect rect)
{
  const GlitchPlan *plan = (const GlitchPlan *) parent;
  int left = MIN (plan->max_block_size * plan->cell_width, parent->width) + 2,
      top = MIN (plan->max_block_size * plan->cell_height, parent->height) + 2;
  int right = MIN (plan->cell_width, parent->width) + 2, bottom = MIN (plan->cell_height, parent->height) + 2;

  return (OrrRect){ rect.x - left, rect.y - top, rect.width + left + right, rect.height + top + bottom };
}

/* The seed of FRAME, which changes at most "rate" times per second. The wrap from the last frame to the first
 * is a change too, so the count rounds down. */
static guint32
get_frame_seed (const OrrPlan *plan, int frame)
{
  const GlitchArgs *args = (const GlitchArgs *) plan->args;
  gint64 n_changes = MAX (1, floor (args->rate * plan->n_frames / args->parent.fps + 1e-9));

  return orr_hash (args->parent.seed, n_changes * frame / plan->n_frames);
}

/* The glyph and block parameters of a vector of pixel columns. They are constant within one row of cells. */
typedef struct
{
  VInt first_row;               /* the index in OrrFont.rows of the glyph's first row */
  VUint glyph_bit;              /* the mask of the glyph's column, or 0 in a cell without a glyph */
  VFloat n_blocks;              /* along the cell's side */
  VFloat block_height, block_x; /* px; block_x is the block's left edge in the layer */
} GlitchCellSpan;

/* Chooses the glyphs and block sizes for the pixel columns from X on. ROW_SEED is the seed of the row of
 * cells, and STRENGTH_COMPLEMENT is 1 - strength. */
VECTOR GlitchCellSpan
randomize_cells (const GlitchPlan *plan, guint32 row_seed, int x, float strength_complement)
{
  const OrrFont *font = &plan->font;
  VFloat cell_x = v_get_pixel_centers (x) / plan->cell_width;
  VInt column = v_truncate (cell_x),
       glyph_x = v_truncate ((cell_x - v_to_float (column)) * (float) font->width);
  VFloat random = v_hash_unit (v_hash (v_splat_uint (row_seed), column)),
         level = v_floor (random * N_RANDOM_LEVELS);
  VFloat n_blocks =
      v_max (level, v_splat (MIN_BLOCKS * strength_complement)) * (strength_complement * strength_complement);

  return (GlitchCellSpan){
    v_clamp_int (v_truncate (random * (float) font->n_glyphs), 0, font->n_glyphs - 1) * font->height,
    (v_splat_uint (1) << (VUint) glyph_x) & (VUint) (level > strength_complement * N_RANDOM_LEVELS), n_blocks,
    plan->cell_height / n_blocks, v_floor (cell_x * n_blocks) * (plan->cell_width / n_blocks) + SAMPLE_BIAS
  };
}

/* Returns SOURCE's color at the top left of each pixel's block, or one cell right of and below that where
 * IS_INK is set. CELL_Y is the vertical position, in cells. */
VECTOR VRgba
sample_block (const GlitchPlan *plan, const OrrPixels *source, const GlitchCellSpan *cells, VInt is_ink,
              float cell_y)
{
  VFloat y = v_floor (cell_y * cells->n_blocks) * cells->block_height + SAMPLE_BIAS;

  return sample_nearest (source, cells->block_x + v_select_or_zero (is_ink, v_splat (plan->cell_width)),
                         y + v_select_or_zero (is_ink, v_splat (plan->cell_height)), ORR_CLAMP);
}

/* Renders RECT, which is at most one vector wide and lies within one row of cells. */
static void
render_column (const GlitchPlan *plan, const OrrFilterTile *tile, OrrRect rect, guint32 row_seed)
{
  const GlitchArgs *args = (const GlitchArgs *) plan->parent.args;
  const float strength_complement = 1 - tile->animated_value,
              fade_weight = MAX (0, (tile->animated_value - FADE_START) / (1 - FADE_START));
  const GlitchCellSpan cells = randomize_cells (plan, row_seed, rect.x, strength_complement);
  VInt is_ink = {};

  for (int y = rect.y, loaded_row = -1; y < rect.y + rect.height; y++)
    {
      float cell_y = (y + 0.5f) / plan->cell_height;
      int glyph_row = (cell_y - (int) cell_y) * plan->font.height;

      if (glyph_row != loaded_row)
        is_ink =
            (v_gather_uint (plan->font.rows, cells.first_row + (loaded_row = glyph_row)) & cells.glyph_bit)
            != 0;

      VRgba pixel = pixels_load (&tile->source, rect.x, y, rect.width);
      VRgba fade_color = { rgb_select (is_ink, rgb_splat (args->ink), rgb_splat (args->paper)), v_splat (1) };
      VRgba block =
          strength_complement > 0 ? sample_block (plan, &tile->source, &cells, is_ink, cell_y) : fade_color;

      if (args->keep_alpha)
        {
          block = (VRgba){ rgb_mix_by_alpha_ratio (pixel, block), pixel.a };
          fade_color.a = pixel.a;
        }
      pixels_store (&tile->target, rect.x, y, rect.width,
                    fade_weight > 0 ? rgba_blend (block, fade_color, v_splat (fade_weight)) : block);
    }
}

/* Returns the index of the row of cells that contains the pixel row Y. */
static int
get_cell_row (const GlitchPlan *plan, int y)
{
  return (y + 0.5f) / plan->cell_height;
}

static void
render_tile (const OrrPlan *parent, const OrrFilterTile *tile)
{
  const GlitchPlan *plan = (const GlitchPlan *) parent;
  const int right = tile->rect.x + tile->rect.width, bottom = tile->rect.y + tile->rect.height;
  const guint32 seed = get_frame_seed (parent, tile->frame);

  for (int y = tile->rect.y, end = y; y < bottom; y = end)
    {
      int row = get_cell_row (plan, y);

      while (end < bottom && get_cell_row (plan, end) == row)
        end++;
      for (int x = tile->rect.x; x < right; x += LANES)
        render_column (plan, tile, (OrrRect){ x, y, MIN (LANES, right - x), end - y }, orr_hash (seed, row));
    }
}

static void
render (const OrrPlan *plan, const OrrRenderTile *tile)
{
  orr_filter_render_or_copy (plan, tile, render_tile);
}

const OrrEffect orr_glitch_effect = {
  .name = "glitch",
  .label = N_ ("Glitch"),
  .blurb = N_ ("Corrupt the picture into blocks and glyphs"),
  .help = N_ ("Breaks the picture into a grid of cells, more and more of which show a glyph, until only a "
              "crashed screen is left. Ramp the strength for a hit or a game over."),
  .kind = ORR_FILTER,
  .args_size = sizeof (GlitchArgs),
  .plan_size = sizeof (GlitchPlan),
  .tables = { params, orr_filter_params, orr_editable_params, orr_sheet_params },
  .animated_param = "strength",
  .prepare = prepare,
  .clear = clear,
  .get_required_for_output = get_required_for_output,
  .render = render,
};
