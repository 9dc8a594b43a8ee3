/* Quantizes a volume's VToneFields (scene/volumes/volume.h) to the flat colors of the toon or pixel style.
 * Each pixel reads its four neighbors, for the gradients that antialiasing needs, for the outline, and to
 * remove isolated pixels. */
#pragma once

#include "render/shader.h"

/* The fragment planes (render/shader.h) that hold the members of VToneFields. */
typedef enum : int
{
  ORR_PLANE_LEVEL,
  ORR_PLANE_SILHOUETTE,
  ORR_PLANE_ACCENT,
  ORR_PLANE_HIGHLIGHT,
  ORR_N_FIELD_PLANES,
} OrrFieldPlane;

/* The sRGB-encoded colors that the fields select, and how they are drawn. */
typedef struct
{
  OrrStyle style;
  float dither;
  float outline_width; /* px; 0 for none */
  OrrToneRamp tones;
  OrrColor accent_color, outline_color;
} OrrFieldPalette;

/* Returns the palette with which BATCH draws. Its shader's OrrPalette is from orr_palette_init_for_volume().
 */
OrrFieldPalette orr_field_palette_new (const OrrShadingBatch *batch) PER_ISA (orr_field_palette_new);

/* A shader's resolve step, for fragments from store_tone_fields(). */
void orr_resolve_tone_fields (const OrrShadingBatch *batch, const OrrFieldPalette *palette)
    PER_ISA (orr_resolve_tone_fields);

/* Writes FIELDS, which has an element for each of BATCH's frames, to BATCH's fragment planes. For a shader's
 * shade step. */
VECTOR void
store_tone_fields (const OrrShadingBatch *batch, const VToneFields *fields)
{
  float *planes = (float *) batch->fragments;

  for (int i = 0; i < batch->n_frames; i++, planes += ORR_N_FIELD_PLANES * ORR_FRAGMENT_PLANE_STRIDE)
    {
      v_store (planes + ORR_PLANE_LEVEL * ORR_FRAGMENT_PLANE_STRIDE, fields[i].level);
      v_store (planes + ORR_PLANE_SILHOUETTE * ORR_FRAGMENT_PLANE_STRIDE, fields[i].silhouette_distance);
      v_store (planes + ORR_PLANE_ACCENT * ORR_FRAGMENT_PLANE_STRIDE, fields[i].accent);
      v_store (planes + ORR_PLANE_HIGHLIGHT * ORR_FRAGMENT_PLANE_STRIDE, fields[i].highlight_distance);
    }
}
