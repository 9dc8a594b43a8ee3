/* Resolves and prepares a shrouded world (shroud.h). */
#include "world/stages/shroud.h"
#include "world/world-random.h"

/* Keys that derive independent random sequences. */
enum : int
{
  KEY_PARAMS,
  KEY_WIND
};

/* The default low, middle and high colors: sulfuric acid clouds. */
static const guint32 schemes[][3] = { { 0x94704a, 0xdcc08e, 0xfaf2dc } };

void
orr_shroud_resolve (OrrWorldParams *params, OrrAppearance *appearance)
{
  OrrRandom random = orr_world_get_random (params, KEY_PARAMS);

  orr_resolve_random (&params->continent_size, &random, 0.4f, 0.6f);
  orr_resolve_random (&params->roughness, &random, 0.4f, 0.6f);
  orr_resolve_double (&params->storms, 0);
  orr_world_resolve_colors (params, schemes, G_N_ELEMENTS (schemes), 0.5f);
  orr_resolve_color (&params->accent_color,
                     orr_color_adjust (orr_world_sample_color (params, 0.15f), -0.02f, 0.7f, 0.8f));
  appearance->material.brdf = ORR_BRDF_GAS;
  appearance->material.flow = 6;
  appearance->atmosphere.density = 1;
  appearance->atmosphere.color = orr_world_sample_color (params, 0.7f);
}

bool
orr_shroud_prepare (OrrWorld *world, float turbulence, float cyclone_radius, int n_fields, OrrFieldFunc func,
                    GError **error)
{
  OrrShroudedWorld *shroud = (OrrShroudedWorld *) world;
  const OrrWorldParams *params = &world->params;
  OrrRandom random = orr_world_get_random (params, KEY_WIND);

  for (int i = 0; i < N_SHROUD_TONES; i++)
    world->biomes[i].color = orr_world_sample_color (params, 0.2f + 0.22f * i);
  world->biomes[SHROUD_BIOME_ACCENT].color = params->accent_color;
  world->n_biomes = SHROUD_BIOME_ACCENT + 1;
  orr_color_ramp_init (&shroud->ramp, params);
  shroud->accent_color = orr_color_to_linear (params->accent_color);
  shroud->seed = orr_random_bits (&random);
  orr_wind_init (&shroud->wind, &random, turbulence * (float) params->roughness);
  orr_wind_add_cyclones (&shroud->wind, world, &random, (int) ceil (params->storms * ORR_MAX_WIND_CYCLONES),
                         cyclone_radius);
  return (shroud->fields = orr_fields_new (n_fields, n_fields, func, world, error)) != nullptr;
}

void
orr_shroud_clear (OrrWorld *world)
{
  orr_free (((OrrShroudedWorld *) world)->fields);
}
