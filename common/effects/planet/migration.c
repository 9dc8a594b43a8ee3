/* Format 1 had no variants: each auto value came from the generator of the type. A migrated world names the
 * variant that has that generator's geography, and sets each value for which the variant would give another.
 */
#include "effects/planet/migration.h"
#include "effects/planet/args.h"

static const struct
{
  const char *type, *variant;
} format_1_variants[] = {
  { "terran", "earthlike" },   { "ocean", "islands" },          { "desert", "martian" },
  { "ice", "sea-ice" },        { "lava", "cracked-crust" },     { "machine", "circuitry" },
  { "moon", "maria" },         { "asteroid", "boulder" },       { "gas-giant", "jovian" },
  { "star", "main-sequence" }, { "ringed-giant", "saturnian" }, { "black-hole", "thin-disc" },
  { "galaxy", "spiral" },      { "toy", "storybook" },
};

/* Whether a variant can set PARAM of a planet or its maps, as opposed to a value that is derived from others.
 */
static bool
is_set_by_variant (const OrrParam *param)
{
  return (param->flags & ORR_PARAM_AUTO)
         && (param->offset - offsetof (OrrWorldArgs, params) < sizeof (OrrWorldParams)
             || param->offset - offsetof (OrrPlanetArgs, scene.body.appearance) < sizeof (OrrAppearance));
}

/* Sets the first parameter whose resolved value differs from that in EXPECTED, or returns false if there is
 * none. Later defaults can depend on it, so the caller repeats this. */
static bool
pin_first_difference (OrrOverrides *overrides, const OrrArgs *expected)
{
  g_autoptr (OrrArgs) actual = orr_args_resolve (overrides->values);

  ORR_EACH_PARAM (param, actual->effect)
    if (is_set_by_variant (param) && (param->revision == 0 || param->type == ORR_PARAM_COLOR)
        && orr_param_is_default (param, overrides->values) && !orr_param_is_default (param, expected)
        && !orr_param_is_equal (param, expected, actual))
      {
        orr_overrides_add (overrides, param);
        orr_param_copy (param, overrides->values, expected);
        return true;
      }
  return false;
}

void
orr_world_migrate_format_1 (OrrOverrides *overrides)
{
  OrrWorldArgs *args = (OrrWorldArgs *) overrides->values;
  const OrrParam *variant_param = orr_effect_find_param (args->parent.effect, "variant");

  /* Version 1.0 stored the choice of a palette with the toon style too, which ignored it. */
  if (args->parent.style.style == ORR_STYLE_TOON)
    args->parent.style.palette_source = ORR_PALETTE_SOURCE_BUILT_IN;
  if (args->variant)
    return;

  g_autoptr (OrrArgs) expected = orr_args_copy (&args->parent);
  ((OrrWorldArgs *) expected)->has_no_variant = true;
  expected->effect->resolve (expected);
  for (gsize i = 0; i < G_N_ELEMENTS (format_1_variants); i++)
    if (g_str_equal (format_1_variants[i].type, orr_world_classes[args->params.type]->name))
      {
        orr_overrides_add (overrides, variant_param);
        orr_param_set_string (variant_param, &args->parent, format_1_variants[i].variant);
      }
  while (pin_first_difference (overrides, expected))
    continue;
}
