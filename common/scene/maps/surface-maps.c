#include "scene/maps/surface-maps.h"
#include "scene/maps/texture-packer.h"

constexpr int DRAFT_WIDTH = 384; /* texels, for a fast first preview */
/* The smallest map width at which the far side of a fixed view is skipped. Narrower maps have too few texels
 * for the margin behind the limb to cover the filters. */
constexpr int MIN_ONE_SIDED_WIDTH = 1024;

OrrSurfaceMaps *
orr_surface_maps_new (const OrrMapRequest *request, const OrrMapBuildOptions *options, GError **error)
{
  OrrSurfaceMaps *previous = options->previous;
  bool has_same_inputs = previous && g_str_equal (options->cache_key, previous->cache_key);
  OrrMapRequest actual = *request;

  if (options->allows_draft)
    actual.width = MIN (request->width, DRAFT_WIDTH);
  if (has_same_inputs && previous->requested_maps == request->maps
      && previous->isolates_emission == request->isolates_emission
      && (previous->textures.width == request->width || previous->textures.width == actual.width))
    return g_atomic_rc_box_acquire (previous);

  g_auto (OrrMapSource) source = {};
  if (!orr_map_source_init (&source, &actual, has_same_inputs ? previous->world : nullptr, error))
    return nullptr;
  if (actual.width >= MIN_ONE_SIDED_WIDTH)
    source.fixed_view = options->fixed_view;

  g_autoptr (OrrSurfaceMaps) maps = g_atomic_rc_box_new (OrrSurfaceMaps);
  *maps = (OrrSurfaceMaps){
    .available = source.available,
    .world = source.world ? orr_world_ref (source.world) : nullptr,
    .cache_key = g_strdup (options->cache_key),
    .requested_maps = source.fixed_view ? 0 : request->maps,
    .isolates_emission = request->isolates_emission,
  };
  return orr_pack_textures (&source, &maps->textures, &maps->max_glow, options->cancellable, error)
             ? g_steal_pointer (&maps)
             : nullptr;
}

static void
clear_surface_maps (gpointer data)
{
  OrrSurfaceMaps *maps = data;

  orr_texture_set_clear (&maps->textures);
  g_clear_pointer (&maps->world, orr_world_unref);
  g_free (maps->cache_key);
}

void
orr_surface_maps_unref (OrrSurfaceMaps *maps)
{
  g_atomic_rc_box_release_full (maps, clear_surface_maps);
}
