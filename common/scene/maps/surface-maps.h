/* A body's maps, packed into a texture set. A preview reuses them while their inputs do not change. */
#pragma once

#include "scene/maps/map-source.h"
#include "texture/texture-set.h"

/* The packed textures, and the inputs that they were built from. Immutable and reference-counted. */
typedef struct
{
  OrrTextureSet textures;
  OrrMapSet available; /* the maps that the textures hold */
  float max_glow;      /* linear: an upper bound of any sample of the glow map */
  OrrWorld *world;     /* nullptr if nothing was generated */

  /* What a later request must match to reuse these maps. */
  char *cache_key;
  OrrMapSet requested_maps; /* 0 if the far side is missing */
  bool isolates_emission;
} OrrSurfaceMaps;

/* What may be reused or omitted in building the maps. */
typedef struct
{
  const char *cache_key;          /* equal for equal world parameters and user maps */
  OrrSurfaceMaps *previous;       /* earlier maps, reused (or only their world) if they match; or nullptr */
  const OrrFixedView *fixed_view; /* allows omitting the far side; or nullptr */
  bool allows_draft;              /* a low resolution is enough, unless PREVIOUS has the full one */
  GCancellable *cancellable;      /* or nullptr */
} OrrMapBuildOptions;

/* Builds the maps of REQUEST on the thread pool, or returns a new reference to options->previous if that
 * matches. Returns nullptr on failure or cancellation. */
[[nodiscard]] OrrSurfaceMaps *orr_surface_maps_new (const OrrMapRequest *request,
                                                    const OrrMapBuildOptions *options, GError **error)
    PER_ISA (orr_surface_maps_new);
void orr_surface_maps_unref (OrrSurfaceMaps *maps) PER_ISA (orr_surface_maps_unref);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrSurfaceMaps, orr_surface_maps_unref)
