/* orrery-planet: the frames of a spinning planet, and optionally its passes: the unlit outputs of
 * render/shaders/aov.h. */
#include "core/overrides.h"
#include "effects/planet/migration.h"
#include "effects/planet/plan.h"
#include "effects/planet/relief-check.h"
#include "effects/registry.h"
#include "render/shaders/aov.h"

static const OrrOutput pass_outputs[ORR_N_AOVS] = {
  [ORR_AOV_BEAUTY] = { "color" },
  [ORR_AOV_ALBEDO] = { "unlit" },
  [ORR_AOV_NORMAL] = { "normal", .is_data = true },
  [ORR_AOV_EMISSION] = { "glow" },
  [ORR_AOV_CLOUDS] = { "clouds" },
};

/* The measure hook (core/effect.h): adds the passes to PLAN's outputs, and fails if the variant or the
 * ramps are invalid, or if the height and normal maps are swapped. */
static bool
measure (OrrPlan *plan, const OrrContext *, GError **error)
{
  const OrrPlanetArgs *args = (const OrrPlanetArgs *) plan->args;
  g_autofree OrrRampSet *ramps = orr_planet_read_ramps (plan->args, error);

  if (!ramps || !orr_world_args_check_variant (&args->world, error))
    return false;
  if (!orr_planet_is_solid (args))
    return true;
  if (args->has_passes)
    {
      plan->n_outputs = ORR_N_AOVS;
      memcpy (plan->outputs, pass_outputs, sizeof pass_outputs);
    }
  return orr_planet_check_relief_maps (&args->scene.body.maps, error);
}

/* Format 1 kept a palette that only the pixel style used. */
static void
migrate_format_1 (OrrOverrides *overrides)
{
  OrrStyleArgs *style = &overrides->values->style;

  if (style->style == ORR_STYLE_TOON)
    style->palette_source = ORR_PALETTE_SOURCE_BUILT_IN;
  orr_world_migrate_format_1 (overrides);
}

const OrrEffect orr_planet_effect = {
  .name = "planet",
  .label = N_ ("Planet"),
  .blurb = N_ ("Spin a planet, from a seed or from your own maps"),
  .help = N_ ("Makes a new image with one layer for each frame of a seamless loop. Pick a type and a seed, "
              "or bring flat maps."),
  .kind = ORR_GENERATOR,
  .args_size = sizeof (OrrPlanetArgs),
  .plan_size = sizeof (OrrPlanetPlan),
  .tables = { orr_world_type_params, orr_style_params, orr_planet_frame_params, orr_world_params,
              orr_world_feature_params, orr_world_volume_params, orr_planet_params, orr_planet_scene_params,
              orr_ramp_params, orr_generator_params, orr_sheet_params },
  .animated_param = "terraform",
  .resolve = orr_planet_resolve,
  .migrate_format_1 = migrate_format_1,
  .measure = measure,
  .prepare = orr_planet_prepare,
  .clear = orr_planet_clear,
  .render = orr_planet_render,
  .describe_ramps = orr_planet_describe_ramps,
};
