/* The interface between the render loop and the shaders that it runs. A span is LANES consecutive pixels of a
 * row. A fragment is a shader's intermediate result for one pixel, which its resolve step converts to a
 * color. A fragment plane holds one 32-bit word of each fragment in a row. */
#pragma once

#include "render/interaction.h"

typedef struct OrrShader OrrShader;
typedef struct OrrPalette OrrPalette; /* see shaders/stylized/palette.h */

/* The output in which a shader with a palette draws the frames of output 0 with OrrPalette.index_colors. */
constexpr int ORR_OUTPUT_PALETTE_INDICES = -1;

/* The maximum width of a strip: the columns whose fragments are buffered at once. */
constexpr int ORR_STRIP_WIDTH = 128;
/* Words from one plane of buffered fragments to the next: a strip, its two border pixels and vector padding.
 */
constexpr int ORR_FRAGMENT_PLANE_STRIDE = ORR_STRIP_WIDTH + 2 * MAX_LANES;

/* A batch: one span in consecutive frames that share their geometry and lighting. It is the first member of
 * each shader's working state, which persists for a tile. */
typedef struct
{
  const OrrShader *shader;
  const OrrScene *scene;
  int output; /* the index of the output image, as in OrrRenderTile (core/effect.h) */

  int x, y;                       /* the span's first pixel */
  int n_pixels;                   /* the columns left in the row, which may exceed LANES; valid in resolve */
  SurfaceInteraction interaction; /* not set for a volume */
  OrrEnvironmentRays environment_rays; /* valid in resolve, if the scene has an environment */

  /* Each of these arrays has N_FRAMES elements. */
  int n_frames;
  const OrrFrameState *frames;
  const LongitudeOffset *surface_offsets, *cloud_offsets;
  const OrrPixels *targets;

  /* Where the span reads each shell, if the interaction hits the body; nullptr unless the shell is advected.
   */
  AdvectedReads *surface_reads, *cloud_reads;

  /* For a shader with fragment planes. Each points at the span's words in plane 0 of the batch's first frame;
   * frame i's plane p is (i × n_fragment_planes + p) × ORR_FRAGMENT_PLANE_STRIDE words further on. */
  guint32 *fragments;             /* for shade to write */
  const guint32 *neighborhood[3]; /* for resolve to read: the rows above, at and below the span */
} OrrShadingBatch;

/* A shader's steps, in the order in which the render loop calls them. */
typedef struct
{
  gsize batch_size; /* of the struct that starts with OrrShadingBatch */
  /* 0 if resolve needs only the span that was just shaded. Otherwise shade writes this many words for each
   * pixel, and resolve reads their 3 × 3 neighborhoods later, for all of the tile's frames at once. */
  int n_fragment_planes;

  /* Optional. Runs once for each tile, with all of the tile's frames in BATCH. */
  void (*begin_tile) (OrrShadingBatch *batch);
  /* Optional. Computes what depends on neither the textures nor the frame. */
  void (*compute_lighting) (OrrShadingBatch *batch);
  /* Computes a fragment for each frame. */
  void (*shade) (OrrShadingBatch *batch);
  /* Converts the fragments to pixels, and stores them in the targets. */
  void (*resolve) (OrrShadingBatch *batch);
  /* Optional. Frees what the instance owns. */
  void (*clear) (OrrShader *shader);
} OrrShaderClass;

/* The first member of each shader's instance, which comes from g_malloc(). Immutable once its plan is
 * prepared. */
struct OrrShader
{
  const OrrShaderClass *klass;
  const OrrScene *scene; /* outlives the shader */
  OrrPalette *palette;   /* part of the instance, in the toon and pixel styles; otherwise nullptr */
};

static inline void
orr_shader_free (OrrShader *shader)
{
  if (shader->klass->clear)
    shader->klass->clear (shader);
  g_free (shader);
}

/* Like sample_surface(), for any TEXTURES with the width of the material's. */
VECTOR void
sample_surface_textures (const OrrShadingBatch *batch, const OrrTextureSet *textures, OrrTextureSlot slot,
                         FilteredTexel *texels)
{
  const Footprint *footprint = &batch->interaction.surface_footprint;

  if (batch->surface_reads)
    orr_sample_advected (textures, slot, footprint, batch->surface_reads, texels);
  else
    orr_sample_frames (textures, slot, footprint, batch->surface_offsets, batch->n_frames, texels);
}

/* Samples the texture SLOT where BATCH's rays hit the surface, and fills TEXELS for each of its frames. */
VECTOR void
sample_surface (const OrrShadingBatch *batch, OrrTextureSlot slot, FilteredTexel *texels)
{
  sample_surface_textures (batch, batch->scene->body.material.textures, slot, texels);
}

/* Samples the cloud texture at FOOTPRINT, which is the interaction's or that of its shadow, and fills TEXELS
 * for each of BATCH's frames. */
VECTOR void
sample_clouds (const OrrShadingBatch *batch, const Footprint *footprint, FilteredTexel *texels)
{
  const OrrTextureSet *textures = batch->scene->body.material.textures;

  if (batch->cloud_reads)
    orr_sample_advected (textures, ORR_TEXTURE_EMISSION_CLOUD, footprint, batch->cloud_reads, texels);
  else
    orr_sample_frames (textures, ORR_TEXTURE_EMISSION_CLOUD, footprint, batch->cloud_offsets, batch->n_frames,
                       texels);
}

/* The factor from the cloud map to opacity. Clouds vanish as the terraform amount falls to 0. */
VECTOR float
get_cloud_density (const OrrShadingBatch *batch)
{
  return batch->scene->body.clouds.params.density * batch->frames->body.terraform_amount;
}

/* The environment's linear radiance behind the span in the batch's frame FRAME. */
VECTOR VRgb
sample_environment (const OrrShadingBatch *batch, int frame)
{
  return orr_environment_get_radiance (batch->scene->environment, &batch->environment_rays,
                                       batch->frames[frame].camera_yaw, batch->frames[frame].sun_direction);
}

/* For resolve: clears the span in each of the batch's frames. */
VECTOR void
store_transparent (const OrrShadingBatch *batch)
{
  const OrrPixels *targets = batch->targets;

  for (int i = 0, x = batch->x, y = batch->y, n_pixels = batch->n_pixels, n_frames = batch->n_frames;
       i < n_frames; i++)
    pixels_store (&targets[i], x, y, n_pixels, (VRgba) {});
}
