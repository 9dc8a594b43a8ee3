#include "texture/pixel-sampler.h"

OrrStretchSampler
orr_stretch_sampler_new (const OrrBuffer *buffer, int width, int height, bool is_data)
{
  if (!buffer)
    return (OrrStretchSampler){ nullptr };
  return (OrrStretchSampler){ &buffer->pixels, (float) buffer->pixels.rect.width / width,
                              (float) buffer->pixels.rect.height / height, is_data };
}

VRgba
stretch_sample (const OrrStretchSampler *stretch, VFloat x, VFloat y)
{
  return sample_bilinear_generic (stretch->pixels, x * stretch->scale_x, y * stretch->scale_y, ORR_CLAMP,
                                  stretch->is_data);
}
