/* The automatic color of each palette index (ramps.h), after quantization to a few colors or the fit to the
 * user's palette, and the named ramps (core/ramp-set.h) that the indices belong to. */
#pragma once

#include "core/ramp-set.h"
#include "render/shader.h"
#include "render/shaders/stylized/ramps.h"

/* If a body's terraform amount varies, the loop is divided into at most this many steps: ranges of frames
 * with their own colors. */
constexpr int ORR_MAX_PALETTE_STEPS = 64;

/* A volume's tones take the indices of the regions, and its accent color that of the glow. */
constexpr int ORR_VOLUME_TONES_INDEX = PALETTE_INDEX (RAMP_FIRST_REGION, 0);
constexpr int ORR_VOLUME_ACCENT_INDEX = PALETTE_INDEX (RAMP_EMISSION, 0);

struct OrrPalette
{
  guint32 colors[ORR_MAX_PALETTE_STEPS][PALETTE_SIZE]; /* RGBA bytes, with straight alpha */
  int n_steps;
  /* For ORR_OUTPUT_PALETTE_INDICES: opaque colors whose red is their index. Green and blue are a hash of it,
   * so that a blend of two is none of them. */
  guint32 index_colors[PALETTE_SIZE];

  OrrRampSet ramps; /* each has the tones that can be drawn; orr_shader_apply_ramps() sets their colors */
  /* By material and number: the palette index of each tone of that ramp. */
  guint8 indices[ORR_N_RAMP_MATERIALS][ORR_MAX_RAMP_NUMBER + 1][ORR_MAX_RAMP_TONES];
};

/* Computes the colors of every step in the zeroed PALETTE. They are those of the style's palette if it has
 * one. Otherwise, in the pixel style, all steps together use at most MAX_COLORS. */
void orr_palette_init (OrrPalette *palette, const OrrScene *scene, const OrrMapAnalysis *analysis,
                       int max_colors) PER_ISA (orr_palette_init);
/* Like orr_palette_init(), for a SCENE whose body is a volume. */
void orr_palette_init_for_volume (OrrPalette *palette, const OrrScene *scene)
    PER_ISA (orr_palette_init_for_volume);

/* Returns the palette index of each tone of RAMP, which has the name of one of PALETTE's ramps. */
static inline const guint8 *
orr_palette_get_indices (const OrrPalette *palette, const OrrNamedRamp *ramp)
{
  return palette->indices[ramp->material][ramp->number];
}

/* Returns the PALETTE_SIZE colors with which BATCH draws its frame FRAME. */
static inline const guint32 *
orr_get_frame_colors (const OrrShadingBatch *batch, int frame)
{
  const OrrPalette *palette = batch->shader->palette;

  return batch->output == ORR_OUTPUT_PALETTE_INDICES
             ? palette->index_colors
             : palette->colors[batch->frames[frame].index * palette->n_steps / batch->scene->n_frames];
}
