/* The sun: a directional light, together with the ambient light of the night side. */
#pragma once

#include "simd/geometry.h"

typedef struct
{
  double strength;           /* blends from unlit albedo at 0 to full lighting at 1 */
  double azimuth, elevation; /* degrees; 0, 0 is behind the viewer, and a positive azimuth is to the right */
  int spin;                  /* whole turns around the vertical axis in one loop */
  double ambient;            /* the square root of the night side's irradiance */
  OrrColor color;            /* sRGB-encoded */
} OrrLightParams;

typedef struct
{
  OrrLightParams params;
  OrrColor irradiance; /* linear */
} OrrLight;

static inline OrrLight
orr_light_new (const OrrLightParams *params)
{
  return (OrrLight) { *params, orr_color_to_linear (params->color) };
}

/* The unit vector towards the light, in view space. PHASE is the position in the animation loop, 0..1, and
 * CAMERA_YAW is the camera's orbit angle in turns. */
static inline OrrVec3
orr_light_get_direction (const OrrLight *light, double phase, double camera_yaw)
{
  return orr_vec3_from_lon_lat (light->params.azimuth + 360 * (light->params.spin * phase - camera_yaw),
                                light->params.elevation);
}
