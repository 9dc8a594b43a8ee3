#include "render/shaders/stylized/stylized.h"
#include "render/shaders/stylized/prefilter.h"
#include "render/shaders/stylized/stylized-private.h"

constexpr float MIN_FEATURE_SIZE = 0.75f; /* px */
/* The pixel style's smallest detail, in pixels, is this times the square root of the radius in pixels. */
constexpr float PIXEL_FEATURE_SCALE = 0.17f;
constexpr float TOON_FEATURE_SIZE = 0.019f;    /* radii */
constexpr float TOON_OUTLINE_WIDTH = 0.028f;   /* radii */
constexpr float MIN_TOON_OUTLINE_WIDTH = 1.2f; /* px */
/* The smallest radius, in pixels, that resolves dithering between the bands of light. */
constexpr float MIN_RADIUS_FOR_DITHER = 14;
constexpr int MAX_COLORS = 32;

/* Rounds DIAMETER down to a whole number of pixels with the parity of FRAME_SIDE, so that it can be centered.
 * The result is at least 1. */
static float
round_to_centered (float diameter, int frame_side)
{
  return MAX (frame_side - 2 * ceilf ((frame_side - diameter) / 2 - 1e-3f), 2 - frame_side % 2);
}

/* Sets SHADER's outline_width, radius and max_radius, and rescales its scene to match. The outline counts
 * towards the camera's diameter, so everything inside it is scaled down. */
static void
fit_inside_outline (OrrStylizedShader *shader)
{
  OrrScene *scene = &shader->scene;
  float diameter = scene->camera.params.diameter, outer_diameter = diameter * scene->body.outer_radius;
  float toon_width =
      MAX (TOON_OUTLINE_WIDTH * diameter / (scene->body.has_rings ? 1.3f : 2), MIN_TOON_OUTLINE_WIDTH);

  if (scene->style.outline)
    shader->outline_width = MIN (shader->is_pixel_style ? 1 : toon_width, diameter / 4);
  diameter -= 2 * shader->outline_width;
  if (shader->is_pixel_style)
    {
      outer_diameter =
          round_to_centered (outer_diameter - 2 * shader->outline_width, scene->camera.params.width);
      diameter = MIN (round_to_centered (diameter + 1, scene->camera.params.width), outer_diameter);
    }
  shader->radius = diameter / 2;
  shader->max_radius = outer_diameter / 2;
  scene->camera.pixel_size = 1 / shader->radius;
  scene->body.cull_radius = (shader->max_radius + 3) / shader->radius;
  scene->body.clouds.radius = 1;
}

/* Sets SHADER's min_feature_size, dither and cloud_shadow_offset from its radius. */
static void
choose_detail_level (OrrStylizedShader *shader)
{
  const OrrScene *scene = &shader->scene;

  shader->min_feature_size =
      MAX (MIN_FEATURE_SIZE, shader->is_pixel_style ? PIXEL_FEATURE_SCALE * sqrtf (shader->radius)
                                                    : TOON_FEATURE_SIZE * shader->radius);
  if (shader->is_pixel_style && shader->radius >= MIN_RADIUS_FOR_DITHER)
    shader->dither = scene->style.dither * orr_mix (0.2f, 1, scene->style.dither);
  /* Exaggerated, since at its true offset a shadow would be hidden under its cloud. */
  shader->cloud_shadow_offset =
      sqrtf (scene->body.clouds.params.height) * MAX (0.04f, 1.5f * scene->camera.pixel_size);
}

/* The begin_tile step: looks up the palette of each of the tile's frames. */
static void
select_frame_colors (OrrShadingBatch *batch)
{
  for (int i = 0; i < batch->n_frames; i++)
    ((StylizedBatch *) batch)->frame_colors[i] = orr_get_frame_colors (batch, i);
}

static void
clear_stylized_shader (OrrShader *shader)
{
  orr_texture_set_clear (&((OrrStylizedShader *) shader)->prefiltered);
}

static const OrrShaderClass stylized_class = {
  .batch_size = sizeof (StylizedBatch),
  .n_fragment_planes = 1,
  .begin_tile = select_frame_colors,
  .compute_lighting = orr_compute_cel_lighting,
  .shade = orr_shade_fragments,
  .resolve = orr_resolve_fragments,
  .clear = clear_stylized_shader,
};

OrrShader *
orr_stylized_shader_new (const OrrScene *source_scene, OrrSurfaceMaps *maps, GError **error)
{
  OrrStylizedShader *shader = g_new0 (OrrStylizedShader, 1);
  OrrScene *scene = &shader->scene;
  OrrBody *body = &scene->body;
  OrrMapAnalysis analysis;

  shader->parent = (OrrShader){ &stylized_class, scene, &shader->palette };
  shader->is_pixel_style = source_scene->style.style == ORR_STYLE_PIXEL;
  *scene = *source_scene;
  body->material.maps = maps;
  fit_inside_outline (shader);
  choose_detail_level (shader);

  float radius = shader->radius, feature_size = shader->min_feature_size / radius;
  orr_map_analysis_init (&analysis, body, CLAMP (3 + (int) radius / 7, 4, ORR_MAX_REGIONS), feature_size);
  shader->n_regions = analysis.n_regions;
  shader->peak_glow = MAX (analysis.glow.peak * analysis.glow.peak, 1e-6f);
  shader->has_tone_noise = orr_uses_tone_noise (scene, &analysis);
  shader->has_melt = analysis.has_melt;
  shader->has_glowing_belts = analysis.has_glowing_belts;
  shader->has_lines = orr_uses_lines (scene, &analysis);
  orr_region_tones_init (&shader->region_tones, scene, &analysis);
  orr_palette_init (&shader->palette, scene, &analysis, MIN (10 + (int) radius, MAX_COLORS));
  if (body->has_rings)
    orr_ring_bands_init (&shader->ring_bands, &body->rings,
                         body->rings.outer_radius
                             * MIN ((scene->camera.params.diameter / 2 - shader->outline_width) / radius, 1),
                         2.7f * scene->camera.pixel_size);
  if (!orr_prefilter_textures (&shader->prefiltered, scene, &analysis, feature_size, error))
    {
      orr_shader_free (&shader->parent);
      return nullptr;
    }
  body->material.maps = nullptr;
  body->material.textures = &shader->prefiltered;
  return &shader->parent;
}
