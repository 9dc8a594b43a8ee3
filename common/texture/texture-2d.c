#include "texture/texture-2d.h"
#include "core/thread-pool.h"

constexpr int MAX_TAPS = 32; /* source pixels that average_pixels() reads per texel and axis */

/* The data of the bake_row() tasks. */
typedef struct
{
  const OrrTexture2D *texture;
  OrrTexelFunc texel_func;
  gconstpointer data;
} TextureBakeJob;

/* An OrrTask: computes row Y for the TextureBakeJob DATA. Each texel is stored twice: as the upper word of a
 * pair in row Y, and as the lower word of a pair in the previous row, which wraps. */
static void
bake_row (int y, gpointer data)
{
  const TextureBakeJob *job = data;
  const OrrTexture2D *texture = job->texture;
  int width = texture->width;
  guint32 *row = texture->words + (gsize) y * orr_texture_2d_get_stride (texture);
  guint32 *previous_row =
      texture->words
      + (gsize) ((y + texture->height - 1) % texture->height) * orr_texture_2d_get_stride (texture) + 1;

  for (int x = 0; x < width; x += LANES)
    {
      VUint texels = job->texel_func (job->data, v_get_pixel_centers (x) / (float) width,
                                      v_splat ((y + 0.5f) / texture->height));

      for (int lane = 0; lane < MIN (LANES, width - x); lane++)
        row[2 * (x + lane)] = previous_row[2 * (x + lane)] = texels[lane];
    }
  row[2 * width] = previous_row[2 * width] = row[0];
}

bool
orr_texture_2d_init (OrrTexture2D *texture, int width, int height, OrrTexelFunc texel_func,
                     gconstpointer data, GError **error)
{
  *texture = (OrrTexture2D){ width, height };
  texture->words = orr_alloc (sizeof (guint32) * orr_texture_2d_get_stride (texture) * height, error);
  if (texture->words)
    orr_parallel_for (height, bake_row, &(TextureBakeJob){ texture, texel_func, data });
  return texture->words != nullptr;
}

/* The data of average_pixels(). */
typedef struct
{
  const OrrPixels *pixels;
  float scale_x, scale_y; /* source pixels per texel */
} TextureDownsampler;

/* An OrrTexelFunc that box-filters the source, over black, in linear RGB. */
static VUint
average_pixels (gconstpointer data, VFloat u, VFloat v)
{
  const TextureDownsampler *downsampler = data;
  const OrrPixels *pixels = downsampler->pixels;
  int n_columns = MIN (ceilf (downsampler->scale_x), MAX_TAPS),
      n_rows = MIN (ceilf (downsampler->scale_y), MAX_TAPS);
  VRgb sum = {};

  for (int j = 0; j < n_rows; j++)
    for (int i = 0; i < n_columns; i++)
      {
        VFloat x = u * (float) pixels->rect.width + ((i + 0.5f) / n_columns - 0.5f) * downsampler->scale_x;
        VFloat y = v * (float) pixels->rect.height + ((j + 0.5f) / n_rows - 0.5f) * downsampler->scale_y;
        VRgba pixel = pixels_gather (pixels, v_truncate (x), v_truncate (y));

        sum = rgb_add (sum, rgb_scale (rgb_decode (rgb_saturate (pixel.rgb), ORR_U8), v_saturate (pixel.a)));
      }
  return rgba_to_bytes (
      (VRgba){ rgb_encode (rgb_scale (sum, v_splat (1.f / n_columns / n_rows)), ORR_U8), v_splat (1) });
}

bool
orr_texture_2d_init_from_buffer (OrrTexture2D *texture, const OrrBuffer *buffer, int width, int height,
                                 GError **error)
{
  OrrRect rect = buffer->pixels.rect;

  width = CLAMP (width, 1, rect.width);
  height = CLAMP (height, 1, rect.height);
  return orr_texture_2d_init (
      texture, width, height, average_pixels,
      &(TextureDownsampler){ &buffer->pixels, (float) rect.width / width, (float) rect.height / height },
      error);
}

OrrColor
orr_texture_2d_get_mean (const OrrTexture2D *texture)
{
  double sums[3] = {}, max_sum = 255.0 * texture->width * texture->height;

  for (int y = 0; y < texture->height; y++)
    for (int x = 0; x < texture->width; x++)
      for (int channel = 0; channel < 3; channel++)
        sums[channel] += texture->words[y * orr_texture_2d_get_stride (texture) + 2 * x] >> 8 * channel & 255;
  return (OrrColor){ sums[0] / max_sum, sums[1] / max_sum, sums[2] / max_sum, 1 };
}
