/* Everything that the renderer draws, and its state in each frame of the loop. */
#pragma once

#include "scene/body.h"
#include "scene/environment.h"

/* The plain values that describe a scene. An effect binds its parameters to these fields. */
typedef struct
{
  OrrCameraParams camera;
  OrrLightParams sun;
  OrrEnvironmentParams environment;
  OrrBodyParams body;
} OrrSceneParams;

/* The camera, the light, the sky and the body. Immutable once built, so any thread may render it. */
typedef struct
{
  OrrCamera camera;
  OrrLight sun;
  OrrEnvironment *environment; /* nullptr for a transparent background */
  OrrBody body;
  OrrStyleArgs style; /* borrows the palette */
  int n_frames;
} OrrScene;

/* The part of a scene that depends on the frame. */
typedef struct
{
  int index;             /* of the frame, from 0 */
  float camera_yaw;      /* the orbit angle around the vertical axis, in turns */
  OrrVec3 sun_direction; /* a view-space unit vector towards the sun */
  OrrBodyState body;     /* not set for a volume */
} OrrFrameState;

/* What differs between frames, apart from longitude offsets and emitters. The rest is computed once for a
 * batch of frames. */
typedef enum : unsigned
{
  ORR_GEOMETRY_VARIES = 1 << 0, /* intersections and footprints */
  ORR_LIGHTING_VARIES = 1 << 1,
} OrrVariance;

void orr_scene_clear (OrrScene *scene) PER_ISA (orr_scene_clear);
/* Returns the flags of what changes between SCENE's frames; 0 for a volume. */
OrrVariance orr_scene_get_variance (const OrrScene *scene) PER_ISA (orr_scene_get_variance);

void orr_frame_state_init (OrrFrameState *state, const OrrScene *scene, int frame)
    PER_ISA (orr_frame_state_init);
