/* Replaces a generated cloud map by cartoon clouds: unions of round lobes on a flat base, and spiral storms.
 * The cloud map only decides where they are, and how many. */
#pragma once

#include "scene/body.h"

constexpr int ORR_MAX_CUMULUS_CLOUDS = 96;
constexpr int ORR_MAX_CLOUD_LOBES = 24;

/* A circle that is swept from east to west. Lengths are in units of the cloud's cap radius. */
typedef struct
{
  float east, north, radius, half_length;
} OrrCloudLobe;

typedef struct
{
  OrrSphericalCap cap;
  OrrCloudLobe lobes[ORR_MAX_CLOUD_LOBES];
  int n_lobes;
  float half_width, half_height; /* radii: the ellipse that other clouds avoid */
  float underside_height;        /* of the shaded part of a lobe, in cap radii */
} OrrCumulusCloud;

typedef struct
{
  OrrCumulusCloud clouds[ORR_MAX_CUMULUS_CLOUDS]; /* from front to back */
  int n_clouds;
  int n_spirals;          /* the first clouds */
  float min_feature_size; /* radii */
} OrrCumulusLayer;

/* Whether BODY's clouds are drawn as an OrrCumulusLayer, which already accounts for their density. */
static inline bool
orr_uses_cumulus (const OrrBody *body)
{
  return !(body->material.user_maps & ORR_MAP_CLOUDS) && !body->clouds.params.has_solid_shapes;
}

/* Whether BODY's cumulus clouds swell and shrink during the loop. That needs the byte of a night map. */
static inline bool
orr_has_growing_clouds (const OrrBody *body)
{
  return orr_uses_cumulus (body) && body->evolution.params.amount > 0 && !body->material.has_night_emission;
}

/* Places clouds where BODY's cloud map is thickest, until their area is in proportion to the map's
 * MEAN_OPACITY times the clouds' density. MIN_FEATURE_SIZE is in radii. */
void orr_cumulus_layer_init (OrrCumulusLayer *layer, const OrrBody *body, float mean_opacity,
                             float min_feature_size) PER_ISA (orr_cumulus_layer_init);

/* Adapts the clouds' ADVECTION to LAYER, whose shapes must not be sheared: the wind becomes slow and uniform,
 * and only the spirals turn. */
void orr_cumulus_layer_adapt_advection (const OrrCumulusLayer *layer, OrrAdvection *advection)
    PER_ISA (orr_cumulus_layer_adapt_advection);

/* OrrDrawRowFunc (blurred-field.h) for an OrrCumulusLayer. They draw the signed distance to the clouds, and
 * to their lit tops, encoded as prefilter.h describes. */
void orr_draw_cumulus_row (gconstpointer layer, float latitude, float *row, int width, float *scratch)
    PER_ISA (orr_draw_cumulus_row);
void orr_draw_cumulus_tops_row (gconstpointer layer, float latitude, float *row, int width, float *scratch)
    PER_ISA (orr_draw_cumulus_tops_row);
