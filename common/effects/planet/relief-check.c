#include "effects/planet/relief-check.h"

/* The tolerances allow for JPEG compression and for mipmapped normals. */
constexpr float GRAY_TOLERANCE = 0.02f;
constexpr float LENGTH_TOLERANCE = 0.15f;
constexpr float MIN_GRAY_FRACTION = 0.99f;
constexpr float MIN_NORMAL_FRACTION = 0.95f;
/* Slopes average to zero around a sphere, while the hues of a colored elevation map do not. */
constexpr float MAX_MEAN_TILT = 0.12f;

/* Primes, so that the samples do not follow a periodic pattern. */
constexpr int N_SAMPLE_COLUMNS = 97;
constexpr int N_SAMPLE_ROWS = 47;

/* What an image appears to hold. */
typedef enum : int
{
  CONTENT_GRAY,
  CONTENT_NORMALS,
  CONTENT_OTHER,
} MapContent;

/* Classifies MAP from a grid of samples, ignoring transparent and non-finite pixels. */
static MapContent
classify_content (const OrrPixels *map)
{
  int n_samples = 0, n_grays = 0, n_normals = 0;
  float sum_x = 0, sum_y = 0;

  for (int row = 0; row < N_SAMPLE_ROWS; row++)
    for (int column = 0; column < N_SAMPLE_COLUMNS; column++)
      {
        VRgba pixel = pixels_load (map, (2 * column + 1) * map->rect.width / (2 * N_SAMPLE_COLUMNS),
                                   (2 * row + 1) * map->rect.height / (2 * N_SAMPLE_ROWS), 1);
        float r = pixel.rgb.r[0], g = pixel.rgb.g[0], b = pixel.rgb.b[0];
        float x = 2 * r - 1, y = 2 * g - 1, z = 2 * b - 1;

        if (!(pixel.a[0] > 0) || !isfinite (r + g + b))
          continue;
        n_samples++;
        n_grays += fabsf (r - g) <= GRAY_TOLERANCE && fabsf (b - g) <= GRAY_TOLERANCE;
        /* Some generators leave blue at its maximum and do not normalize. */
        if (z > 0 && (fabsf (sqrtf (x * x + y * y + z * z) - 1) <= LENGTH_TOLERANCE || b == 1))
          {
            n_normals++;
            sum_x += x;
            sum_y += y;
          }
      }
  if (n_grays > MIN_GRAY_FRACTION * n_samples)
    return CONTENT_GRAY;
  return n_normals > MIN_NORMAL_FRACTION * n_samples
                 && MAX (fabsf (sum_x), fabsf (sum_y)) <= MAX_MEAN_TILT * n_normals
             ? CONTENT_NORMALS
             : CONTENT_OTHER;
}

bool
orr_planet_check_relief_maps (const OrrUserMaps *maps, GError **error)
{
  if (maps->height && classify_content (&maps->height->pixels) == CONTENT_NORMALS)
    g_set_error_literal (error, ORR_ERROR, ORR_ERROR_ARGUMENT,
                         _ ("The layer given as “height-map” is a tangent-space normal map. Give it as "
                            "“normal-map” instead."));
  else if (maps->normal && classify_content (&maps->normal->pixels) == CONTENT_GRAY)
    g_set_error_literal (error, ORR_ERROR, ORR_ERROR_ARGUMENT,
                         _ ("The layer given as “normal-map” is grayscale, so it holds no normals. Give it "
                            "as “height-map” instead."));
  else
    return true;
  return false;
}
