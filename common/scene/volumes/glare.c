#include "scene/volumes/glare.h"

constexpr int SOURCE_GRID_SIZE = 48; /* a multiple of MAX_LANES */
constexpr int TEXTURE_SIZE = 64;
constexpr float KERNEL_RADIUS = 0.13f; /* where the point spread function has a quarter of its peak */
constexpr float MIN_INTENSITY = 0.02f; /* fainter sources are omitted, for speed */

/* The source's samples on a grid over −1..1. */
typedef struct
{
  float intensities[SOURCE_GRID_SIZE][SOURCE_GRID_SIZE];
} GlareSource;

static float
get_grid_coordinate (int index)
{
  return (index + 0.5f) * (2.f / SOURCE_GRID_SIZE) - 1;
}

/* An OrrTexelFunc that convolves the GlareSource DATA with a Moffat function of unit integral. */
static VUint
convolve_source (gconstpointer data, VFloat u, VFloat v)
{
  const GlareSource *source = data;
  constexpr float squared_radius = KERNEL_RADIUS * KERNEL_RADIUS;
  constexpr float cell_area = 4.f / (SOURCE_GRID_SIZE * SOURCE_GRID_SIZE);
  VFloat x = 2 * u - 1, y = 2 * v - 1, sum = {};

  for (int row = 0; row < SOURCE_GRID_SIZE; row++)
    for (int column = 0; column < SOURCE_GRID_SIZE; column++)
      if (source->intensities[row][column] > MIN_INTENSITY)
        sum += source->intensities[row][column]
               / v_square (squared_radius + v_square (x - get_grid_coordinate (column))
                           + v_square (y - get_grid_coordinate (row)));
  return texture_2d_pack_rg16 (sum * (squared_radius * cell_area / (float) G_PI), v_splat (0));
}

bool
orr_glare_bake (OrrTexture2D *glare, OrrIntensityFunc intensity_func, gconstpointer data, GError **error)
{
  GlareSource source;

  for (int row = 0; row < SOURCE_GRID_SIZE; row++)
    for (int column = 0; column < SOURCE_GRID_SIZE; column += LANES)
      v_store (
          &source.intensities[row][column],
          intensity_func (data, (VDiscCoords){ v_get_pixel_centers (column) * (2.f / SOURCE_GRID_SIZE) - 1,
                                               v_splat (get_grid_coordinate (row)) }));
  return orr_texture_2d_init (glare, TEXTURE_SIZE, TEXTURE_SIZE, convolve_source, &source, error);
}
