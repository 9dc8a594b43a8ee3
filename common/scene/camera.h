/* An orthographic camera that is centered on the body and looks along −z of view space. View-space lengths
 * are in radii of the body. */
#pragma once

#include "simd/math.h"

typedef struct
{
  int width, height;    /* of the frame, in pixels */
  double diameter;      /* of the body, in pixels */
  double field_of_view; /* degrees across the longer side; only the environment is seen in perspective */
  bool orbits;          /* it circles the vertical axis once in each loop */
} OrrCameraParams;

typedef struct
{
  OrrCameraParams params;
  float pixel_size;    /* a pixel's side, in radii */
  float filter_radius; /* in radii, of the tent filter that antialiases the atmosphere at the limb */
} OrrCamera;

/* Sets both the pixel size and the filter radius to one pixel. */
static inline OrrCamera
orr_camera_new (const OrrCameraParams *params)
{
  return (OrrCamera) { *params, 2 / params->diameter, 2 / params->diameter };
}

/* Converts X, in pixels from the frame's left edge, to view space. */
VECTOR VFloat
camera_to_view_x (const OrrCamera *camera, VFloat x)
{
  return (x - 0.5f * camera->params.width) * camera->pixel_size;
}

/* Converts Y, in pixels from the frame's upper edge, to view space. */
VECTOR VFloat
camera_to_view_y (const OrrCamera *camera, VFloat y)
{
  return (0.5f * camera->params.height - y) * camera->pixel_size;
}

/* Returns the view-space x of the rays through LANES consecutive pixel centers, starting at COLUMN. */
VECTOR VFloat
camera_get_ray_x (const OrrCamera *camera, int column)
{
  return camera_to_view_x (camera, v_get_pixel_centers (column));
}

/* The view-space y of the rays through the pixel centers of ROW. */
VECTOR VFloat
camera_get_ray_y (const OrrCamera *camera, int row)
{
  return camera_to_view_y (camera, v_splat (row + 0.5f));
}
