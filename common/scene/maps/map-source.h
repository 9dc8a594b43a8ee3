/* Reads a body's equirectangular maps row by row: each from the user's image if there is one, and otherwise
 * from the generated world. A plane is one channel of one row, as floats. */
#pragma once

#include "world/world.h"

/* Members of an OrrMapSet that only a user can supply. */
constexpr OrrMapSet ORR_MAP_NIGHT = ORR_MAP_BIOME << 1;
constexpr OrrMapSet ORR_MAP_NORMAL = ORR_MAP_BIOME << 2;

constexpr int ORR_N_USER_MAPS = 7;

/* Equirectangular images of any size. Each may be nullptr. */
typedef struct
{
  OrrBuffer *surface, *height, *normal, *specular, *clouds, *glow, *night;
} OrrUserMaps;

/* Which maps to produce, and from what. */
typedef struct
{
  const OrrWorldParams *world;
  OrrUserMaps user_maps;
  OrrMapSet maps;
  bool isolates_emission; /* removes the unlit background of the user's night and glow maps */
  int width;              /* of each map, in texels; a multiple of MAX_LANES. The height is half of it. */
} OrrMapRequest;

/* A view that does not change, so that the far side of the body need not be generated. */
typedef struct
{
  double longitude, pitch; /* degrees */
  double cloud_height;     /* percent of the radius */
  double max_drift;        /* degrees that zonal flow may bring into view */
} OrrFixedView;

/* One of the user's images, and the map that it supplies. */
typedef struct
{
  OrrMapSet map;
  OrrBuffer *buffer; /* or nullptr */
} OrrUserMap;

/* The origin of each map. All threads that read rows share it. */
typedef struct
{
  int width;
  OrrUserMap user_maps[ORR_N_USER_MAPS]; /* the requested ones, preprocessed; holds references */
  OrrWorld *world;                       /* nullptr if nothing is generated */
  OrrMapSet generated;                   /* the maps that are taken from WORLD */
  OrrMapSet available;                   /* the generated and the user's maps; the others read as zero */
  const OrrFixedView *fixed_view;        /* nullptr by default; set it before creating a reader */
} OrrMapSource;

/* One thread's row buffers. Every plane has MAX_LANES floats of padding at each end. */
typedef struct
{
  OrrMapRow row;
  float *night[3];
  float *slopes[2];    /* of the normal map: east and north, at a relief of 1 */
  float *resampled[4]; /* scratch: a user's row at the map's width */
  float *resample_scratch[4], *blur_scratch;
  float *memory;
} OrrMapReader;

/* Returns the OrrMapSet bits of the members of MAPS that are not nullptr. */
OrrMapSet orr_user_maps_get_set (const OrrUserMaps *maps) PER_ISA (orr_user_maps_get_set);

/* Preprocesses REQUEST's user maps, and creates a world if any map must be generated. CACHED_WORLD is
 * nullptr, or a world with the request's parameters to reuse. Clear SOURCE even on failure. */
[[nodiscard]] bool orr_map_source_init (OrrMapSource *source, const OrrMapRequest *request,
                                        OrrWorld *cached_world, GError **error) PER_ISA (orr_map_source_init);
void orr_map_source_clear (OrrMapSource *source) PER_ISA (orr_map_source_clear);

/* Allocates READER's planes for SOURCE. Returns false when out of memory. */
[[nodiscard]] bool orr_map_reader_init (OrrMapReader *reader, const OrrMapSource *source)
    PER_ISA (orr_map_reader_init);
void orr_map_reader_clear (OrrMapReader *reader) PER_ISA (orr_map_reader_clear);
/* Fills READER's planes of MAPS with row Y. Rows are blurred towards the poles, so that detail is isotropic
 * on the sphere. */
void orr_map_read_row (const OrrMapSource *source, OrrMapReader *reader, int y, OrrMapSet maps)
    PER_ISA (orr_map_read_row);

/* Sets the error for a worker thread that could not allocate its row buffers. */
void orr_set_map_memory_error (GError **error) PER_ISA (orr_set_map_memory_error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrMapSource, orr_map_source_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrMapReader, orr_map_reader_clear)
