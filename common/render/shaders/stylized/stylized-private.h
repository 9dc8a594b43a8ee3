/* The stylized shader's instance and working state, and the steps of its class. Spans and batches are defined
 * in render/shader.h, and ramps and tones in ramps.h. */
#pragma once

#include "render/shader.h"
#include "render/shaders/stylized/fragment.h"
#include "render/shaders/stylized/palette.h"
#include "render/shaders/stylized/region-tones.h"
#include "render/shaders/stylized/ring-bands.h"

constexpr float TONES_PER_RADIUS = 3; /* approximately, across a lit sphere */

typedef struct
{
  OrrShader parent;
  OrrScene scene; /* a shallow copy, scaled to fit inside the outline, that samples PREFILTERED */
  OrrTextureSet prefiltered;
  bool is_pixel_style;

  /* In pixels. */
  float radius;           /* of the surface */
  float max_radius;       /* bounds all but the rings and the pixel style's outline */
  float outline_width;    /* outside the surface; 0 for none */
  float min_feature_size; /* of the drawn detail */

  float dither;                     /* the width argument of v_get_dither_offsets() */
  float cloud_shadow_offset;        /* radii */
  float peak_glow;                  /* the glow map's maximum, in linear light */
  bool has_lines, has_tone_noise;   /* byte 2 of ORR_PREFILTERED_RELIEF_GLOW holds lines, noise or both */
  bool has_melt, has_glowing_belts; /* as in OrrMapAnalysis */
  int n_regions;
  OrrRegionTones region_tones;
  OrrRingBands ring_bands;
  OrrPalette palette;
} OrrStylizedShader;

/* The light and the shapes at a span that do not depend on the textures. Distances are in pixels, positive
 * inside. */
typedef struct
{
  VFloat dither; /* to add to a level */
  VFloat ring_shadow_distance;
  FilledShape limb; /* atmosphere and rim light over the surface's edge */
  /* From back to front. The corona is drawn over HALO, the body over SHELL, and the jets over the body. SHELL
   * is the toon outline, or the pixel style's inner line of atmosphere. */
  IndexedFragment halo;
  FilledShape far_rings, shell, near_rings;

  /* Set if the interaction is in bounds. */
  VFloat body_distance;   /* from the surface's silhouette */
  VFloat bounds_distance; /* inside the shader's max_radius */

  VFloat corona_waves[2]; /* the noise of a corona, as weights of the cosine and the sine of its phase */

  /* Set if the interaction hits the body. */
  VFloat level;               /* the light level: a fractional LitTone */
  VFloat day_distance;        /* from the terminator; positive on the day side */
  VFloat sun_east, sun_north; /* the sun's direction in the tangent plane, of about unit length */
  VFloat glint_distance;

  Footprint cloud_shadow; /* the cloud between the surface and the sun */
} CelLighting;

/* The inputs of the lighting step. */
typedef struct
{
  const OrrStylizedShader *shader;
  const OrrScene *scene;
  const OrrFrameState *frame;
  const SurfaceInteraction *interaction;
} CelContext;

/* The shader's working state. Its arrays have an element for each frame. */
typedef struct
{
  OrrShadingBatch parent;
  CelLighting lighting;
  FilteredTexel relief_texels[ORR_MAX_BATCH_FRAMES]; /* of ORR_PREFILTERED_RELIEF_GLOW */
  FilteredTexel shadow_texels[ORR_MAX_BATCH_FRAMES]; /* of the clouds that shadow the surface */

  VFloat waves[ORR_MAX_BATCH_FRAMES]; /* from orr_sample_waves(), if the glow or the surface is modulated */
  IndexedFragment body_fragments[ORR_MAX_BATCH_FRAMES]; /* the surface with its emission and clouds */
  const guint32 *frame_colors[ORR_MAX_BATCH_FRAMES];    /* the palette of each of the tile's frames */
} StylizedBatch;

static inline const OrrStylizedShader *
get_stylized_shader (const OrrShadingBatch *batch)
{
  return (const OrrStylizedShader *) batch->shader;
}

/* The tones, without a ramp, of the light level plus BIAS, up to MAX_TONE and darkened in the rings' shadow.
 */
VECTOR IndexedFragment
quantize_light_level (const StylizedBatch *self, VFloat bias, VFloat dither, VFloat max_tone)
{
  const CelLighting *lighting = &self->lighting;
  IndexedFragment tones =
      fragment_from_level (0, v_min (lighting->level + bias, max_tone), dither, TONE_NIGHT, TONE_LIGHT,
                           get_stylized_shader (&self->parent)->radius / TONES_PER_RADIUS);

  if (self->parent.scene->body.has_rings)
    fragment_shift_tone (
        &tones, lighting->ring_shadow_distance,
        v_max_int ((int) TONE_NIGHT - v_min_int (tones.index, tones.dithered_index), v_splat_int (-2)));
  return tones;
}

/* The steps of OrrShaderClass. BATCH is a StylizedBatch. */
void orr_compute_cel_lighting (OrrShadingBatch *batch) PER_ISA (orr_compute_cel_lighting);
void orr_shade_fragments (OrrShadingBatch *batch) PER_ISA (orr_shade_fragments);
void orr_resolve_fragments (OrrShadingBatch *batch) PER_ISA (orr_resolve_fragments);
