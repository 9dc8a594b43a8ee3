/* The realistic style's jets (plumes and flares), as density functions in the image plane. */
#pragma once

#include "render/interaction.h"

/* Returns the distance from the body's center, in radii in the image plane, within which no ray meets one of
 * STATE's jets. */
float orr_get_jet_free_radius (const OrrBodyState *state) PER_ISA (orr_get_jet_free_radius);

/* Returns the combined opacity, 0..1, of STATE's jets along INTERACTION's rays, except where the body
 * occludes them. */
VFloat orr_evaluate_jet_opacity (const OrrScene *scene, const OrrBodyState *state,
                                 const SurfaceInteraction *interaction) PER_ISA (orr_evaluate_jet_opacity);
