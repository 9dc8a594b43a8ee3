/* Adapts OrrVolumeClass (scene/volumes/volume.h) to the shader steps of render/shader.h: colors for the
 * realistic style, and VToneFields for the toon and pixel styles. */
#include "render/shaders/volume.h"
#include "render/shaders/stylized/field-resolve.h"
#include "render/shaders/stylized/palette.h"

typedef struct
{
  OrrShader parent;
  OrrPalette palette; /* for the toon and pixel styles */
} VolumeShader;

/* The shader's working state. A volume's scene has no OrrVariance flags, so every batch holds all of the
 * tile's frames. */
typedef struct
{
  OrrShadingBatch parent;
  OrrDiscRotation rotations[ORR_MAX_BATCH_FRAMES];
  VRgba colors[ORR_MAX_BATCH_FRAMES]; /* for the realistic style */
  OrrFieldPalette palette;            /* for the toon and pixel styles */
} VolumeBatch;

/* The begin_tile step: stores the disc's rotation in each of the tile's frames. */
static void
compute_rotations (OrrShadingBatch *batch)
{
  for (int i = 0; i < batch->n_frames; i++)
    ((VolumeBatch *) batch)->rotations[i] = orr_disc_get_rotation (
        &batch->scene->body.volume->view, batch->frames[i].index, batch->scene->n_frames);
}

static OrrVolumeSpan
get_volume_span (const OrrShadingBatch *batch)
{
  return (OrrVolumeSpan){ batch->x, batch->y, batch->n_frames, ((const VolumeBatch *) batch)->rotations };
}

static void
shade_colors (OrrShadingBatch *batch)
{
  const OrrVolume *volume = batch->scene->body.volume;
  OrrVolumeSpan span = get_volume_span (batch);

  volume->klass->evaluate_color (volume, &span, ((VolumeBatch *) batch)->colors);
}

static void
resolve_colors (OrrShadingBatch *batch)
{
  for (int i = 0; i < batch->n_frames; i++)
    pixels_store (&batch->targets[i], batch->x, batch->y, batch->n_pixels,
                  ((VolumeBatch *) batch)->colors[i]);
}

static void
begin_stylized_tile (OrrShadingBatch *batch)
{
  compute_rotations (batch);
  ((VolumeBatch *) batch)->palette = orr_field_palette_new (batch);
}

static void
shade_fields (OrrShadingBatch *batch)
{
  const OrrVolume *volume = batch->scene->body.volume;
  OrrVolumeSpan span = get_volume_span (batch);
  VToneFields fields[ORR_MAX_BATCH_FRAMES];

  volume->klass->evaluate_fields (volume, &span, fields);
  store_tone_fields (batch, fields);
}

static void
resolve_fields (OrrShadingBatch *batch)
{
  orr_resolve_tone_fields (batch, &((const VolumeBatch *) batch)->palette);
}

static const OrrShaderClass realistic_class = {
  .batch_size = sizeof (VolumeBatch),
  .begin_tile = compute_rotations,
  .shade = shade_colors,
  .resolve = resolve_colors,
};

static const OrrShaderClass stylized_class = {
  .batch_size = sizeof (VolumeBatch),
  .n_fragment_planes = ORR_N_FIELD_PLANES,
  .begin_tile = begin_stylized_tile,
  .shade = shade_fields,
  .resolve = resolve_fields,
};

OrrShader *
orr_volume_shader_new (const OrrScene *scene)
{
  const OrrVolume *volume = scene->body.volume;
  VolumeShader *shader = g_new0 (VolumeShader, 1);

  shader->parent =
      (OrrShader){ volume->style == ORR_STYLE_REALISTIC ? &realistic_class : &stylized_class, scene };
  if (volume->style != ORR_STYLE_REALISTIC)
    {
      shader->parent.palette = &shader->palette;
      orr_palette_init_for_volume (&shader->palette, scene);
    }
  return &shader->parent;
}
