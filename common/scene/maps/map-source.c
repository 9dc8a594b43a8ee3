#include "scene/maps/map-source.h"
#include "texture/emission-map.h"
#include "texture/height-map.h"
#include "texture/map-seam.h"
#include "texture/resample.h"
#include "texture/row-blur.h"

/* Rows are not blurred until their texels are this much taller than wide. */
constexpr float MAX_UNFILTERED_ASPECT = 1.6f;
/* The depth behind the limb, in radii, that filtering can still read. */
constexpr double LIMB_MARGIN = 0.13;
/* The largest standard deviation of the blur of heights and slopes, in turns of longitude. A uniform slope
 * across a pole is one sine wave along each row, which this blur reduces by 1 %. */
constexpr float MAX_RELIEF_BLUR = 0.025f;
constexpr float MIN_NORMAL_Z = 0.05f; /* limits the slopes of a normal map */

/* Fills LIST with each member of MAPS and its OrrMapSet bit. LIST[0] is the surface. */
static void
list_user_maps (const OrrUserMaps *maps, OrrUserMap list[ORR_N_USER_MAPS])
{
  const OrrUserMap entries[] = {
    { ORR_MAP_SURFACE, maps->surface },   { ORR_MAP_HEIGHT, maps->height }, { ORR_MAP_NORMAL, maps->normal },
    { ORR_MAP_SPECULAR, maps->specular }, { ORR_MAP_CLOUDS, maps->clouds }, { ORR_MAP_GLOW, maps->glow },
    { ORR_MAP_NIGHT, maps->night },
  };

  static_assert (G_N_ELEMENTS (entries) == ORR_N_USER_MAPS);
  memcpy (list, entries, sizeof entries);
}

OrrMapSet
orr_user_maps_get_set (const OrrUserMaps *maps)
{
  OrrUserMap list[ORR_N_USER_MAPS];
  OrrMapSet set = 0;

  list_user_maps (maps, list);
  for (int i = 0; i < ORR_N_USER_MAPS; i++)
    set |= list[i].buffer ? list[i].map : 0;
  return set;
}

/* Normalizes a height map, repairs any map's seam and, if ISOLATES_EMISSION, removes the background of a
 * night or glow map. Returns a new reference, or nullptr when out of memory. */
static OrrBuffer *
preprocess_map (OrrUserMap user_map, bool isolates_emission, GError **error)
{
  g_autoptr (OrrBuffer) normalized = user_map.map == ORR_MAP_HEIGHT
                                         ? orr_height_map_normalize (user_map.buffer, error)
                                         : orr_buffer_ref (user_map.buffer);
  g_autoptr (OrrBuffer) seamless = normalized ? orr_map_repair_seam (normalized, error) : nullptr;

  if (seamless && isolates_emission && (user_map.map & (ORR_MAP_NIGHT | ORR_MAP_GLOW)))
    return orr_emission_map_remove_background (seamless, user_map.map == ORR_MAP_NIGHT, error);
  return g_steal_pointer (&seamless);
}

bool
orr_map_source_init (OrrMapSource *source, const OrrMapRequest *request, OrrWorld *cached_world,
                     GError **error)
{
  OrrMapSet supplied = request->maps & orr_user_maps_get_set (&request->user_maps);
  OrrUserMap list[ORR_N_USER_MAPS];

  *source = (OrrMapSource){ request->width };
  list_user_maps (&request->user_maps, list);
  for (int i = 0; i < ORR_N_USER_MAPS; i++)
    if (supplied & list[i].map)
      {
        source->user_maps[i] =
            (OrrUserMap){ list[i].map, preprocess_map (list[i], request->isolates_emission, error) };
        if (!source->user_maps[i].buffer)
          return false;
      }

  /* Clouds are the only generated map that fits a user's surface. */
  const OrrBuffer *surface = source->user_maps[0].buffer;
  OrrMapSet generated =
      request->maps & ~supplied & (request->user_maps.surface ? ORR_MAP_CLOUDS : ORR_MAP_NIGHT - 1);
  if (surface && !orr_pixels_are_opaque (&surface->pixels))
    generated |= ORR_MAP_SURFACE;

  if (generated)
    {
      source->world = cached_world ? orr_world_ref (cached_world) : orr_world_new (request->world, error);
      if (!source->world)
        return false;
      source->generated = generated & source->world->maps;
    }
  source->available = source->generated | supplied;
  return true;
}

void
orr_map_source_clear (OrrMapSource *source)
{
  g_clear_pointer (&source->world, orr_world_unref);
  for (int i = 0; i < ORR_N_USER_MAPS; i++)
    g_clear_pointer (&source->user_maps[i].buffer, orr_buffer_unref);
}

/* Points PLANES at consecutive padded rows of *MEMORY, and advances it. */
static void
assign_planes (float **planes, int n_planes, int width, float **memory)
{
  for (int i = 0; i < n_planes; i++, *memory += width + 2 * MAX_LANES)
    planes[i] = *memory + MAX_LANES;
}

bool
orr_map_reader_init (OrrMapReader *reader, const OrrMapSource *source)
{
  const int n_map_planes = ORR_N_ROW_PLANES + G_N_ELEMENTS (reader->night) + G_N_ELEMENTS (reader->slopes)
                           + G_N_ELEMENTS (reader->resampled);
  int width = source->width, max_input_width = 0;

  for (const OrrUserMap *map = source->user_maps; map < source->user_maps + ORR_N_USER_MAPS; map++)
    if (map->buffer)
      max_input_width = MAX (max_input_width, orr_round_up (map->buffer->pixels.rect.width, MAX_LANES));

  gsize n_floats = (gsize) n_map_planes * (width + 2 * MAX_LANES) + (2 * width + 2 * MAX_LANES)
                   + 4 * (max_input_width + 2 * MAX_LANES);
  float *memory = reader->memory = orr_alloc (n_floats * sizeof (float), nullptr);
  if (!memory)
    return false;
  /* Hidden columns are never generated, but are still blurred and packed. */
  if (source->fixed_view)
    memset (memory, 0, n_floats * sizeof (float));
  assign_planes ((float **) &reader->row, ORR_N_ROW_PLANES, width, &memory);
  assign_planes (reader->night, 3, width, &memory);
  assign_planes (reader->slopes, 2, width, &memory);
  assign_planes (reader->resampled, 4, width, &memory);
  assign_planes (&reader->blur_scratch, 1, 2 * width, &memory);
  assign_planes (reader->resample_scratch, 4, max_input_width, &memory);
  return true;
}

void
orr_map_reader_clear (OrrMapReader *reader)
{
  g_clear_pointer (&reader->memory, orr_free);
}

/* Sets *PLANES to READER's planes for the single MAP, and returns their count. */
static int
get_map_planes (const OrrMapReader *reader, OrrMapSet map, float *const **planes)
{
  const OrrMapRow *row = &reader->row;

  *planes = map == ORR_MAP_SURFACE    ? row->surface
            : map == ORR_MAP_GLOW     ? row->glow
            : map == ORR_MAP_HEIGHT   ? &row->height
            : map == ORR_MAP_SPECULAR ? &row->specular
            : map == ORR_MAP_CLOUDS   ? &row->clouds
            : map == ORR_MAP_BIOME    ? &row->biome
            : map == ORR_MAP_NORMAL   ? reader->slopes
                                      : reader->night;
  return map & (ORR_MAP_SURFACE | ORR_MAP_GLOW | ORR_MAP_NIGHT) ? 3 : map == ORR_MAP_NORMAL ? 2 : 1;
}

/* Fills READER's slopes with row Y of the tangent-space normal MAP. Transparent pixels have a slope of 0. */
static void
read_normal_map (const OrrMapSource *source, OrrMapReader *reader, const OrrPixels *map, int y)
{
  float *const *channels = reader->resampled;
  float zero = map->depth == ORR_U8 ? 128 / 255.f : 0.5f;

  orr_resample_row (map, true, source->width, y, reader->resample_scratch, channels);
  for (int x = 0; x < source->width; x += LANES)
    {
      VFloat alpha = v_load (channels[3] + x);
      VFloat z = v_max (2 * (v_load (channels[2] + x) - zero * alpha) + (1 - alpha), v_splat (MIN_NORMAL_Z));

      for (int axis = 0; axis < 2; axis++)
        v_store (reader->slopes[axis] + x, 2 * (zero * alpha - v_load (channels[axis] + x)) / z);
    }
}

/* Fills READER's planes for USER_MAP with row Y. A scalar map is the image's luminance. A color map is
 * composited over the generated row, if there is one. */
static void
read_user_map (const OrrMapSource *source, OrrMapReader *reader, OrrUserMap user_map, int y)
{
  float *const *planes, *const *channels = reader->resampled;
  bool is_scalar = get_map_planes (reader, user_map.map, &planes) < 3;

  if (!is_scalar && !(source->generated & user_map.map))
    {
      orr_resample_row (&user_map.buffer->pixels, false, source->width, y, reader->resample_scratch,
                        (float *[]){ planes[0], planes[1], planes[2], channels[3] });
      return;
    }
  orr_resample_row (&user_map.buffer->pixels, is_scalar, source->width, y, reader->resample_scratch,
                    channels);
  for (int x = 0; x < source->width; x += LANES)
    if (is_scalar)
      v_store (planes[0] + x, rgb_luminance ((VRgb){ v_load (channels[0] + x), v_load (channels[1] + x),
                                                     v_load (channels[2] + x) }));
    else
      for (int c = 0; c < 3; c++)
        v_store (planes[c] + x,
                 v_load (channels[c] + x) + v_load (planes[c] + x) * (1 - v_load (channels[3] + x)));
}

/* Sets ROW's first_hidden and n_hidden to the columns of row Y that lie behind the limb, beyond what drift,
 * cloud shadows and filtering read. The generator may skip them. */
static void
mark_hidden_columns (const OrrFixedView *view, int width, int y, OrrMapRow *row)
{
  double latitude = orr_get_row_latitude (width, y), pitch = orr_radians (view->pitch);
  double max_depth = LIMB_MARGIN + 3 * view->cloud_height / 100;
  double cos_half_angle = (-max_depth - sin (latitude) * sin (pitch)) / (cos (latitude) * cos (pitch) + 1e-9);
  double visible_turns = acos (CLAMP (cos_half_angle, -1, 1)) / (2 * G_PI) + view->max_drift / 360;
  double first_hidden = view->longitude / 360 + 0.5 + visible_turns;

  row->first_hidden = (int) ((first_hidden - floor (first_hidden)) * width);
  row->n_hidden = (int) (MAX (1 - 2 * visible_turns, 0) * width);
}

void
orr_map_read_row (const OrrMapSource *source, OrrMapReader *reader, int y, OrrMapSet maps)
{
  float aspect = 1 / cosf (orr_get_row_latitude (source->width, y));
  float variance = (aspect * aspect - MAX_UNFILTERED_ASPECT * MAX_UNFILTERED_ASPECT) / 12;
  float relief_variance = MIN (variance, MAX_RELIEF_BLUR * MAX_RELIEF_BLUR * source->width * source->width);

  if (source->fixed_view)
    mark_hidden_columns (source->fixed_view, source->width, y, &reader->row);
  if (maps & source->generated)
    orr_world_generate_row (source->world, source->width, y, maps & source->generated, &reader->row);
  for (const OrrUserMap *map = source->user_maps; map < source->user_maps + ORR_N_USER_MAPS; map++)
    if (maps & map->map & ORR_MAP_NORMAL)
      read_normal_map (source, reader, &map->buffer->pixels, y);
    else if (maps & map->map)
      read_user_map (source, reader, *map, y);

  for (OrrMapSet map = 1; map <= ORR_MAP_NORMAL; map <<= 1)
    {
      float *const *planes;
      int n_planes = maps & map ? get_map_planes (reader, map, &planes) : 0;

      for (int i = 0; i < n_planes; i++)
        if (!(source->available & map))
          memset (planes[i], 0, source->width * sizeof (float));
        else if (map != ORR_MAP_BIOME)
          orr_blur_wrapped_row (planes[i], source->width,
                                map & (ORR_MAP_HEIGHT | ORR_MAP_NORMAL) ? relief_variance : variance,
                                reader->blur_scratch);
    }
}

void
orr_set_map_memory_error (GError **error)
{
  g_set_error_literal (error, ORR_ERROR, ORR_ERROR_MEMORY,
                       _ ("Out of memory while making the maps. Use a smaller size."));
}
