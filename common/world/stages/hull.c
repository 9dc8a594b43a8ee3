/* Converts hull samples to map texels (hull.h). */
#include "world/stages/hull.h"
#include "world/generators/generator.h"
#include "world/stages/lava-surface.h"

/* The values of the biome map. */
enum : int
{
  BIOME_RECESS,
  BIOME_DARK_PLATE,
  BIOME_PLATE,
  BIOME_BRIGHT_PLATE,
  BIOME_CIRCUIT,
  BIOME_ACCENT
};

void
orr_hull_palette_init_colors (OrrHullPalette *palette, OrrWorld *world)
{
  const OrrWorldParams *params = &world->params;

  orr_world_add_ramp_biomes (world, (const float[]){ 0.12f, 0.32f, 0.52f, 0.68f }, 4);
  world->biomes[world->n_biomes++] = (OrrBiome){ params->glow_color, ORR_BIOME_CIRCUIT };
  world->biomes[world->n_biomes++].color = params->accent_color;
  orr_color_ramp_init (&palette->ramp, params);
  orr_incandescence_ramp_init (&palette->melt_ramp, params->glow_color);
  palette->accent_color = orr_color_to_linear (params->accent_color);
  palette->light_color = orr_color_to_linear (params->glow_color);
  palette->window_color =
      orr_color_to_linear (orr_color_mix (params->glow_color, (OrrColor) ORR_RGB (0xffe0a8), 0.78f));
}

/* The emission of SAMPLE's lights and molten metal. PLATE_COVERAGE masks those of PANELS. */
VECTOR VRgb
compute_emission (const OrrHullPalette *palette, const VHullSample *sample, const VPanelSample *panels,
                  VFloat plate_coverage)
{
  /* Lights narrower than a texel are amplified, as glare would do in a photograph. */
  float boost = MIN (1 + 60 * sample->texel_size, 2.2f);
  VFloat light = sample->light * palette->intensity;
  VFloat plate_light = 0.85f * palette->seam_light * v_saturate (panels->seam_emission * boost)
                       + 0.045f * panels->unresolved_emission
                       + 0.004f * v_square (sample->panel_input.lit_fraction);
  VRgb glow =
      rgb_add (rgb_scale_uniform (palette->light_color, light + 0.07f * palette->intensity * sample->halo
                                                            + plate_light * plate_coverage),
               rgb_gray (0.45f * light * light * light));

  glow = rgb_add (glow,
                  rgb_scale_uniform (palette->window_color, 0.7f * panels->window_emission * plate_coverage));
  if (v_any (sample->melt > 0))
    {
      OrrFractal fractal =
          orr_fractal_limit_octaves ((OrrFractal){ palette->seed, 9, 5, 0.7f }, sample->texel_size * 2);
      VFloat heat = (0.82f + 0.16f * v_sample_fractal (&fractal, sample->direction)) * v_sqrt (sample->melt);

      glow = rgb_add (glow, color_ramp_sample (&palette->melt_ramp, heat));
    }
  return rgb_saturate (glow);
}

void
v_hull_store_texels (const OrrHullPalette *palette, const VHullSample *sample, const VPanelSample *panels,
                     const OrrMapRow *row, int x)
{
  VFloat plate_coverage = (1 - sample->channel) * (1 - sample->melt),
         exposure = (1 - sample->shadow) * (1 - sample->melt);
  VFloat ramp_position =
      v_mix (0.45f + sample->tone + 0.27f * palette->plate_contrast * panels->albedo_offset,
             0.1f + 0.08f * panels->albedo_offset, sample->channel);
  VFloat accent =
      v_max (sample->accent,
             v_select_or_zero (panels->region_value > 1 - palette->accent_fraction,
                               v_hull_get_coverage (sample, sample->texel_size - panels->region_inset)))
      * plate_coverage;
  VRgb albedo = rgb_mix (
      color_ramp_sample (&palette->ramp, ramp_position),
      rgb_scale_uniform (palette->accent_color,
                         v_clamp (0.8f + 0.6f * palette->plate_contrast * panels->albedo_offset, 0.1f, 1)),
      accent);
  VFloat level = 1.5f + (panels->region_value - 0.5f) * (2.99f * palette->region_contrast) + 6 * sample->tone;
  VFloat biome = (float) BIOME_DARK_PLATE + v_floor (v_clamp (level, 0, 2));

  rgb_store_planes (row->surface, x, rgb_scale (albedo, exposure));
  rgb_store_planes (row->glow, x, compute_emission (palette, sample, panels, plate_coverage));
  v_store (row->height + x, v_saturate (0.78f + panels->height * plate_coverage * palette->plate_contrast
                                        - 0.12f * sample->channel + sample->height));
  v_store (row->specular + x, v_saturate (0.4f + 0.4f * panels->albedo_offset) * plate_coverage * exposure);
  biome = select_biome (biome, BIOME_ACCENT, accent > 0.5f);
  biome = select_biome (biome, BIOME_RECESS, sample->shadow > 0.15f);
  v_store (row->biome + x, select_biome (biome, BIOME_CIRCUIT,
                                         (sample->melt > 0.5f)
                                             | (sample->circuit_distance
                                                < (palette->intensity > 0 ? MAX (HULL_CIRCUIT_HALF_WIDTH,
                                                                                 0.7f * sample->texel_size)
                                                                          : -1))));
}
