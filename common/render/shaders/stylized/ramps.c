/* Chooses the color of each tone (brightness step) of each ramp (material) in the layout of ramps.h. */
#include "render/shaders/stylized/ramps.h"
#include "render/shaders/stylized/aligned-tones.h"
#include "render/shaders/stylized/tone-colors.h"
#include "shade/sepia.h"

constexpr float SUN_TINT = 0.6f;                      /* the full sun color would turn blue seas black */
constexpr float ISLAND_LIGHTNESS = 0.95f;             /* small islands must stand out from a bright sea */
constexpr float NIGHT_LAND_CONTRAST = 0.075f;         /* of Oklab lightness */
constexpr float MAX_NIGHT_LAND_PIXEL_SIZE = 1 / 28.f; /* radii; a smaller sprite has one night color */

/* The inputs and the output of orr_design_ramps(). */
typedef struct
{
  const OrrScene *scene;
  const OrrMapAnalysis *analysis;
  float terraform_amount;
  float lighting; /* the sun's strength */
  bool is_pixel_style;
  OrrQuantizerEntry *entries;
} RampDesign;

/* How far each tone is blended towards night, or if negative, towards white. The pixel style has fewer bands,
 * so they are further apart. */
static const float toon_darkness[TONES_PER_RAMP] = { 1.14f, 0.94f, 0.66f, 0.32f, 0, -0.17f, -0.62f };
static const float pixel_darkness[TONES_PER_RAMP] = { 1.14f, 1, 0.667f, 0.333f, 0, -0.38f, -0.7f };
/* How far the hue of each dark tone is blended towards the shared night color. */
static const float shadow_hue_weights[TONE_BASE] = { 0.9f, 0.85f, 0.4f, 0.1f };
/* The fraction of a lit sphere that each tone covers. */
static const float tone_fractions[TONES_PER_RAMP] = { 0.005f, 0.2f, 0.14f, 0.22f, 0.27f, 0.17f, 0.004f };

/* Arguments of orr_color_shade() for an emissive body: the corona's tones from its edge inwards, and the
 * surface's. */
static const float corona_shades[N_CORONA_TONES] = { -0.86f, -0.68f, -0.45f, -0.2f };
static const float emissive_shades[TONES_PER_RAMP] = { -0.5f, -0.3f, -0.12f, 0.12f, 0.48f, 0.85f, 0.95f };

/* Blends COLOR towards its product with TINT. */
static OrrColor
apply_tint (OrrColor color, OrrColor tint, float amount)
{
  return orr_color_mix (color, (OrrColor){ color.r * tint.r, color.g * tint.g, color.b * tint.b, 1 }, amount);
}

static OrrColor
apply_sepia (OrrColor color, float amount)
{
  VRgb sepia = rgb_saturate (rgb_sepia (rgb_splat (color), amount));

  return (OrrColor){ sepia.r[0], sepia.g[0], sepia.b[0], 1 };
}

/* Returns BASE darkened or lightened to TONE, and tinted by the sun's color. */
static OrrColor
get_lit_color (const RampDesign *design, OrrColor base, LitTone tone)
{
  const OrrLightParams *sun = &design->scene->sun.params;
  float darkness = (design->is_pixel_style ? pixel_darkness : toon_darkness)[tone] * design->lighting;
  float tint = SUN_TINT * design->lighting;

  return darkness > 0
             ? orr_darken_color (apply_tint (base, sun->color, tint * CLAMP (1 - toon_darkness[tone], 0, 1)),
                                 darkness, sun->ambient)
             : apply_tint (orr_lighten_color (base, -darkness), sun->color, tint);
}

/* Sets the palette entry of RAMP and TONE. AREA_FRACTION estimates how much of the image it covers. */
static void
set_entry (const RampDesign *design, PaletteRamp ramp, int tone, OrrColor color, float area_fraction)
{
  design->entries[PALETTE_INDEX (ramp, tone)] = (OrrQuantizerEntry){ color, sqrtf (area_fraction) };
}

/* Sets RAMP's tones FIRST to LAST from the color BASE. AREA_FRACTION is the whole ramp's. */
static void
set_lit_ramp (const RampDesign *design, PaletteRamp ramp, OrrColor base, float area_fraction, LitTone first,
              LitTone last)
{
  for (LitTone tone = first; tone <= last; tone++)
    set_entry (design, ramp, tone, get_lit_color (design, base, tone), area_fraction * tone_fractions[tone]);
}

/* The corona's color, saturated enough for a ramp even if the body is nearly white. */
static OrrColor
get_corona_base_color (const RampDesign *design)
{
  OrrOklab color = orr_oklab_from_color (design->scene->body.atmosphere.color);
  float chroma_gain = CLAMP (0.16f / MAX (hypotf (color.a, color.b), 1e-3f), 1, 3);

  return orr_oklab_to_color ((OrrOklab){ MIN (color.l, 0.8f), color.a * chroma_gain, color.b * chroma_gain });
}

/* Like orr_color_shade(), but a blue COLOR lightens straight to white, since on its way to yellow it turns
 * green. */
static OrrColor
shade_hot_color (OrrColor color, float shade)
{
  return shade > 0 && color.b > color.r ? orr_color_mix (color, (OrrColor){ 0.97f, 1, 1, 1 }, shade)
                                        : orr_color_shade (color, shade);
}

/* Sets RAMP for a region of an emissive surface: BASE, blended with shades from the corona's color to white,
 * and never with the night's blue. */
static void
set_emissive_ramp (const RampDesign *design, PaletteRamp ramp, OrrColor base, float area_fraction)
{
  float weight = (design->analysis->uses_biomes ? 1 : 0.6f) * design->lighting;

  /* A cool, dim star stays red instead of reaching yellow or white. */
  float dimness = CLAMP (3.5f * (0.8f - design->analysis->mean_color.l), 0, 0.55f);
  OrrColor corona = get_corona_base_color (design);

  for (LitTone tone = TONE_DEEP_SHADOW; tone <= TONE_GLINT; tone++)
    {
      float shade = emissive_shades[tone] - dimness * (0.22f + 0.6f * MAX (emissive_shades[tone], 0));
      OrrColor color = shade_hot_color (corona, shade);

      /* The lightest tones keep their shift towards yellow, or else they would be pink. */
      if (shade > 0)
        color = orr_blend_hue (color, corona, MAX (1 - 1.35f * shade, 0) * dimness / 0.55f);
      set_entry (design, ramp, tone, orr_color_mix (base, color, weight),
                 area_fraction * tone_fractions[tone]);
    }
}

/* Returns the color of the region INDEX, turned sepia as the terraform amount falls. */
static OrrColor
get_region_albedo (const RampDesign *design, int index)
{
  OrrColor color = design->analysis->regions[index].color;

  if (design->analysis->uses_biomes)
    color = orr_color_mix (color, orr_get_stylized_albedo (design->analysis, index), design->lighting);
  return apply_sepia (color, 1 - design->terraform_amount);
}

/* Sets the ramp of each surface region. */
static void
design_regions (const RampDesign *design)
{
  const OrrMapAnalysis *analysis = design->analysis;
  const OrrMaterial *material = &design->scene->body.material;
  /* Photographs are darker than biome colors, and emission that is visible by day needs a dark surface. */
  float lightness = !analysis->uses_biomes                                ? 0.74f
                    : material->has_glow && !analysis->glow.is_night_only ? 0.42f
                                                                          : 0.66f;

  for (int i = 0; i < analysis->n_regions; i++)
    {
      const OrrRegion *region = &analysis->regions[i];
      float area_fraction = MAX (region->area_fraction, 1e-3f);
      bool is_island = material->params.pattern == ORR_PATTERN_ISLANDS && region->specular < 0.5f;

      if (material->is_lit)
        set_lit_ramp (design, RAMP_FIRST_REGION + i,
                      orr_brighten_albedo (get_region_albedo (design, i), design->lighting,
                                           is_island ? ISLAND_LIGHTNESS : lightness),
                      area_fraction, TONE_DEEP_SHADOW, TONE_GLINT);
      else
        set_emissive_ramp (design, RAMP_FIRST_REGION + i, region->color, area_fraction);
    }
}

/* Sets the dim, middle and white-hot tones of COLOR, from FIRST on. */
static void
set_emission_tones (const RampDesign *design, EmissionTone first, OrrColor color, float area_fraction)
{
  OrrOklab dim = orr_oklab_from_color (orr_color_shade (color, -0.23f));

  set_entry (design, RAMP_EMISSION, first,
             orr_oklab_to_color ((OrrOklab){ dim.l, dim.a * 1.12f, dim.b * 1.12f }), area_fraction);
  set_entry (design, RAMP_EMISSION, first + 1, orr_oklab_to_color (orr_oklab_from_color (color)),
             area_fraction);
  set_entry (design, RAMP_EMISSION, first + 2, orr_color_shade (color, 0.62f), area_fraction / 2);
}

/* Sets the two tones of EMISSION_EMBER, which lie between the mean surface color and the glow's dim tone. */
static void
set_ember_tones (const RampDesign *design)
{
  OrrOklab dim = orr_oklab_from_color (design->entries[PALETTE_INDEX (RAMP_EMISSION, EMISSION_GLOW)].color),
           surface = design->analysis->mean_color;

  /* Belts use only the sunlit tone. */
  for (int tone = design->analysis->has_melt ? 0 : 1; tone < 2; tone++)
    {
      float weight = (design->analysis->has_melt ? 0.52f : 0.4f) + 0.17f * tone;

      set_entry (design, RAMP_EMISSION, EMISSION_EMBER + tone,
                 orr_oklab_to_color (
                     (OrrOklab){ dim.l * ((design->analysis->has_melt ? 0.58f : 0.7f) + 0.2f * tone),
                                 orr_mix (surface.a, dim.a, weight), orr_mix (surface.b, dim.b, weight) }),
                 0.1f);
    }
}

/* Returns the color of a plume or flare. TONE is 0 to 2, from its tip to its base. */
static OrrColor
get_jet_color (const RampDesign *design, int tone)
{
  OrrColor color = design->scene->body.emitters.params.plume_color;

  if (design->scene->body.has_corona)
    return shade_hot_color (color, 0.25f * tone + 0.05f);

  return tone == 0 ? orr_darken_color (color, 0.25f, 0) : orr_lighten_color (color, 0.6f * (tone - 1));
}

/* Sets the entries of RAMP_EMISSION and RAMP_ACCENT that the body uses. */
static void
design_emission (const RampDesign *design)
{
  const OrrMapAnalysis *analysis = design->analysis;
  const OrrMaterial *material = &design->scene->body.material;
  const OrrEmitterParams *emitters = &design->scene->body.emitters.params;

  /* A pure glow color would be garish beside the muted colors of belts. */
  if (material->has_glow)
    set_emission_tones (design, EMISSION_GLOW,
                        orr_color_mix (analysis->glow.color, (OrrColor) ORR_RGB (0xe0a860),
                                       analysis->has_glowing_belts ? 0.45f : 0),
                        0.003f + analysis->glow.area_fraction / 2);
  if (analysis->has_melt || analysis->has_glowing_belts)
    set_ember_tones (design);
  if (material->has_night_emission)
    set_emission_tones (design, EMISSION_NIGHT, analysis->night.color, 0.003f);
  if (material->params.rim > 0)
    set_entry (design, RAMP_ACCENT, ACCENT_RIM,
               orr_darken_color (orr_color_from_linear (material->rim_color),
                                 0.85f - 0.3f * sqrtf (material->params.rim) * design->lighting, 0),
               0.01f);
  if (emitters->lightning > 0)
    set_entry (design, RAMP_ACCENT, ACCENT_LIGHTNING, (OrrColor) ORR_RGB (0xdce6ff), 1e-4f);
  for (int tone = 0; emitters->plumes > 0 && tone < 3; tone++)
    set_entry (design, RAMP_ACCENT, ACCENT_JET + tone, get_jet_color (design, tone), 0.003f);
}

/* TONE is 0 at the corona's outer edge. Outer tones are translucent in the toon style. */
static OrrColor
get_corona_color (const RampDesign *design, int tone)
{
  OrrColor color = orr_color_shade (get_corona_base_color (design),
                                    corona_shades[tone] * (design->is_pixel_style ? 1 : 0.55f));

  color.a = design->is_pixel_style ? 1 : 1.1f + 0.8f * corona_shades[tone];
  return color;
}

/* Sets the entries of RAMP_ATMOSPHERE and RAMP_HALO that the body uses. */
static void
design_atmosphere (const RampDesign *design)
{
  const OrrBody *body = &design->scene->body;
  OrrColor color =
      orr_color_from_linear (orr_atmosphere_new (&body->atmosphere, design->terraform_amount).color);

  color.a = 1;
  for (int tone = 0; body->has_corona && tone < N_CORONA_TONES; tone++)
    set_entry (design, RAMP_HALO, tone, get_corona_color (design, tone), 0.05f);
  if (body->has_scattering)
    set_lit_ramp (design, RAMP_ATMOSPHERE, orr_color_shade (color, 0.25f), 0.04f, TONE_NIGHT, TONE_BASE);
  /* The pixel style has no partial alpha, so it darkens the halo as if over space. */
  for (LitTone tone = TONE_NIGHT; (body->has_scattering || body->has_halo_disc) && tone <= TONE_BASE; tone++)
    {
      /* Darker and more saturated, since a pale color at a low alpha looks gray over space. */
      OrrColor translucent = orr_darken_color (color, 0.2f, 0);

      translucent.a = body->has_halo_disc ? 0.2f * tone - 0.15f : 0.11f * tone;
      set_entry (
          design, RAMP_HALO, tone,
          design->is_pixel_style
              ? orr_darken_color (color, 1.1f - (body->has_halo_disc ? 1.15f : 0.9f) * translucent.a, 0)
              : translucent,
          0.01f);
    }
}

/* Returns the clouds' color. A dark one is lightened, so that it has a darker tone left for its shaded
 * side. */
static OrrColor
get_cloud_base_color (const RampDesign *design)
{
  OrrOklab color = orr_oklab_from_color (design->scene->body.clouds.params.color);
  float lift = MAX (0.62f - color.l, 0) * design->lighting;

  return orr_oklab_to_color (
      (OrrOklab){ color.l + 0.85f * lift, color.a + 0.1f * lift, color.b - 0.04f * lift });
}

/* Blends the hues of the surface's and the clouds' dark tones towards one night color, which derives from the
 * whole surface. Otherwise the night side would be a patchwork of maroon, teal and navy. */
static void
harmonize_shadows (const RampDesign *design)
{
  OrrColor mean =
      apply_sepia (orr_oklab_to_color (design->analysis->mean_color), 1 - design->terraform_amount);
  OrrOklab night = orr_oklab_from_color (orr_darken_color (mean, 1, 0));

  night.a = orr_mix (night.a, ORR_NIGHT_CHROMA * cosf (ORR_SHADOW_HUE), 0.3f);
  night.b = orr_mix (night.b, ORR_NIGHT_CHROMA * sinf (ORR_SHADOW_HUE), 0.3f);
  for (PaletteRamp ramp = RAMP_CLOUD; ramp < N_RAMPS; ramp++)
    for (LitTone tone = TONE_DEEP_SHADOW; tone < TONE_BASE; tone++)
      {
        OrrQuantizerEntry *entry = &design->entries[PALETTE_INDEX (ramp, tone)];
        OrrOklab color = orr_oklab_from_color (entry->color);
        float weight = shadow_hue_weights[tone] * design->lighting * (1 - design->scene->sun.params.ambient);

        if (entry->weight > 0 && weight > 0)
          entry->color = orr_oklab_to_color (
              (OrrOklab){ color.l, orr_mix (color.a, night.a, weight), orr_mix (color.b, night.b, weight) });
      }
}

/* Makes the land lighter than the seas on the night side, so that city lights lie on visible continents. */
static void
lighten_night_land (const RampDesign *design)
{
  const OrrMapAnalysis *analysis = design->analysis;
  int largest_sea = __builtin_ctz (analysis->sunken_regions);
  OrrOklab color = orr_oklab_from_color (
      design->entries[PALETTE_INDEX (RAMP_FIRST_REGION + largest_sea, TONE_NIGHT)].color);

  for (int i = 0; i < analysis->n_regions; i++)
    {
      OrrQuantizerEntry *ramp = &design->entries[PALETTE_INDEX (RAMP_FIRST_REGION + i, 0)];
      float lightness = MIN (color.l + NIGHT_LAND_CONTRAST, orr_oklab_from_color (ramp[TONE_DUSK].color).l);

      if (!(analysis->sunken_regions >> i & 1) && lightness > orr_oklab_from_color (ramp[TONE_NIGHT].color).l)
        ramp[TONE_NIGHT].color = orr_oklab_to_color ((OrrOklab){ lightness, 0.7f * color.a, 0.7f * color.b });
    }
}

void
orr_design_ramps (OrrQuantizerEntry entries[PALETTE_SIZE], const OrrScene *scene,
                  const OrrMapAnalysis *analysis, int frame)
{
  const OrrBody *body = &scene->body;
  RampDesign design = { scene,
                        analysis,
                        body->terraform_amounts[frame],
                        scene->sun.params.strength,
                        scene->style.style == ORR_STYLE_PIXEL,
                        entries };

  memset (entries, 0, PALETTE_SIZE * sizeof *entries);
  design_regions (&design);
  design_emission (&design);
  design_atmosphere (&design);
  if (body->has_clouds)
    set_lit_ramp (&design, RAMP_CLOUD, get_cloud_base_color (&design), 0.05f + analysis->mean_cloud_opacity,
                  TONE_NIGHT, TONE_BASE);
  if (body->has_rings)
    set_lit_ramp (&design, RAMP_RING,
                  orr_brighten_albedo (orr_color_shade (body->rings.params.color, -0.08f * design.lighting),
                                       design.lighting, 0),
                  0.6f, TONE_NIGHT, TONE_LIGHT);
  if (body->material.is_lit)
    harmonize_shadows (&design);
  if (design.is_pixel_style && analysis->uses_biomes && body->material.is_lit)
    orr_align_ramp_lightness (entries);
  if (body->material.has_glow && analysis->glow.is_night_only && analysis->sunken_regions
      && !analysis->has_depression_relief && design.lighting > 0
      && scene->camera.pixel_size < MAX_NIGHT_LAND_PIXEL_SIZE)
    lighten_night_land (&design);
  /* The large weight keeps quantization from replacing the user's color. */
  if (scene->style.outline)
    set_entry (&design, RAMP_OUTLINE, 0, orr_choose_outline_color (&scene->style, analysis->regions[0].color),
               1e6f);
}
