/* A field is one scalar quantity of a texture set, such as a mask or a slope. This evaluates it a row at a
 * time, with a Gaussian blur over the sphere. */
#pragma once

#include "texture/texture-set.h"
#include "world/caps.h"

/* What a field reads from each texel, given its SELECTOR. */
typedef enum : int
{
  ORR_FIELD_NONE,
  ORR_FIELD_REGION_MASK, /* 1 where the low byte equals the selector */
  ORR_FIELD_BIOME_MASK,  /* 1 where the high byte equals the selector */
  ORR_FIELD_SLOPE,       /* east (selector 0) or north (1) */
  ORR_FIELD_STEP_SLOPE,  /* the east or north slope of a unit step down into lower_regions */
  ORR_FIELD_BYTE,        /* the selected byte, as 0..1 */
  ORR_FIELD_MAX_CHANNEL, /* the largest of red, green and blue */
  ORR_FIELD_NOISE, /* reads no texel: noise of about −1..1, without detail finer than the blur; cellular if it
                      has dots */
  ORR_FIELD_ZERO,  /* reads no texel, for a field that consists of its shapes */
} OrrFieldSource;

/* Draws SHAPES over ROW, which has WIDTH texels at LATITUDE, in radians. SCRATCH holds two rows. */
typedef void (*OrrDrawRowFunc) (gconstpointer shapes, float latitude, float *row, int width, float *scratch);

/* The description of a field and of its filter. It owns no memory. */
typedef struct
{
  const OrrTextureSet *textures;
  OrrFieldSource source;
  const guint32 *texels; /* in the layout of TEXTURES */
  int selector;          /* see OrrFieldSource */
  guint32 lower_regions; /* a bit for each value of the low byte, for ORR_FIELD_STEP_SLOPE */
  float sigma;           /* of the blur, in texels */
  float zonal_stretch;   /* multiplies SIGMA from east to west */
  float gain, offset;    /* see orr_blurred_field_draw_row() */
  guint32 seed;

  /* After the blur, cellular noise may break the field into dots. */
  float dot_frequency; /* cells per radius; 0 for no dots */
  float dot_contrast;
  float max_dot_input; /* the field is clamped to this first */

  OrrDrawRowFunc draw_shapes; /* optional */
  gconstpointer shapes;
} OrrBlurredField;

/* The number of rows in a band, which is one task of orr_run_in_bands(). */
constexpr int ORR_BAND_HEIGHT = 8;

/* Processes the band whose first row is TOP. SCRATCH holds four rows. */
typedef void (*OrrBandFunc) (gconstpointer data, int top, float *scratch);

/* Returns a field with an isotropic blur, a gain of 1 and no dots or shapes. BLUR_RADIUS is the standard
 * deviation, in body radii; at least half a texel is used. */
static inline OrrBlurredField
orr_blurred_field_new (const OrrTextureSet *textures, OrrFieldSource source, const guint32 *texels,
                       int selector, float blur_radius)
{
  return (OrrBlurredField) { textures,
                             source,
                             texels,
                             selector,
                             .sigma = MAX (blur_radius * textures->width / (2 * (float) G_PI), 0.5f),
                             .zonal_stretch = 1,
                             .gain = 1,
                             .max_dot_input = 1 };
}

/* Fills ROW with the field at the fractional row Y of its textures. SCRATCH holds two rows, or three for a
 * slope. */
void orr_blurred_field_evaluate_row (const OrrBlurredField *field, float y, float *row, float *scratch)
    PER_ISA (orr_blurred_field_evaluate_row);
/* Like orr_blurred_field_evaluate_row(), but then applies the field's gain and offset, and draws its shapes.
 */
void orr_blurred_field_draw_row (const OrrBlurredField *field, float y, float *row, float *scratch)
    PER_ISA (orr_blurred_field_draw_row);
/* The magnitude that the field exceeds on AREA_FRACTION of the sphere. Uses the thread pool. */
float orr_blurred_field_find_threshold (const OrrBlurredField *field, float area_fraction)
    PER_ISA (orr_blurred_field_find_threshold);

/* Calls FUNC on the thread pool for each band of a map that is WIDTH texels wide. Returns false when out of
 * memory. */
[[nodiscard]] bool orr_run_in_bands (int width, OrrBandFunc func, gconstpointer data, GError **error)
    PER_ISA (orr_run_in_bands);
