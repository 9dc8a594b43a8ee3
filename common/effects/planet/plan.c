#include "effects/planet/plan.h"
#include "effects/planet/build-scene.h"
#include "render/recolor/ramp-overrides.h"
#include "render/render-loop.h"
#include "render/shaders/aov.h"
#include "render/shaders/realistic/realistic.h"
#include "render/shaders/stylized/stylized.h"
#include "render/shaders/volume.h"

/* Returns the shader for the lit color output, by SCENE's body and style; or nullptr on failure. */
static OrrShader *
create_beauty_shader (const OrrScene *scene, const OrrPlanetArgs *args, GCancellable *cancellable,
                      GError **error)
{
  OrrSurfaceMaps *maps = scene->body.material.maps;

  if (scene->body.volume)
    return orr_volume_shader_new (scene);
  if (scene->style.style == ORR_STYLE_REALISTIC)
    return orr_realistic_shader_new (scene);
  if (!args->has_passes)
    return orr_stylized_shader_new (scene, maps, error);

  /* The body's maps have the detail that the AOV outputs need, but the color output must not depend on
   * whether they are enabled. */
  g_autoptr (OrrSurfaceMaps) stylized_maps = orr_planet_build_maps (
      args, false, (OrrMapBuildOptions){ .previous = maps, .cancellable = cancellable }, error);
  return stylized_maps ? orr_stylized_shader_new (scene, stylized_maps, error) : nullptr;
}

OrrRampSet *
orr_planet_read_ramps (const OrrArgs *args, GError **error)
{
  const OrrStyleArgs *style = &args->style;
  g_autofree OrrRampSet *ramps =
      orr_ramp_set_parse (style->style == ORR_STYLE_REALISTIC ? nullptr : style->ramps, error);

  return ramps && orr_ramp_set_check_entries (ramps, orr_style_get_ramp_palette (style), error)
             ? g_steal_pointer (&ramps)
             : nullptr;
}

/* Applies "ramps" and "max-colors" to PLAN, whose beauty shader has a palette. */
static bool
apply_user_colors (OrrPlanetPlan *plan, GCancellable *cancellable, GError **error)
{
  const OrrArgs *args = plan->parent.args;
  g_autofree OrrRampSet *ramps = orr_planet_read_ramps (args, error);
  bool shows_background = args->background.a > 0 && !args->is_opaque;

  if (!ramps)
    return false;
  orr_shader_apply_ramps (plan->beauty_shader, ramps);
  return args->style.style != ORR_STYLE_PIXEL || args->style.max_colors == 0
         || orr_color_limit_init (&plan->color_limit, plan->beauty_shader, args->style.max_colors,
                                  shows_background ? &args->background : nullptr, cancellable, error);
}

bool
orr_planet_prepare (OrrPlan *parent, const OrrContext *context, GError **error)
{
  const OrrPlanetArgs *args = (const OrrPlanetArgs *) parent->args;
  const OrrPlanetPlan *previous = (const OrrPlanetPlan *) context->previous;
  OrrPlanetPlan *plan = (OrrPlanetPlan *) parent;

  if (!orr_planet_build_scene (&plan->scene, parent, previous ? &previous->scene : nullptr, context, error))
    return false;
  parent->is_draft = orr_planet_is_solid (args)
                     && plan->scene.body.material.textures->width
                            != orr_planet_get_map_request (args, args->has_passes).width;
  if (parent->n_outputs > 1)
    plan->aov_shader = orr_aov_shader_new (&plan->scene, args->normal_y == ORR_NORMAL_Y_DOWN);
  plan->beauty_shader = create_beauty_shader (&plan->scene, args, context->cancellable, error);
  return plan->beauty_shader
         && (!plan->beauty_shader->palette || apply_user_colors (plan, context->cancellable, error));
}

void
orr_planet_clear (OrrPlan *parent)
{
  OrrPlanetPlan *plan = (OrrPlanetPlan *) parent;

  g_clear_pointer (&plan->beauty_shader, orr_shader_free);
  g_clear_pointer (&plan->aov_shader, orr_shader_free);
  orr_scene_clear (&plan->scene);
}

void
orr_planet_render (const OrrPlan *parent, const OrrRenderTile *tile)
{
  const OrrPlanetPlan *plan = (const OrrPlanetPlan *) parent;

  orr_render_tile (tile->output == ORR_AOV_BEAUTY ? plan->beauty_shader : plan->aov_shader, tile);
  if (tile->output == ORR_AOV_BEAUTY && plan->color_limit.n_colors > 0)
    orr_color_limit_apply (&plan->color_limit, tile);
}

OrrRampSet *
orr_planet_describe_ramps (const OrrPlan *parent, GCancellable *cancellable)
{
  const OrrPlanetPlan *plan = (const OrrPlanetPlan *) parent;
  OrrRampSet *set =
      plan->beauty_shader->palette ? orr_shader_describe_ramps (plan->beauty_shader, cancellable) : nullptr;

  for (int i = 0; set && plan->color_limit.n_colors > 0 && i < set->n_ramps; i++)
    for (OrrRampTone *tone = set->ramps[i].tones; tone < set->ramps[i].tones + set->ramps[i].n_tones; tone++)
      if (tone->source == ORR_TONE_AUTOMATIC)
        {
          tone->color = orr_color_limit_map (&plan->color_limit, tone->color);
          tone->entry = orr_color_list_find (orr_style_get_ramp_palette (&parent->args->style), tone->color);
        }
  return set;
}
