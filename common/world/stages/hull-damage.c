/* Draws the damage of hull-damage.h. */
#include "world/stages/hull-damage.h"
#include "shade/noise.h"
#include "world/sphere-math.h"

/* The coverage of a frame of beams that follows SAMPLE's plating, with FREQUENCY beams per radian. */
VECTOR VFloat
get_frame_coverage (const VHullSample *sample, float frequency, float half_width)
{
  const VPanelInput *input = &sample->panel_input;
  float n_ribs = roundf (frequency * 4);
  VFloat hoop_distance = v_abs (v_fract (input->polar_angle * frequency) - 0.5f) * (1 / frequency);
  VFloat rib_distance = v_abs (v_fract (input->azimuth * n_ribs) - 0.5f)
                        * v_sin (input->polar_angle * (float) (0.5 / G_PI)) * (2 * (float) G_PI / n_ribs);

  return v_get_line_coverage (v_min (hoop_distance, v_abs (rib_distance)), v_splat (half_width),
                              sample->texel_size);
}

void
v_hull_add_damage (VHullSample *sample, VPanelSample *panels, float amount, guint32 seed)
{
  V3 p = sample->direction;
  OrrFractal detail_fractal =
      orr_fractal_limit_octaves ((OrrFractal){ seed + 10, 7, 6, 0.65f }, sample->texel_size * 2);
  VFloat detail = v_sample_fractal (&detail_fractal, p),
         power = v_sample_noise (v3_scale_uniform (p, 1.7f), seed + 20);
  /* The largest breach faces the camera in the first frame. Plates tear along their seams, so they shape the
   * edge of a breach. */
  VFloat wear = v_sample_fractal (&(OrrFractal){ seed, 1.05f, 2, 0.45f }, p)
                + 0.5f * v_bell (v_square (p.x + 0.1f) * 2 + v_square (p.y - 0.2f) * 2 + v_square (p.z - 1))
                + 0.5f * amount - 0.66f;
  VFloat edge = wear + 0.25f * (panels->region_value - 0.5f) + 0.13f * panels->albedo_offset + 0.03f * detail;
  float edge_width = 0.004f + 2 * sample->texel_size;
  VFloat breach = v_smoothstep (-edge_width, edge_width, edge),
         chasm = v_smoothstep (-edge_width, edge_width, edge - 0.16f + 0.05f * detail);
  VFloat girders = get_frame_coverage (sample, 8, 0.005f) * v_smoothstep (0.62f, 0.58f, wear + 0.3f * detail),
         joists = get_frame_coverage (sample, 32, 0.002f) * v_smoothstep (0.28f, 0.25f, wear + 0.2f * detail);
  VFloat frame = v_max (girders, 0.55f * joists), intact = 1 - breach;
  VFloat powered = v_smoothstep (0.05f, 0.15f, power + 0.4f * (panels->region_value - 0.5f)) * intact;

  sample->accent =
      v_max (sample->accent, v_smoothstep (-0.1f, 0.7f, detail * 0.6f - power + 0.4f * wear) * 0.85f);
  sample->shadow = v_mix (v_max (sample->shadow, 0.14f * v_smoothstep (-0.3f, 0, wear + 0.15f * detail)),
                          (0.87f + 0.11f * chasm) * (1 - 0.9f * frame), breach);
  sample->tone -= 0.1f * v_smoothstep (-0.3f, 0, wear + 0.15f * detail) * intact;
  sample->height =
      sample->height * intact - (0.22f * breach + 0.2f * chasm) * (1 - 0.8f * frame) + 0.02f * detail;
  sample->channel *= intact;
  sample->melt *= intact;
  sample->light *= powered;
  sample->halo *= powered;
  sample->panel_input.lit_fraction *= powered;
  /* The reactor still glows between the inner decks of the deepest breaches. */
  sample->light += chasm * (1 - frame) * v_square (v_linearstep (0.25f, 1, wear + 0.15f * detail))
                   * (0.05f + 0.7f * v_square (v_saturate (-panels->albedo_offset)));
  sample->circuit_distance =
      v_select (powered > 0.5f, sample->circuit_distance, v_select_or_zero (wear < 0.75f, v_splat (1)));
  panels->seam_emission *= powered;
  panels->unresolved_emission *= powered;
  panels->window_emission *= v_max (powered, 0.15f * chasm);
  panels->height *= 1 - chasm;
}
