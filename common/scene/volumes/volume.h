/* A luminous, translucent body without maps, such as an accretion disc or a comet. */
#pragma once

#include "scene/camera.h"
#include "scene/volumes/disc-view.h"
#include "shade/cel-shading.h"
#include "world/appearance.h"
#include "world/world-params.h"

typedef struct OrrVolume OrrVolume;

/* What a volume is built from. It keeps none of the pointers. */
typedef struct
{
  const OrrWorldParams *world;
  const OrrAppearance *appearance;
  const OrrCameraParams *camera; /* its diameter encloses all that is drawn */
  const OrrStyleArgs *style;
  double longitude; /* degrees */
  int spin;         /* whole turns in one loop */
} OrrVolumeParams;

/* Continuous per-pixel values that the toon and pixel styles quantize to flat colors. A tone is an entry of
 * OrrVolume.tones. */
typedef struct
{
  VFloat level;               /* a fractional tone index */
  VFloat silhouette_distance; /* approximate pixels inside the silhouette */
  VFloat accent;              /* positive where the accent color covers the tones */
  VFloat
      highlight_distance; /* pixels inside thin lines and dots of the lightest tone, which cover all else */
} VToneFields;

/* LANES consecutive pixels of one row, in consecutive frames. */
typedef struct
{
  int x, y; /* the first pixel, which may lie one outside the frame */
  int n_frames;
  const OrrDiscRotation *rotations; /* one for each frame */
} OrrVolumeSpan;

/* The virtual functions of a volume. */
typedef struct
{
  gsize instance_size;
  /* Fills a zeroed instance, for the style in PARAMS. */
  bool (*init) (OrrVolume *volume, const OrrVolumeParams *params, GError **error);
  /* Frees what init made, even if that failed. */
  void (*clear) (OrrVolume *volume);
  /* For the realistic style: fills COLORS, sRGB-encoded with straight alpha, for each of SPAN's frames. */
  void (*evaluate_color) (const OrrVolume *volume, const OrrVolumeSpan *span, VRgba *colors);
  /* For the toon and pixel styles: fills FIELDS for each of SPAN's frames. */
  void (*evaluate_fields) (const OrrVolume *volume, const OrrVolumeSpan *span, VToneFields *fields);
} OrrVolumeClass;

/* The first member of each class's instance. Immutable once created. */
struct OrrVolume
{
  const OrrVolumeClass *klass;
  OrrStyle style;
  OrrDiscView view;
  OrrToneRamp tones; /* from the faintest emission to the brightest */
  OrrColor accent_color;
};

extern const OrrVolumeClass orr_black_hole_volume_class PER_ISA (orr_black_hole_volume_class);
extern const OrrVolumeClass orr_comet_volume_class PER_ISA (orr_comet_volume_class);
extern const OrrVolumeClass orr_galaxy_volume_class PER_ISA (orr_galaxy_volume_class);

/* Creates a volume of the class that params->appearance->volume selects, which must not be ORR_VOLUME_NONE.
 * Returns nullptr on failure. May use the thread pool. */
[[nodiscard]] OrrVolume *orr_volume_new (const OrrVolumeParams *params, GError **error)
    PER_ISA (orr_volume_new);
void orr_volume_free (OrrVolume *volume) PER_ISA (orr_volume_free);

/* Returns the disc's position and orientation in the frame, for a class's init. The sine of the pitch is
 * raised to at least MIN_SIN_PITCH, since an edge-on disc is invisible. */
OrrDiscView orr_volume_create_view (const OrrVolumeParams *params, float min_sin_pitch)
    PER_ISA (orr_volume_create_view);
