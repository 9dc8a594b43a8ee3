/* The world type of a comet. It is rendered as a volume and has no maps, so its OrrWorldClass
 * (world/world-class.h) only chooses the automatic parameters and the orientation. */
#include "world/generators/comet.h"
#include "world/generators/generator.h"

static const OrrTuning tunings[ORR_N_COMET_TUNINGS + 1] = {
  [ORR_COMET_NUCLEUS_RADIUS] = { "nucleus-radius", 0.1, 0.03, 0.6,
                                 "The radius of the nucleus, as a fraction of the sprite’s radius" },
  [ORR_COMET_LOBES] = { "lobes", 0.3, 0, 1, "From one rounded body to two lobes with a narrow neck" },
  [ORR_COMET_COMA_RADIUS] = { "coma-radius", 0.16, 0.05, 0.55,
                              "The radius of the head, as a fraction of the sprite’s radius" },
  [ORR_COMET_TAIL_DENSITY] = { "tail-density", 1, 0.2, 2, "The opacity of the main tail" },
  [ORR_COMET_TAIL_SPREAD] = { "tail-spread", 0.2, 0, 0.5,
                              "The growth of the main tail’s half-width per unit of length" },
  [ORR_COMET_TAIL_CURVATURE] = { "tail-curvature", 0.5, 0, 1, "From a straight main tail to an arc" },
  [ORR_COMET_STREAMERS] = { "streamers", 0, 0, 1, "From smooth, striated dust to separate, wavy filaments" },
  [ORR_COMET_ION_TAIL] = { "ion-tail", 1, 0, 2, "The brightness of the straight tail in glow-color" },
  [ORR_COMET_JET_LENGTH] = { "jet-length", 1.5, 0.5, 4, "The length of the jets, in radii of the nucleus" },
  [ORR_COMET_DEBRIS] = { "debris", 0.5, 0, 1, "The density of bright particles in the main tail" },
};

static void
resolve (OrrWorldParams *params, OrrAppearance *appearance)
{
  static const guint32 color_schemes[][3] = { { 0x8c4c50, 0xe8b078, 0xfff4d8 } };

  orr_world_resolve_colors (params, color_schemes, G_N_ELEMENTS (color_schemes), 0.4f);
  orr_resolve_color (&params->glow_color, (OrrColor) ORR_RGB (0x4898ff));
  orr_resolve_color (&params->accent_color, (OrrColor) ORR_RGB (0x888090));
  orr_resolve_double (&params->roughness, 0.5);
  orr_resolve_double (&params->craters, 0.5);
  orr_resolve_double (&params->activity, 0.5);
  appearance->tilt = 45;
  appearance->pitch = 40;
  appearance->material.glow = 1;
  appearance->volume = ORR_VOLUME_COMET;
}

const OrrWorldClass orr_comet_class = {
  .name = "comet",
  .label = N_ ("Comet"),
  .id = 17,
  .usage = {
    .seed = ORR_USED_ALWAYS,
    .roughness = ORR_MAP_SURFACE,
    .craters = ORR_MAP_SURFACE,
    .activity = ORR_MAP_SURFACE,
    .accent_color = ORR_MAP_SURFACE,
    .glow_color = ORR_MAP_SURFACE,
    ORR_COLOR_USAGE (ORR_MAP_SURFACE),
  },
  .tunings = tunings,
  .resolve = resolve,
};
