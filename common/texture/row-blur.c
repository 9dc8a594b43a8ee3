#include "texture/row-blur.h"

/* Three-tap passes at doubling strides (à trous), until their variances add up to VARIANCE. */
void
orr_blur_wrapped_row (float *row, int width, float variance, float *scratch)
{
  for (int stride = 1; variance > 0 && stride <= width / 2; stride *= 2)
    {
      float side_weight = MIN (variance / (2.f * stride * stride), 0.25f);

      memcpy (scratch, row + width - stride, stride * sizeof *row);
      memcpy (scratch + stride, row, width * sizeof *row);
      memcpy (scratch + stride + width, row, stride * sizeof *row);
      for (int x = 0; x < width; x += LANES)
        v_store (row + x, v_load (scratch + x + stride) * (1 - 2 * side_weight)
                              + (v_load (scratch + x) + v_load (scratch + x + 2 * stride)) * side_weight);
      variance -= 0.5f * stride * stride;
    }
}
