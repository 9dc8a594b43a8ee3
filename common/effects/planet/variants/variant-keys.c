/* The keys of a .world file: the planet's auto parameters, the shading models and the generator's tunings. */
#include "core/key-file.h"
#include "effects/planet/args.h"
#include "effects/planet/variants/variant.h"
#include "effects/registry.h"

static const OrrChoice brdfs[] = { [ORR_BRDF_LAMBERT] = { "lambert" },
                                   [ORR_BRDF_REGOLITH] = { "regolith" },
                                   [ORR_BRDF_GAS] = { "gas" },
                                   { nullptr } };

static const OrrChoice patterns[] = {
  [ORR_PATTERN_TERRAIN] = { "terrain" }, [ORR_PATTERN_ISLANDS] = { "islands" },
  [ORR_PATTERN_DUST] = { "dust" },       [ORR_PATTERN_BELTS] = { "belts" },
  [ORR_PATTERN_PANELS] = { "panels" },   { nullptr }
};

/* The members of OrrAppearance that a variant can set, but a script cannot. */
static const OrrParam model_params[] = {
  { "reflectance", ORR_FIELD (CHOICE, OrrAppearance, material.brdf), .choices = brdfs },
  { "pattern", ORR_FIELD (CHOICE, OrrAppearance, material.pattern), .choices = patterns },
  { nullptr },
};

/* Appends PARAM to KEYS if it is bound to a member of the struct of SIZE bytes at OFFSET. */
static void
add_key_if_member (GArray *keys, const OrrParam *param, OrrRangeTarget target, gsize offset, gsize size)
{
  OrrVariantKey key = { target, *param };

  key.param.offset -= offset;
  if (key.param.offset < size)
    g_array_append_val (keys, key);
}

/* Returns the OrrVariantKey values for a variant of GENERATOR. */
static GArray *
list_keys (const OrrWorldClass *generator)
{
  GArray *keys = g_array_new (false, false, sizeof (OrrVariantKey));

  for (int i = 0; generator->tunings && generator->tunings[i].name; i++)
    {
      const OrrTuning *tuning = &generator->tunings[i];
      OrrVariantKey key = { ORR_RANGE_TUNING,
                            { tuning->name, .type = ORR_PARAM_DOUBLE,
                              .offset = offsetof (OrrWorldParams, tunings) + i * sizeof (float),
                              ORR_RANGE (tuning->default_value, tuning->min, tuning->max) } };

      g_array_append_val (keys, key);
    }
  ORR_EACH_PARAM (param, &orr_planet_effect)
    if ((param->flags & ORR_PARAM_AUTO) && param->type != ORR_PARAM_SEED)
      {
        add_key_if_member (keys, param, ORR_RANGE_WORLD, offsetof (OrrWorldArgs, params),
                           sizeof (OrrWorldParams));
        add_key_if_member (keys, param, ORR_RANGE_APPEARANCE, offsetof (OrrPlanetArgs, scene.body.appearance),
                           sizeof (OrrAppearance));
      }
  for (const OrrParam *param = model_params; param->name; param++)
    add_key_if_member (keys, param, ORR_RANGE_APPEARANCE, 0, sizeof (OrrAppearance));
  return keys;
}

bool
orr_variant_find_key (const OrrWorldClass *generator, const char *name, OrrVariantKey *key, GError **error)
{
  g_autoptr (GArray) keys = list_keys (generator);

  for (guint i = 0; i < keys->len; i++)
    {
      *key = g_array_index (keys, OrrVariantKey, i);
      if (g_ascii_strcasecmp (name, key->param.name) == 0)
        return true;
    }

  g_autoptr (GString) names = g_string_new (nullptr);
  for (guint i = 0; i < keys->len; i++)
    g_string_append_printf (names, "%s%s", i ? ", " : "", g_array_index (keys, OrrVariantKey, i).param.name);
  return orr_set_format_error (error, _ ("The generator “%s” has no key “%s”. Choose one of: %s."),
                               generator->name, name, names->str);
}
