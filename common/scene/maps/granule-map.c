/* Extracts a star's granules from its surface map (scene/maps/modulation-maps.h). */
#include "core/thread-pool.h"
#include "scene/maps/map-source.h"
#include "scene/maps/modulation-maps.h"
#include "world/field.h"

constexpr float GRANULE_RANGE = 3; /* the standard deviations that a field value of 1 stands for */
/* Anything smaller than this blur counts as granules; see orr_field_blur(). */
constexpr int MEAN_BLUR_PASSES = 5;
/* Restores the contrast that the other fields lose to clamping and to the filling of spots. */
constexpr float REPLACEMENT_GAIN = 1.1f;
/* The brightness, relative to the local mean, below which a texel is a spot's core, and above which it is not
 * part of a spot. */
constexpr float SPOT_CORE = 0.5f;
constexpr float SPOT_EDGE = 0.68f;
/* The cores are blurred to include their fringes, which are rigid from the given density of cores on. */
constexpr int SPOT_BLUR_PASSES = 2;
constexpr float RIGID_SPOT_DENSITY = 0.09f;

enum : int
{
  PLANE_MEAN,
  PLANE_SPOTS,
  N_SAMPLED_PLANES,
  PLANE_SCRATCH = N_SAMPLED_PLANES,
  N_PLANES
};

typedef struct
{
  const OrrTextureSet *surface;
  OrrGranuleMap *granules;
  const float *planes;
  int is_out_of_memory; /* atomic */
} GranuleBakeJob;

/* The sum of the three stored channels, 0..3. */
VECTOR VFloat
get_brightness (VUint texels)
{
  return v_to_float ((VInt) ((texels & 255) + (texels >> 8 & 255) + (texels >> 16 & 255))) * (1 / 255.f);
}

/* Fills PLANES from the mip level of SURFACE whose width is closest to theirs. */
static void
compute_planes (float *planes, const OrrTextureSet *surface)
{
  float *means = planes + PLANE_MEAN * FIELD_CELLS, *spots = planes + PLANE_SPOTS * FIELD_CELLS;
  int level = 0;

  while (level < ORR_N_MIP_LEVELS - 1 && surface->width >> level > FIELD_WIDTH * 3 / 2)
    level++;

  float scale = (float) (surface->width >> level) / FIELD_WIDTH;
  for (int y = 0; y < FIELD_HEIGHT; y++)
    {
      const guint32 *texels =
          orr_texture_set_get_row (surface, ORR_TEXTURE_ALBEDO_SPECULAR, level, (y + 0.5f) * scale);

      for (int x = 0; x < FIELD_WIDTH; x += LANES)
        v_store (spots + y * FIELD_WIDTH + x,
                 get_brightness (v_gather_uint (texels, v_truncate (v_get_pixel_centers (x) * scale))));
    }
  memcpy (means, spots, FIELD_CELLS * sizeof *means);
  orr_field_blur (means, planes + PLANE_SCRATCH * FIELD_CELLS, MEAN_BLUR_PASSES);
  for (int i = 0; i < FIELD_CELLS; i += LANES)
    v_store (spots + i,
             v_linearstep (SPOT_EDGE, SPOT_CORE, v_load (spots + i) / (v_load (means + i) + 0.01f)));
  orr_field_blur (spots, planes + PLANE_SCRATCH * FIELD_CELLS, SPOT_BLUR_PASSES);
}

/* One row of the map, as planes of the map's width. */
typedef struct
{
  float *detail;  /* the difference from the mean brightness, times the weight */
  float *weights; /* 0 in spots, and 1 elsewhere */
} GranuleRow;

static void
extract_granule_row (const GranuleBakeJob *job, int y, GranuleRow row)
{
  const guint32 *texels = orr_texture_set_get_row (job->surface, ORR_TEXTURE_ALBEDO_SPECULAR, 0, y);
  int width = job->surface->width;
  OrrFieldRow field_rows[N_SAMPLED_PLANES];

  orr_field_interpolate_rows (job->planes, N_SAMPLED_PLANES, width, y, field_rows);
  for (int x = 0; x < width; x += LANES)
    {
      VFieldTaps taps = v_field_get_taps (width, x);
      VFloat mean = v_field_sample (&field_rows[PLANE_MEAN], &taps),
             brightness = get_brightness (v_load_uint (texels + x));
      VFloat weight = v_smoothstep (SPOT_CORE, SPOT_EDGE, brightness / (mean + 0.01f))
                      * v_smoothstep (RIGID_SPOT_DENSITY, 0.2f * RIGID_SPOT_DENSITY,
                                      v_field_sample (&field_rows[PLANE_SPOTS], &taps));

      v_store (row.detail + x, (brightness - mean) * weight);
      v_store (row.weights + x, weight);
    }
}

/* Weighted sums over texels, for a quadratic regression of each channel on the brightness. */
typedef struct
{
  double powers[5];      /* of the brightness */
  double channels[3][3]; /* each channel times each power */
  double squared_detail;
} GranuleMoments;

/* Sums a few rows of the middle latitudes, in column order, which is the same for every vector width. ROW is
 * scratch. */
static GranuleMoments
sum_moments (const GranuleBakeJob *job, GranuleRow row)
{
  constexpr int n_rows = 8;
  int width = job->surface->width;
  GranuleMoments moments = {};

  for (int i = 0; i < n_rows; i++)
    {
      int y = width / 8 + i * width / (4 * n_rows);
      const guint32 *texels = orr_texture_set_get_row (job->surface, ORR_TEXTURE_ALBEDO_SPECULAR, 0, y);

      extract_granule_row (job, y, row);
      for (int x = 0; x < width; x++)
        {
          double color[3] = { (texels[x] & 255) / 255., (texels[x] >> 8 & 255) / 255.,
                              (texels[x] >> 16 & 255) / 255. };
          double term = row.weights[x];

          moments.squared_detail += row.detail[x] * row.detail[x];
          for (int power = 0; power < 5; power++, term *= color[0] + color[1] + color[2])
            {
              moments.powers[power] += term;
              for (int c = 0; power < 3 && c < 3; c++)
                moments.channels[c][power] += term * color[c];
            }
        }
    }
  return moments;
}

/* Sets the range and the slopes of GRANULES from MOMENTS. */
static void
fit_color_ramp (OrrGranuleMap *granules, const GranuleMoments *moments)
{
  constexpr double regularization = 1e-7; /* keeps the solution finite for a map of one color */
  const double *sums = moments->powers;
  double count = sums[0] + regularization, mean = sums[1] / count, mean_square = sums[2] / count;
  /* The covariance matrix of the brightness and its square. */
  double a = mean_square - mean * mean + regularization, b = sums[3] / count - mean * mean_square,
         d = sums[4] / count - mean_square * mean_square + regularization;
  double slopes[3], gradients[3];

  granules->range = GRANULE_RANGE * sqrt (moments->squared_detail / count + regularization);
  for (int c = 0; c < 3; c++)
    {
      const double *channel = moments->channels[c];
      double linear = (channel[1] - channel[0] * mean) / count,
             quadratic = (channel[2] - channel[0] * mean_square) / count;
      double scale = granules->range / (a * d - b * b);

      slopes[c] = (d * linear - b * quadratic) * scale;
      gradients[c] = 2 * (a * quadratic - b * linear) * scale;
    }
  granules->slope = (OrrColor){ slopes[0], slopes[1], slopes[2] };
  granules->slope_gradient = (OrrColor){ gradients[0], gradients[1], gradients[2] };
}

/* Returns ROW's detail from column X on, with its spots filled in from the other side of the star. X is below
 * 1.5 × WIDTH. */
VECTOR VFloat
load_spotless_detail (GranuleRow row, int x, int width)
{
  VFloat gap = 1 - v_load_wrapped (row.weights, x, width), detail = v_load_wrapped (row.detail, x, width);

  return detail + gap * v_load_wrapped (row.detail, x - width / 2, width);
}

/* Fills row Y of JOB's granules from ROW. Fields 1 and 3 come from OPPOSITE, the row at the opposite
 * latitude, whose texels are as wide. The shifts are uneven, so that a star's spin never cancels them. */
static void
store_granule_row (const GranuleBakeJob *job, int y, GranuleRow row, GranuleRow opposite)
{
  guint32 *texels = orr_texture_set_get_row (&job->granules->textures, ORR_MODULATION_SLOT, 0, y);
  int width = job->surface->width;
  float scale = 1 / job->granules->range;

  for (int x = 0; x < width; x += LANES)
    {
      VFloat gain = v_load (row.weights + x) * (scale * REPLACEMENT_GAIN);

      v_store_uint (
          texels + x,
          encode_modulation_field (v_load (row.detail + x) * scale)
              | encode_modulation_field (gain * load_spotless_detail (opposite, x + width / 8, width)) << 8
              | encode_modulation_field (gain * load_spotless_detail (row, x + width * 3 / 8, width)) << 16
              | encode_modulation_field (gain * load_spotless_detail (opposite, x + width * 15 / 32, width))
                    << 24);
    }
}

/* An orr_parallel_for() task: fills the northern band at index BAND, and its mirror image in the south, for
 * the GranuleBakeJob DATA. */
static void
bake_granule_bands (int band, gpointer data)
{
  GranuleBakeJob *job = data;
  const OrrTextureSet *textures = &job->granules->textures;
  int width = textures->width, height = width / 2, top = band * ORR_MIP_BAND_HEIGHT,
      bottom = top + ORR_MIP_BAND_HEIGHT;
  orr_autofree float *memory = orr_alloc (4 * sizeof (float) * width, nullptr);

  if (!memory)
    {
      g_atomic_int_set (&job->is_out_of_memory, true);
      return;
    }

  GranuleRow north = { memory, memory + width }, south = { memory + 2 * width, memory + 3 * width };
  for (int y = top; y < bottom; y++)
    {
      extract_granule_row (job, y, north);
      extract_granule_row (job, height - 1 - y, south);
      store_granule_row (job, y, north, south);
      store_granule_row (job, height - 1 - y, south, north);
    }
  orr_texture_set_build_mipmaps (textures, ORR_MODULATION_SLOT, top, bottom);
  orr_texture_set_build_mipmaps (textures, ORR_MODULATION_SLOT, height - bottom, height - top);
}

bool
orr_granule_map_init (OrrGranuleMap *granules, const OrrTextureSet *surface, GError **error)
{
  int width = surface->width;
  /* The planes, and then a row of scratch. */
  orr_autofree float *planes = orr_alloc (sizeof (float) * (N_PLANES * FIELD_CELLS + 2 * width), error);
  GranuleBakeJob job = { surface, granules, planes };

  if (!planes || !orr_texture_set_init (&granules->textures, width, 1U << ORR_MODULATION_SLOT, error))
    return false;
  compute_planes (planes, surface);

  float *scratch = planes + N_PLANES * FIELD_CELLS;
  GranuleMoments moments = sum_moments (&job, (GranuleRow){ scratch, scratch + width });
  fit_color_ramp (granules, &moments);
  orr_parallel_for (width / 4 / ORR_MIP_BAND_HEIGHT, bake_granule_bands, &job);
  if (job.is_out_of_memory)
    orr_set_map_memory_error (error);
  return !job.is_out_of_memory;
}
