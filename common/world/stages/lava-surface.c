/* Textures open melt, and converts lava samples to map texels (lava-surface.h). */
#include "world/stages/lava-surface.h"
#include "world/generators/generator.h"

/* The values of the biome map. */
enum : int
{
  BIOME_BASALT,
  BIOME_ASH,
  BIOME_SCORCHED,
  BIOME_LAVA,
  BIOME_WHITE_HOT,
  BIOME_PALE_ROCK,
  BIOME_DEPOSIT
};

constexpr float MEAN_SKIN_INTERIOR = 0.55f; /* of get_skin_interior() */

/* The color, in linear light, that lava emits at HEAT, 0..1. LINEAR is the glow color. As HEAT rises, the
 * result brightens from black, and shifts from the strongest channel of LINEAR alone, through LINEAR, towards
 * white. */
static OrrColor
get_incandescence (OrrColor linear, float heat)
{
  float max_channel = MAX (MAX (linear.r, linear.g), MAX (linear.b, 1e-3f));
  float power = max_channel * MIN (powf (heat / 0.72f, 3), 1), exponent = orr_mix (1.55f, 0.16f, heat * heat),
        white = 0.3f * powf (heat, 20);

  return (OrrColor){ power * orr_mix (powf (linear.r / max_channel, exponent), 1, white),
                     power * orr_mix (powf (linear.g / max_channel, exponent), 1, white),
                     power * orr_mix (powf (linear.b / max_channel, exponent + 0.45f), 1, white), 1 };
}

void
orr_incandescence_ramp_init (OrrColorRamp *ramp, OrrColor glow_color)
{
  OrrColor linear = orr_color_to_linear (glow_color);

  for (int i = 0; i < ORR_MAX_COLORS; i++)
    ramp->linear[i] = get_incandescence (linear, i / (ORR_MAX_COLORS - 1.f));
}

void
orr_lava_palette_init (OrrLavaPalette *palette, OrrWorld *world)
{
  const OrrWorldParams *params = &world->params;

  orr_color_ramp_init (&palette->rock_ramp, params);
  orr_incandescence_ramp_init (&palette->emission_ramp, params->glow_color);
  palette->deposit_color = orr_color_to_linear (params->accent_color);
  orr_world_add_ramp_biomes (world, (const float[]){ 0.25f, 0.52f }, 2);
  for (int biome = BIOME_SCORCHED; biome <= BIOME_WHITE_HOT; biome++)
    world->biomes[world->n_biomes++].color = orr_color_from_linear (get_incandescence (
        orr_color_to_linear (params->glow_color), 0.35f + 0.26f * (biome - BIOME_SCORCHED)));
  orr_world_add_ramp_biomes (world, (const float[]){ 0.85f }, 1);
  world->biomes[world->n_biomes++].color = params->accent_color;
}

void
orr_melt_texture_init (OrrMeltTexture *texture, guint32 seed, float swirl, float skin)
{
  texture->seed = seed;
  texture->skin = skin;
  orr_shears_init (&texture->currents, seed, swirl);
}

/* 0 in the seams of a skin with FREQUENCY plates per radian, rising to at most 1 inside a plate. */
VECTOR VFloat
get_skin_interior (const OrrRowGeometry *geometry, V3 p, float frequency, guint32 seed)
{
  float detail = orr_get_detail_weight (geometry, frequency * 1.7f);

  if (detail == 0)
    return v_splat (MEAN_SKIN_INTERIOR);

  VWorley cells = v_sample_worley (v3_scale_uniform (p, frequency), seed);
  VFloat distance = cells.f2_minus_f1 * (1.3f - 0.9f * cells.edge_value);
  VFloat interior = distance / (distance + 0.045f)
                    * (1 + (cells.cell_value - 0.6f) * v_min (distance * 4, v_splat (0.45f)));
  return v_mix (v_splat (MEAN_SKIN_INTERIOR), interior, v_splat (detail));
}

void
v_lava_resolve_melt (VLavaSample *sample, const OrrMeltTexture *texture, const VLavaTexels *texels)
{
  if (!v_any (sample->melt > 0))
    return;

  const OrrRowGeometry *geometry = texels->geometry;
  V3 origin = v3_apply_shears (&texture->currents, texels->direction);
  OrrFractal fractal =
      orr_fractal_limit_octaves ((OrrFractal){ texture->seed, 1.7f, 7, 0.72f }, geometry->spacing * 3);
  VFloat currents = v_sample_fractal (&fractal, origin);
  VFloat open_heat = sample->melt_heat + 0.19f * currents + 0.03f * texels->detail_noise;
  /* Compressed, so that the hottest melt keeps its texture instead of clipping. */
  open_heat -= 0.55f * v_max_zero (open_heat - 0.93f);
  /* The skin forms where the melt is coolest, and is too stiff to follow the currents fully. */
  VFloat skin = v_smoothstep (0.66f, 0.46f, open_heat - 0.34f * texture->skin);
  V3 skin_origin = v3_add (v3_scale_uniform (origin, 0.45f), v3_scale_uniform (texels->warped, 0.55f));
  VFloat coarse = get_skin_interior (geometry, skin_origin, 13, texture->seed + 10),
         fine = get_skin_interior (geometry, skin_origin, 41, texture->seed + 11);
  VFloat heat = v_mix (open_heat + 0.22f * (0.6f - coarse) + 0.12f * (0.6f - fine),
                       0.52f + 0.55f * open_heat - coarse * (0.45f + 0.36f * fine), skin);

  sample->heat = v_select (sample->melt > 0, v_mix (sample->heat, heat, v_sqrt (sample->melt)), sample->heat);
  sample->height += v_select_or_zero (sample->melt > 0, sample->melt * skin * coarse * 0.03f);
}

void
v_lava_store_texels (const OrrLavaPalette *palette, const VLavaSample *sample, VFloat region_position,
                     const VLavaTexels *texels, const OrrMapRow *row)
{
  VFloat solid = 1 - sample->melt;
  VRgb albedo = rgb_mix (
      color_ramp_sample (&palette->rock_ramp, sample->rock_position),
      rgb_scale_uniform (palette->deposit_color, 0.85f + 0.15f * v_clamp (texels->detail_noise * 2, -2, 1)),
      v_saturate (sample->deposit));
  /* The square root keeps the light visible on black rock, without overexposing pale rock. */
  VFloat reflectance =
      v_sqrt (rgb_luminance (albedo) + 0.01f) * v_max_zero (1 + 0.75f * texels->detail_noise);
  VRgb indirect_light = rgb_scale_uniform (palette->emission_ramp.linear[ORR_MAX_COLORS * 11 / 16],
                                           sample->irradiance * (reflectance * solid + 0.02f * sample->melt));
  VFloat heat_level = v_floor (v_clamp (sample->heat * 4.4f - 0.1f, 0, BIOME_WHITE_HOT - BIOME_ASH));
  VFloat biome = select_biome (v_splat (BIOME_BASALT), BIOME_ASH, (region_position > 0.38f) & (solid > 0.5f));
  int x = texels->x;

  albedo = rgb_mix (albedo, rgb_scale_uniform (palette->rock_ramp.linear[0], v_splat (0.7f)), sample->melt);
  biome = select_biome (biome, BIOME_PALE_ROCK, (region_position > 0.7f) & (solid > 0.5f));
  biome = select_biome (biome, BIOME_DEPOSIT, sample->deposit * solid > 0.5f);
  rgb_store_planes (row->surface, x, rgb_scale (albedo, v_linearstep (0.6f, 0.1f, sample->heat)));
  rgb_store_planes (
      row->glow, x,
      rgb_saturate (rgb_add (color_ramp_sample (&palette->emission_ramp, sample->heat), indirect_light)));
  v_store (row->height + x, v_saturate (sample->height));
  v_store (row->biome + x, v_select (heat_level > 0, heat_level + (float) BIOME_ASH, biome));
}
