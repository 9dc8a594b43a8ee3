/* The distress filter: a sine-wave displacement, a red tint, television static and a vignette. */
#include "effects/registry.h"
#include "shade/filter.h"

constexpr double WOBBLE_AMPLITUDE = 0.02; /* a fraction of the layer's width or height */
constexpr int WAVE_FREQUENCY_X = 50;      /* radians across the layer */
constexpr int WAVE_FREQUENCY_Y = 40;
constexpr int WAVE_SPEED = 10;       /* radians per second */
constexpr float TINT_DIMMING = 0.5f; /* green and blue lost per unit of red gained */
constexpr float STATIC_OPACITY = 0.25f;
constexpr int STATIC_RATE = 60;      /* noise patterns per second */
constexpr float VIGNETTE_RED = 0.5f; /* attenuation per unit of distance from the center */
constexpr float VIGNETTE_GREEN_BLUE = 1.2f;

#define PAGE_DETAIL N_ ("Detail")

/* The effect's arguments; params[] describes each. The field noise is the argument "static". */
typedef struct
{
  OrrArgs parent;
  double factor, tint, noise, vignette, wobble, wobble_x, wobble_y, time;
  bool crisp;
  int noise_lines;
} DistressArgs;

static bool
has_wobble (const OrrArgs *args)
{
  return ((const DistressArgs *) args)->wobble > 0;
}
static bool
has_noise (const OrrArgs *args)
{
  return ((const DistressArgs *) args)->noise > 0;
}
static bool
is_time_dependent (const OrrArgs *args)
{
  return has_wobble (args) || has_noise (args);
}

static const OrrParam params[] = {
  { "factor", N_ ("Distress"), N_ ("Drives all four parts; 0 leaves the picture as it is"),
    ORR_DOUBLE (DistressArgs, factor, 0.5, 0, 1) },
  { "tint", N_ ("Red tint"), N_ ("How much the picture reddens; 0 is off"),
    ORR_DOUBLE (DistressArgs, tint, 1, 0, 2) },
  { "static", N_ ("Static"), N_ ("How much television noise covers the picture; 0 is off"),
    ORR_DOUBLE (DistressArgs, noise, 1, 0, 4) },
  { "vignette", N_ ("Vignette"), N_ ("How much the edges darken and redden; 0 is off"),
    ORR_DOUBLE (DistressArgs, vignette, 1, 0, 4) },
  { "wobble", N_ ("Wobble"), N_ ("How far waves bend the picture; 0 is off"),
    ORR_DOUBLE (DistressArgs, wobble, 1, 0, 2) },
  { "wobble-x", N_ ("Wobble across"), N_ ("The share of the wobble that goes sideways"),
    ORR_DOUBLE (DistressArgs, wobble_x, 1, 0, 1), .page = PAGE_DETAIL, .is_sensitive = has_wobble,
    .flags = ORR_PARAM_ZERO_IS_OFF },
  { "wobble-y", N_ ("Wobble down"), N_ ("The share of the wobble that goes up and down"),
    ORR_DOUBLE (DistressArgs, wobble_y, 1, 0, 1), .page = PAGE_DETAIL, .is_sensitive = has_wobble,
    .flags = ORR_PARAM_ZERO_IS_OFF },
  { "crisp", N_ ("Keep pixels crisp"), N_ ("Wobble by whole pixels, for pixel art"),
    ORR_BOOL (DistressArgs, crisp, false), .page = PAGE_DETAIL, .is_sensitive = has_wobble },
  { "static-lines", N_ ("Static lines"),
    N_ ("About how many specks of noise fit the layer’s height; a speck is at least a pixel"),
    ORR_INT (DistressArgs, noise_lines, 480, 1, ORR_MAX_SIZE), ORR_SLIDER (16, 1080), .page = PAGE_DETAIL,
    .is_sensitive = has_noise },
  { "time", N_ ("Time"), N_ ("The moment that a still shows, and at which a loop starts"),
    ORR_DOUBLE (DistressArgs, time, 0, 0, 86400), ORR_SLIDER (0, 2), .unit = N_ ("s"), .page = PAGE_DETAIL,
    .is_sensitive = is_time_dependent },
  ORR_SEED_PARAM (.flags = 0),
  ORR_RAMP_PARAMS (1, 0, 1),
  { nullptr },
};

/* A sinusoidal displacement along one axis, as a function of the coordinate on that axis. */
typedef struct
{
  float amplitude; /* px */
  float phase;     /* turns, at coordinate 0 */
  float frequency; /* turns per pixel */
} DistressWave;

/* The waves' phase in FRAME, 0..1 turns. The speed is rounded so that a loop holds a whole number of cycles.
 */
static double
get_wave_phase (const OrrPlan *plan, int frame)
{
  double speed = WAVE_SPEED / (2 * G_PI),
         n_cycles = MAX (1, round (speed * plan->n_frames / plan->args->fps));

  return fmod (
      ((const DistressArgs *) plan->args)->time * speed + n_cycles * orr_plan_get_phase (plan, frame), 1);
}

/* Returns the wave that displaces x. FACTOR is the argument "factor" in the frame, and PHASE is in turns. */
static DistressWave
make_horizontal_wave (const OrrPlan *plan, float factor, double phase)
{
  const DistressArgs *args = (const DistressArgs *) plan->args;

  return (DistressWave){ WOBBLE_AMPLITUDE * factor * args->wobble * args->wobble_x * plan->width, phase,
                         WAVE_FREQUENCY_X / (2 * G_PI * plan->width) };
}

/* Returns the wave that displaces y, a quarter turn ahead of the horizontal wave. */
static DistressWave
make_vertical_wave (const OrrPlan *plan, float factor, double phase)
{
  const DistressArgs *args = (const DistressArgs *) plan->args;

  return (DistressWave){ WOBBLE_AMPLITUDE * factor * args->wobble * args->wobble_y * plan->height,
                         phase + 0.25, WAVE_FREQUENCY_Y / (2 * G_PI * plan->height) };
}

static bool
prepare (OrrPlan *plan, [[maybe_unused]] const OrrContext *context, [[maybe_unused]] GError **error)
{
  plan->unchanged = orr_filter_get_max_value (plan) == 0;
  return true;
}

/* Grows RECT by the maximum displacement of any frame, plus the interpolation's margin. */
static OrrRect
get_required_for_output (const OrrPlan *plan, OrrRect rect)
{
  float max_factor = orr_filter_get_max_value (plan),
        amplitude_x = make_horizontal_wave (plan, max_factor, 0).amplitude,
        amplitude_y = make_vertical_wave (plan, max_factor, 0).amplitude;

  return amplitude_x + amplitude_y > 0 ? orr_rect_grow (rect, (int) amplitude_x + 2, (int) amplitude_y + 2)
                                       : rect;
}

/* Precomputed values for each column of a tile, or for each row. */
typedef struct
{
  gint32 source_index[FILTER_TILE_WIDTH + MAX_LANES]; /* the displaced x or y in the layer */
  float next_weight[FILTER_TILE_WIDTH + MAX_LANES];   /* the interpolation weight of source_index + 1 */
  gint32 noise_cell[FILTER_TILE_WIDTH + MAX_LANES];   /* the x or y in the grid of the static */
  float center_distance_squared[FILTER_TILE_WIDTH + MAX_LANES]; /* the layer's size is 1 */
} DistressAxisTable;
static_assert (FILTER_TILE_HEIGHT <= FILTER_TILE_WIDTH);

/* Fills TABLE for LENGTH columns or rows from START on, displaced by WAVE. LAYER_SIZE is the layer's width or
 * height, in pixels. */
static void
fill_axis_table (DistressAxisTable *table, const OrrPlan *plan, DistressWave wave, int start, int length,
                 int layer_size)
{
  const DistressArgs *args = (const DistressArgs *) plan->args;
  float noise_cell_size = MAX (1, lround ((double) plan->height / args->noise_lines));

  for (int i = 0; i < length; i += LANES)
    {
      VFloat center = v_get_pixel_centers (start + i),
             offset = wave.amplitude * v_sin (wave.phase + wave.frequency * center);
      VInt integer_offset = args->crisp ? v_round (offset) : v_floor_int (offset);

      v_store_uint (table->source_index + i, (VUint) (v_iota (start + i) + integer_offset));
      v_store (table->next_weight + i, args->crisp ? v_splat (0) : offset - v_to_float (integer_offset));
      v_store_uint (table->noise_cell + i, (VUint) v_truncate (center / noise_cell_size));
      v_store (table->center_distance_squared + i, v_square (center / (float) layer_size - 0.5f));
    }
}

/* The source row Y, displaced horizontally. It is cached because two output rows read most source rows. */
typedef struct
{
  int y;
  VRgba pixels[FILTER_TILE_WIDTH / LANES];
} DistressCachedRow;

/* Returns WIDTH pixels of SOURCE's row Y, displaced by COLUMNS. CACHE holds one even and one odd row. */
static const VRgba *
get_displaced_row (DistressCachedRow cache[2], const OrrPixels *source, const DistressAxisTable *columns,
                   int width, int y)
{
  const OrrPixels pixels = *source;
  DistressCachedRow *row = &cache[y & 1];

  for (int i = 0; row->y != y && i < width; i += LANES)
    {
      VInt x = (VInt) v_load_uint (columns->source_index + i);
      row->pixels[i / LANES] =
          rgba_blend (pixels_gather (&pixels, x, v_splat_int (y)),
                      pixels_gather (&pixels, x + 1, v_splat_int (y)), v_load (columns->next_weight + i));
    }
  row->y = y;
  return row->pixels;
}

/* A frame's tint, static and vignette. */
typedef struct
{
  OrrColor gain; /* the tint, as a factor on each channel */
  float noise_opacity, vignette;
  guint32 seed;
} DistressGrading;

static DistressGrading
get_grading (const DistressArgs *args, const OrrFilterTile *tile)
{
  float factor = tile->animated_value, tint = factor * args->tint;

  return (DistressGrading){ { 1 + tint, 1 - tint * TINT_DIMMING, 1 - tint * TINT_DIMMING },
                            factor * args->noise * STATIC_OPACITY,
                            factor * args->vignette,
                            orr_hash (orr_hash (args->parent.seed, lround (args->time * STATIC_RATE)),
                                      tile->frame) };
}

/* Applies the tint, static and vignette to COLOR. HASH gives the static's value. DISTANCE_SQUARED is from the
 * layer's center, in coordinates in which the layer's width and height are 1. */
VECTOR VRgb
apply_grading (const DistressGrading *grading, VRgb color, VUint hash, VFloat distance_squared)
{
  VFloat falloff = grading->vignette * v_sqrt (distance_squared),
         green_blue_factor = v_max_zero (1 - falloff * VIGNETTE_GREEN_BLUE);

  color = rgb_mix (rgb_multiply (color, rgb_splat (grading->gain)), rgb_gray (v_hash_unit (hash)),
                   v_splat (grading->noise_opacity));
  return rgb_multiply (
      color, (VRgb){ v_max_zero (1 - falloff * VIGNETTE_RED), green_blue_factor, green_blue_factor });
}

static void
render_tile (const OrrPlan *plan, const OrrFilterTile *input_tile)
{
  const OrrFilterTile tile = *input_tile;
  const OrrRect rect = tile.rect;
  const DistressGrading grading = get_grading ((const DistressArgs *) plan->args, input_tile);
  const double phase = get_wave_phase (plan, tile.frame);
  const DistressWave wave_x = make_horizontal_wave (plan, tile.animated_value, phase),
                     wave_y = make_vertical_wave (plan, tile.animated_value, phase);
  const bool is_displaced = wave_x.amplitude + wave_y.amplitude > 0;
  DistressAxisTable columns, rows;
  DistressCachedRow cache[2];

  cache[0].y = cache[1].y = G_MININT;
  fill_axis_table (&columns, plan, wave_x, rect.x, rect.width, plan->width);
  fill_axis_table (&rows, plan, wave_y, rect.y, rect.height, plan->height);
  for (int row = 0; row < rect.height; row++)
    {
      const VRgba *upper = is_displaced ? get_displaced_row (cache, &input_tile->source, &columns, rect.width,
                                                             rows.source_index[row])
                                        : nullptr;
      const VRgba *lower = is_displaced ? get_displaced_row (cache, &input_tile->source, &columns, rect.width,
                                                             rows.source_index[row] + 1)
                                        : nullptr;
      const VUint row_seed = v_splat_uint (orr_hash (grading.seed, rows.noise_cell[row]));

      for (int i = 0; i < rect.width; i += LANES)
        {
          VRgba pixel = is_displaced
                            ? rgba_blend (upper[i / LANES], lower[i / LANES], v_splat (rows.next_weight[row]))
                            : pixels_load (&tile.source, rect.x + i, rect.y + row, rect.width - i);

          pixel.rgb = apply_grading (
              &grading, pixel.rgb, v_hash (row_seed, (VInt) v_load_uint (columns.noise_cell + i)),
              v_load (columns.center_distance_squared + i) + rows.center_distance_squared[row]);
          pixels_store (&tile.target, rect.x + i, rect.y + row, rect.width - i, pixel);
        }
    }
}

static void
render (const OrrPlan *plan, const OrrRenderTile *tile)
{
  orr_filter_render_or_copy (plan, tile, render_tile);
}

const OrrEffect orr_distress_effect = {
  .name = "distress",
  .label = N_ ("Distress"),
  .blurb = N_ ("Redden, wobble and cover with static, as when the player is hurt"),
  .help = N_ ("Bends the picture with waves, tints it red, adds television static and darkens its edges. One "
              "factor drives all four, and each can be used alone."),
  .kind = ORR_FILTER,
  .args_size = sizeof (DistressArgs),
  .plan_size = sizeof (OrrPlan),
  .tables = { params, orr_filter_params, orr_editable_params, orr_sheet_params },
  .animated_param = "factor",
  .prepare = prepare,
  .get_required_for_output = get_required_for_output,
  .render = render,
};
