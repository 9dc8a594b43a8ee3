/* The terms of the realistic style's shading equation that do not depend on the textures. */
#pragma once

#include "render/interaction.h"

/* The light at a vector of pixels in one frame. Colors are linear. */
typedef struct
{
  /* Set if the interaction hits the body. */
  VRgb sun_irradiance;                     /* at normal incidence; 0 at night */
  VFloat n_dot_l, east_dot_l, north_dot_l; /* the sun's direction in the surface's tangent frame */
  VRgb ambient;
  VRgb specular;                         /* the radiance that water reflects */
  VFloat night_weight;                   /* 0 by day and 1 at night */
  bool has_day, has_night, has_specular; /* in some lane */
  VRgb cloud_radiance;                   /* of an opaque cloud */
  Footprint cloud_shadow;                /* the cloud texels between the surface and the sun */

  /* Set if the interaction is in bounds. */
  VRgb transmittance;    /* of the atmosphere, from the surface to the viewer */
  VRgba inscatter;       /* additive, with rim light; its alpha applies outside the body */
  VRgba halo_disc;       /* premultiplied */
  bool has_halo_disc;    /* it is visible in some lane; only then is it set */
  VFloat jet_irradiance; /* scales the color of plumes and flares; set if the body has any */

  VRgba rings; /* premultiplied; set if the body has rings */
} LightingTerms;

/* Sets the members of TERMS that INTERACTION's rays need in FRAME, and leaves the others unchanged. */
void orr_compute_lighting_terms (LightingTerms *terms, const OrrScene *scene, const OrrFrameState *frame,
                                 const SurfaceInteraction *interaction) PER_ISA (orr_compute_lighting_terms);
