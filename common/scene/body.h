/* A celestial body: a shape with a material, an atmosphere, clouds, rings and emitters, or else a volume
 * (scene/volumes/volume.h). "Radii" are multiples of the body's radius, and the loop is the cyclic
 * animation. */
#pragma once

#include "scene/atmosphere.h"
#include "scene/camera.h"
#include "scene/clouds.h"
#include "scene/emitters.h"
#include "scene/evolution.h"
#include "scene/light.h"
#include "scene/material.h"
#include "scene/rings.h"
#include "scene/shapes/shape.h"
#include "scene/volumes/volume.h"

/* The user's settings for a body. */
typedef struct
{
  OrrAppearance appearance;
  double longitude; /* degrees: the meridian that faces the viewer in the first frame */
  int spin;         /* whole turns in one loop */
  OrrUserMaps maps;
} OrrBodyParams;

/* A body's state that all frames share. Immutable while it is rendered. */
typedef struct
{
  OrrVolume *volume; /* if set, it is drawn instead, and all other fields are zero */

  guint32 seed;
  OrrBasis basis;   /* the body's axes in view space, before the camera's orbit */
  double longitude; /* degrees, as in OrrBodyParams */
  int spin;
  float *terraform_amounts; /* per frame: 0 is a sepia surface without clouds or glow; 1 is unchanged */
  bool is_terraforming;     /* TERRAFORM_AMOUNTS may differ between frames */
  double outer_radius;      /* radii that enclose the surface, clouds, atmosphere and jets */
  float cull_radius;        /* radii beyond which a pixel center sees only rings and the environment */

  OrrShape shape;
  OrrMaterial material;
  OrrAtmosphereParams atmosphere;
  OrrCloudLayer clouds;
  OrrRings rings;
  OrrEmitters emitters;
  OrrEvolution evolution; /* rigid, until the caller of orr_body_init() initializes it */
  bool has_scattering, has_halo_disc, has_corona; /* at most one, by the atmosphere's model */
  bool has_clouds, has_rings;
} OrrBody;

/* A solid body's state in one frame. Its basis holds the body's axes in view space. */
typedef struct
{
  OrrBasis basis;
  OrrShape shape; /* in view space */
  LongitudeOffset surface_offset, cloud_offset;
  /* The time, 0..1, of flicker and turbulence. On a spinning body it is derived from the facing longitude, so
   * that a rigid frame equals a single image rendered at that longitude. */
  float animation_phase;
  float terraform_amount;
  OrrAtmosphere atmosphere;
  OrrEmitterState emitters;
  OrrEvolutionState evolution;
} OrrBodyState;

/* The value of OrrBody.outer_radius for APPEARANCE. */
double orr_body_get_outer_radius (const OrrAppearance *appearance) PER_ISA (orr_body_get_outer_radius);

/* The distance from BODY's silhouette, in radii, within which a pixel center may see its atmosphere or jets.
 */
static inline float
orr_body_get_margin (const OrrBody *body)
{
  return body->cull_radius - 1;
}

/* Initializes a solid body, and takes ownership of the caller's reference to MAPS. Allocates N_FRAMES
 * terraform amounts and sets each to 1; the caller may change them before rendering. */
void orr_body_init (OrrBody *body, const OrrBodyParams *params, const OrrWorldParams *world,
                    OrrSurfaceMaps *maps, const OrrCamera *camera, const OrrLight *sun, int n_frames)
    PER_ISA (orr_body_init);
void orr_body_clear (OrrBody *body) PER_ISA (orr_body_clear);

/* Computes the state of the solid BODY at the index FRAME. PHASE is that frame's position in the loop, 0..1,
 * and CAMERA_YAW is the camera's orbit angle in turns. */
void orr_body_state_init (OrrBodyState *state, const OrrBody *body, int frame, double phase,
                          double camera_yaw) PER_ISA (orr_body_state_init);
