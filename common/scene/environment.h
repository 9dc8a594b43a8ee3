/* The sky behind the body: stars and nebulae or a user's map, and the sun's disc. It is seen in perspective
 * by a camera that orbits the vertical axis. As the camera's yaw grows, the sky moves to the right. */
#pragma once

#include "scene/camera.h"
#include "scene/light.h"
#include "simd/color.h"

typedef struct OrrEnvironment OrrEnvironment;

typedef struct
{
  double brightness; /* of the stars and nebulae: 1 is the default, and 0 is no environment */
  OrrBuffer *map;    /* equirectangular, in place of stars and nebulae; or nullptr */
} OrrEnvironmentParams;

/* The view rays of a vector of pixels, in the sky's texture space. They are the same in every frame. */
typedef struct
{
  int x, y;                   /* the first pixel */
  VFloat longitude;           /* turns from the view axis */
  VFloat v;                   /* the vertical texture coordinate, 0..1 from the top */
  VFloat dx_du, dy_du, dy_dv; /* the Jacobian from sky to screen, relative to its value on the view axis */
} OrrEnvironmentRays;

/* SUN_SIZE scales the sun's disc and glare: 1 is the default, and 0 hides them. Keeps no pointer to any
 * argument. Returns nullptr on failure. May use the thread pool. */
[[nodiscard]] OrrEnvironment *orr_environment_new (const OrrEnvironmentParams *params,
                                                   const OrrCamera *camera, const OrrLight *sun,
                                                   double sun_size, const OrrStyleArgs *style, guint32 seed,
                                                   GError **error) PER_ISA (orr_environment_new);
void orr_environment_free (OrrEnvironment *environment) PER_ISA (orr_environment_free);

/* Returns the rays of LANES consecutive pixels of row Y, starting at column X. */
OrrEnvironmentRays orr_environment_generate_rays (const OrrEnvironment *environment, int x, int y)
    PER_ISA (orr_environment_generate_rays);
/* Returns the sky's linear color along RAYS. CAMERA_YAW is the orbit angle in turns. The sun is drawn only if
 * SUN_DIRECTION, in view space, has a negative z. */
VRgb orr_environment_get_radiance (const OrrEnvironment *environment, const OrrEnvironmentRays *rays,
                                   float camera_yaw, OrrVec3 sun_direction)
    PER_ISA (orr_environment_get_radiance);
