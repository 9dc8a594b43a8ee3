/* A spherical cloud shell above the surface. Its opacity is the alpha of ORR_TEXTURE_EMISSION_CLOUD. */
#pragma once

#include "texture/sampler.h"
#include "world/appearance.h"

typedef struct
{
  OrrCloudParams params;
  ZonalFlow flow;
  float radius;    /* in body radii */
  float overhang;  /* radii that it may extend past the surface's silhouette and stay inside the frame */
  float coverage;  /* the fraction of the sky that the generator was asked to cover */
  OrrColor albedo; /* linear */
} OrrCloudLayer;
