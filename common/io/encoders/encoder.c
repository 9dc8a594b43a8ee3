#include "io/encoders/encoder.h"
#include "io/file-name.h"

extern const OrrEncoderClass orr_png_encoder_class;

/* The first row is the default. */
static const OrrEncoderClass *const encoder_classes[] = {
  &orr_png_encoder_class,
};

const OrrEncoderClass *
orr_find_encoder (const char *path)
{
  for (gsize i = 0; i < G_N_ELEMENTS (encoder_classes); i++)
    if (orr_path_has_extension (path, encoder_classes[i]->extension))
      return encoder_classes[i];
  return nullptr;
}

const OrrEncoderClass *
orr_get_default_encoder (void)
{
  return encoder_classes[0];
}

bool
orr_encode_still_image (const OrrEncoderClass *encoder_class, GOutputStream *stream, const OrrImageInfo *info,
                        const OrrPixels *pixels, GError **error)
{
  OrrEncoder *encoder = encoder_class->open (stream, info, error);

  if (!encoder)
    return false;

  bool is_written =
      encoder_class->write_frame (encoder, pixels, 0, error) && encoder_class->close (encoder, error);
  encoder_class->free (encoder);
  return is_written;
}
