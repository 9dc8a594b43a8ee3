/* A body's surface: its reflectance parameters, its textures, and which of their channels are in use. */
#pragma once

#include "scene/maps/surface-maps.h"
#include "texture/sampler.h"
#include "world/appearance.h"

typedef struct
{
  OrrMaterialParams params;
  OrrSurfaceMaps *maps;          /* the body holds the reference */
  const OrrTextureSet *textures; /* what shaders sample: the textures of MAPS, or a prefiltered copy */
  ZonalFlow flow;                /* the east-west drift of the surface's bands */
  OrrMapSet user_maps;           /* the maps that the user supplied, even if unused */
  float turbulence;              /* 0..1: the strength of the vortices of ORR_PATTERN_BELTS */
  OrrColor rim_color;            /* linear */
  bool is_lit;                   /* the BRDF is not emissive */
  bool has_glow, has_night_emission, has_relief, has_glint, has_seabed;
} OrrMaterial;
