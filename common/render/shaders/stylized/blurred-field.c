#include "render/shaders/stylized/blurred-field.h"
#include "core/thread-pool.h"
#include "render/shaders/stylized/sample-grid.h"
#include "scene/maps/map-source.h"
#include "shade/worley.h"
#include "texture/row-blur.h"

/* Slopes are blurred as vectors beyond POLAR_LATITUDE, in rows where the blur's standard deviation exceeds
 * MAX_SCALAR_BLUR of longitude. Both are in radians. */
constexpr float POLAR_LATITUDE = 1;
constexpr float MAX_SCALAR_BLUR = 0.1f;
constexpr int MAX_KERNEL_TAPS = 64;
constexpr int N_HISTOGRAM_BINS = 1024;

/* The vertical pass of the blur, for one output row. */
typedef struct
{
  int n_taps;
  int row_offsets[MAX_KERNEL_TAPS]; /* the index of each row's first texel */
  float weights[MAX_KERNEL_TAPS];
} VerticalKernel;

/* Returns FIELD's unblurred values at LANES texels from INDEX on. SOURCE equals field->source, and is passed
 * as a constant so that the branches fold. */
VECTOR VFloat
load_field (const OrrBlurredField *field, OrrFieldSource source, int index)
{
  VUint texel = v_load_uint (field->texels + index);

  if (source == ORR_FIELD_REGION_MASK)
    return v_select_or_zero ((texel & 255) == (guint32) field->selector, v_splat (1));
  if (source == ORR_FIELD_BIOME_MASK)
    return v_select_or_zero (texel >> 24 == (guint32) field->selector, v_splat (1));
  if (source == ORR_FIELD_MAX_CHANNEL)
    return rgb_max_channel (rgba_from_bytes (texel).rgb);
  if (source == ORR_FIELD_BYTE)
    return v_from_byte (texel, field->selector);
  if (source == ORR_FIELD_STEP_SLOPE)
    {
      VUint next = v_load_uint (field->texels + index + (field->selector == 0 ? 1 : field->textures->stride));
      VUint lower_regions = v_splat_uint (field->lower_regions);
      VFloat difference =
          v_to_float ((VInt) (lower_regions >> (texel & 7) & 1) - (VInt) (lower_regions >> (next & 7) & 1));

      return field->selector == 0 ? difference : -difference;
    }
  /* Water is level, whatever the height map holds. */
  return v_select_or_zero (v_load_uint (field->textures->texels[ORR_TEXTURE_ALBEDO_SPECULAR] + index) >> 24
                               < 240,
                           decode_texel_slope (v_from_byte (texel, field->selector)));
}

/* Sets KERNEL to a normalized Gaussian of SIGMA texels, centered on the fractional row Y. Its value at the
 * cutoff is subtracted from each weight, since truncation would leave steps. */
static void
vertical_kernel_init (VerticalKernel *kernel, const OrrTextureSet *textures, float y, float sigma)
{
  float extent = CLAMP (2.6f * sigma, 1, 0.5f * MAX_KERNEL_TAPS - 1), sum = 0;
  float edge_weight = expf (-0.5f * extent * extent / (sigma * sigma));

  kernel->n_taps = 0;
  for (int row = ceilf (y - extent); row <= y + extent; row++)
    {
      kernel->row_offsets[kernel->n_taps] = CLAMP (row, 0, textures->width / 2 - 1) * textures->stride;
      sum += kernel->weights[kernel->n_taps++] =
          expf (-0.5f * (row - y) * (row - y) / (sigma * sigma)) - edge_weight;
    }
  for (int i = 0; i < kernel->n_taps; i++)
    kernel->weights[i] /= sum;
}

/* Fills ROW with KERNEL's weighted sum of FIELD's rows. SOURCE is as in load_field(). */
VECTOR void
blur_vertically (const OrrBlurredField *field, OrrFieldSource source, const VerticalKernel *kernel,
                 float *row)
{
  for (int x = 0; x < field->textures->width; x += 2 * LANES)
    {
      VFloat left = {}, right = {};

      for (int i = 0; i < kernel->n_taps; i++)
        {
          left += load_field (field, source, kernel->row_offsets[i] + x) * kernel->weights[i];
          right += load_field (field, source, kernel->row_offsets[i] + x + LANES) * kernel->weights[i];
        }
      v_store (row + x, left);
      v_store (row + x + LANES, right);
    }
}

/* Fills ROW with the values of ORR_FIELD_NOISE at LATITUDE, in radians. */
static void
fill_noise (const OrrBlurredField *field, float latitude, float *row)
{
  float cos_latitude = cosf (latitude), sin_latitude = sinf (latitude);
  int width = field->textures->width;
  OrrFractal fractal =
      orr_fractal_limit_octaves ((OrrFractal){ field->seed, 1.7f, 3, 0.5f },
                                 field->sigma * field->zonal_stretch * orr_get_texel_angle (width));

  for (int x = 0; x < width; x += LANES)
    {
      V3 position = v_get_row_directions (width, x, cos_latitude, sin_latitude);

      position.y *= field->zonal_stretch;
      v_store (
          row + x,
          field->dot_frequency > 0
              ? v_clamp (
                    4
                        * (v_sample_worley (v3_scale_uniform (position, field->dot_frequency), field->seed).f1
                           - 0.52f),
                    -1, 1)
              : v_sample_fractal (&fractal, position));
    }
}

/* Clamps ROW to FIELD's max_dot_input, and multiplies it by a gain that peaks at each Worley feature point.
 * LATITUDE is in radians. */
static void
modulate_with_dots (const OrrBlurredField *field, float latitude, float *row)
{
  float cos_latitude = cosf (latitude), sin_latitude = sinf (latitude);
  int width = field->textures->width;

  for (int x = 0; x < width; x += LANES)
    {
      V3 position = v3_scale_uniform (v_get_row_directions (width, x, cos_latitude, sin_latitude),
                                      field->dot_frequency);

      v_store (
          row + x,
          v_min (v_load (row + x), v_splat (field->max_dot_input))
              * v_max_zero (
                  1 + field->dot_contrast * (0.25f - v_square (v_sample_worley (position, field->seed).f1))));
    }
}

/* East and north rotate around a pole, so blurring either component there would cancel a uniform slope. This
 * blurs the slope in the polar plane's fixed axes. ROW holds FIELD's component, already blurred by KERNEL,
 * and is blurred in place by VARIANCE, in squared texels. SCRATCH holds three rows. */
static void
blur_polar_slope (const OrrBlurredField *field, const VerticalKernel *kernel, float latitude, float variance,
                  float *row, float *scratch)
{
  int width = field->textures->width;
  float handedness = (latitude > 0) == (field->selector == 0) ? 1 : -1;
  float *other = scratch + 2 * width;
  OrrBlurredField other_field = *field;

  other_field.selector = 1 - field->selector;
  blur_vertically (&other_field, ORR_FIELD_SLOPE, kernel, other);
  for (int x = 0; x < width; x += LANES)
    {
      VFloat longitude = v_get_pixel_centers (x) * (handedness / width), cosine = v_cos (longitude),
             sine = v_sin (longitude);
      VFloat first = v_load (row + x), second = v_load (other + x);

      v_store (row + x, first * cosine - second * sine);
      v_store (other + x, first * sine + second * cosine);
    }
  orr_blur_wrapped_row (row, width, variance, scratch);
  orr_blur_wrapped_row (other, width, variance, scratch);
  for (int x = 0; x < width; x += LANES)
    {
      VFloat longitude = v_get_pixel_centers (x) * (handedness / width);

      v_store (row + x, v_load (row + x) * v_cos (longitude) + v_load (other + x) * v_sin (longitude));
    }
}

/* Returns the latitude, in radians, of the fractional row Y of a map that is WIDTH texels wide. */
static float
get_fractional_row_latitude (int width, float y)
{
  return (float) G_PI * (0.5f - (y + 0.5f) * 2 / width);
}

void
orr_blurred_field_evaluate_row (const OrrBlurredField *field, float y, float *row, float *scratch)
{
  int width = field->textures->width;
  float latitude = get_fractional_row_latitude (width, y);
  float zonal_sigma = field->sigma * field->zonal_stretch / MAX (cosf (latitude), 1e-3f);
  VerticalKernel kernel;

  if (field->source == ORR_FIELD_NOISE)
    {
      fill_noise (field, latitude, row);
      return;
    }
  vertical_kernel_init (&kernel, field->textures, y, field->sigma);
  if (field->source == ORR_FIELD_REGION_MASK)
    blur_vertically (field, ORR_FIELD_REGION_MASK, &kernel, row);
  else if (field->source == ORR_FIELD_BIOME_MASK)
    blur_vertically (field, ORR_FIELD_BIOME_MASK, &kernel, row);
  else if (field->source == ORR_FIELD_SLOPE)
    blur_vertically (field, ORR_FIELD_SLOPE, &kernel, row);
  else if (field->source == ORR_FIELD_STEP_SLOPE)
    blur_vertically (field, ORR_FIELD_STEP_SLOPE, &kernel, row);
  else if (field->source == ORR_FIELD_BYTE)
    blur_vertically (field, ORR_FIELD_BYTE, &kernel, row);
  else
    blur_vertically (field, ORR_FIELD_MAX_CHANNEL, &kernel, row);
  if (field->source == ORR_FIELD_SLOPE && fabsf (latitude) > POLAR_LATITUDE
      && zonal_sigma * 2 * G_PI > MAX_SCALAR_BLUR * width)
    blur_polar_slope (field, &kernel, latitude, zonal_sigma * zonal_sigma, row, scratch);
  else
    orr_blur_wrapped_row (row, width, zonal_sigma * zonal_sigma, scratch);
  if (field->dot_frequency > 0)
    modulate_with_dots (field, latitude, row);
}

void
orr_blurred_field_draw_row (const OrrBlurredField *field, float y, float *row, float *scratch)
{
  int width = field->textures->width;

  if (field->source == ORR_FIELD_ZERO)
    memset (row, 0, width * sizeof *row);
  else
    orr_blurred_field_evaluate_row (field, y, row, scratch);
  for (int x = 0; x < width; x += LANES)
    v_store (row + x, v_load (row + x) * field->gain + field->offset);
  if (field->draw_shapes)
    field->draw_shapes (field->shapes, get_fractional_row_latitude (width, y), row, width, scratch);
}

/* The histogram bins of a field's magnitude, on the odd rows of the sample grid. */
typedef struct
{
  const OrrBlurredField *field;
  guint16 bins[ORR_N_SAMPLE_ROWS / 2][ORR_MAX_SAMPLES_PER_ROW];
} MagnitudeSamples;

/* An orr_parallel_for() task: fills bins[INDEX] of DATA, a MagnitudeSamples. */
static void
sample_magnitudes (int index, gpointer data)
{
  MagnitudeSamples *samples = data;
  int width = samples->field->textures->width, sample_row = 2 * index + 1;
  int y = (2 * sample_row + 1) * width / (4 * ORR_N_SAMPLE_ROWS);
  g_autofree float *row = g_malloc0 (4 * width * sizeof *row + ORR_ALLOC_PADDING);

  orr_blurred_field_evaluate_row (samples->field, y, row, row + width);
  for (int x = 0, n_columns = orr_get_row_sample_count (sample_row); x < n_columns; x++)
    samples->bins[index][x] =
        MIN (fabsf (row[x * width / n_columns]) * N_HISTOGRAM_BINS, N_HISTOGRAM_BINS - 1);
}

float
orr_blurred_field_find_threshold (const OrrBlurredField *field, float area_fraction)
{
  int histogram[N_HISTOGRAM_BINS] = {}, n_samples = 0, bin = N_HISTOGRAM_BINS - 1;
  MagnitudeSamples samples = { field };

  orr_parallel_for (ORR_N_SAMPLE_ROWS / 2, sample_magnitudes, &samples);
  for (int i = 0; i < ORR_N_SAMPLE_ROWS / 2; i++)
    for (int x = 0, n_columns = orr_get_row_sample_count (2 * i + 1); x < n_columns; x++, n_samples++)
      histogram[samples.bins[i][x]]++;
  for (int n_above = histogram[bin]; bin > 0 && n_above < area_fraction * n_samples;)
    n_above += histogram[--bin];
  return (bin + 0.5f) / N_HISTOGRAM_BINS;
}

/* The state that the tasks of orr_run_in_bands() share. */
typedef struct
{
  int width;
  OrrBandFunc func;
  gconstpointer data;
  int is_out_of_memory; /* atomic */
} BandJob;

static void
run_band (int band, gpointer data)
{
  BandJob *job = data;
  orr_autofree float *scratch = orr_alloc (4 * sizeof *scratch * job->width, nullptr);

  if (scratch)
    job->func (job->data, band * ORR_BAND_HEIGHT, scratch);
  else
    g_atomic_int_set (&job->is_out_of_memory, true);
}

bool
orr_run_in_bands (int width, OrrBandFunc func, gconstpointer data, GError **error)
{
  BandJob job = { width, func, data };

  orr_parallel_for (width / 2 / ORR_BAND_HEIGHT, run_band, &job);
  if (job.is_out_of_memory)
    orr_set_map_memory_error (error);
  return !job.is_out_of_memory;
}
