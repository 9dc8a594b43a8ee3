#include "effects/planet/world-params.h"
#include "effects/planet/variants/variant.h"
#include "effects/planet/world-biome-params.h"

#define PAGE_FEATURES N_ ("Features")

#define TYPE_CHOICE(type)                                                                                    \
  { orr_##type##_class.name, orr_##type##_class.label, orr_##type##_class.implied_by },
static const OrrChoice type_choices[] = { ORR_WORLD_TYPE_LIST (TYPE_CHOICE){ nullptr } };

static const OrrChoice color_sources[] = { { "swatches", N_ ("Swatches") },
                                           { "gradient", N_ ("GIMP gradient") },
                                           { nullptr } };

/* Whether a parameter affects the output of ARGS. USAGE holds the maps that the parameter changes, and the
 * ORR_USED_* flags. */
static bool
is_visible (const OrrWorldArgs *args, OrrUsage usage)
{
  if (args->is_stylized && (usage & ORR_USED_UNLESS_STYLIZED))
    return false;
  return (usage & ~ORR_USED_UNLESS_STYLIZED & ~args->hidden_maps) != 0;
}

/* Defines an is_sensitive function from an EXPRESSION in `args`, the resolved OrrWorldArgs, and `usage`, the
 * OrrWorldParamUsage of its type. */
#define DEFINE_CONDITION(name, expression)                                                                   \
  static bool name (const OrrArgs *parent)                                                                   \
  {                                                                                                          \
    const OrrWorldArgs *args = (const OrrWorldArgs *) parent;                                                \
    const OrrWorldParamUsage *usage = &args->params.generator->usage;                                        \
    return (expression);                                                                                     \
  }

DEFINE_CONDITION (uses_sea_level, is_visible (args, usage->sea_level))
DEFINE_CONDITION (uses_continent_size, is_visible (args, usage->continent_size))
DEFINE_CONDITION (uses_roughness, is_visible (args, usage->roughness))
DEFINE_CONDITION (uses_temperature, is_visible (args, usage->temperature))
DEFINE_CONDITION (uses_moisture, is_visible (args, usage->moisture))
DEFINE_CONDITION (uses_cloud_cover, is_visible (args, usage->cloud_cover))
DEFINE_CONDITION (uses_glow_color, is_visible (args, usage->glow_color))
DEFINE_CONDITION (uses_accent_color, is_visible (args, usage->accent_color))
DEFINE_CONDITION (uses_craters, is_visible (args, usage->craters))
DEFINE_CONDITION (uses_bands, is_visible (args, usage->bands))
DEFINE_CONDITION (uses_storms, is_visible (args, usage->storms))
DEFINE_CONDITION (uses_activity, is_visible (args, usage->activity))
DEFINE_CONDITION (uses_arms, is_visible (args, usage->arms))
DEFINE_CONDITION (uses_painter, is_visible (args, usage->painter))
DEFINE_CONDITION (uses_seed, is_visible (args, usage->seed) || args->is_seed_shared)

DEFINE_CONDITION (uses_colors, is_visible (args, usage->low_color) || is_visible (args, usage->mid_color)
                                   || is_visible (args, usage->high_color))
DEFINE_CONDITION (uses_low_color,
                  is_visible (args, usage->low_color) && !orr_world_has_gradient (&args->params))
DEFINE_CONDITION (uses_mid_color,
                  is_visible (args, usage->mid_color) && !orr_world_has_gradient (&args->params))
DEFINE_CONDITION (uses_high_color,
                  is_visible (args, usage->high_color) && !orr_world_has_gradient (&args->params))

DEFINE_CONDITION (uses_biome_encoding, is_visible (args, usage->painter) && args->params.biome_map)
DEFINE_CONDITION (uses_pattern_repeat, is_visible (args, usage->painter) && args->params.painter.patterns)
DEFINE_CONDITION (uses_palette_blend, is_visible (args, usage->painter | ORR_USED_UNLESS_STYLIZED))

static bool
uses_gradient (const OrrArgs *args)
{
  return uses_colors (args) && ((const OrrWorldArgs *) args)->params.color_source == ORR_COLORS_FROM_GRADIENT;
}

static bool
has_variant (const OrrArgs *args)
{
  return ((const OrrWorldArgs *) args)->variant != nullptr;
}

static bool
uses_color_seed (const OrrArgs *args)
{
  return ((const OrrWorldArgs *) args)->has_color_schemes;
}

const OrrParam orr_world_type_params[] = {
  { "type", N_ ("Type"), N_ ("The kind of world"), ORR_CHOICE (OrrWorldArgs, params.type, type_choices, 0),
    .flags = ORR_PARAM_INVALIDATES_MAPS },
  { "variant", N_ ("Variant"), N_ ("The kind of world within the type; auto lets the seed choose"),
    ORR_FIELD (TEXT, OrrWorldArgs, variant), .catalog = &orr_variant_catalog,
    .flags = ORR_PARAM_AUTO | ORR_PARAM_INVALIDATES_MAPS, .is_sensitive = has_variant, .revision = 1 },
  ORR_SEED_PARAM (.flags = ORR_PARAM_INVALIDATES_MAPS, .is_sensitive = uses_seed),
  { nullptr },
};

const OrrParam orr_world_params[] = {
  { "sea-level", N_ ("Sea level"), N_ ("The share of the surface under the sea"),
    ORR_DOUBLE (OrrWorldArgs, params.sea_level, 0, 0, 1), .page = ORR_PAGE_WORLD,
    .flags = ORR_PARAM_AUTO | ORR_PARAM_INVALIDATES_MAPS | ORR_PARAM_ZERO_IS_OFF,
    .is_sensitive = uses_sea_level },
  { "continent-size", N_ ("Continent size"), N_ ("From many islands to a few great masses"),
    ORR_DOUBLE (OrrWorldArgs, params.continent_size, 0, 0, 1), .page = ORR_PAGE_WORLD,
    .flags = ORR_PARAM_AUTO | ORR_PARAM_INVALIDATES_MAPS, .is_sensitive = uses_continent_size },
  { "roughness", N_ ("Roughness"), N_ ("From smooth to jagged"),
    ORR_DOUBLE (OrrWorldArgs, params.roughness, 0, 0, 1), .page = ORR_PAGE_WORLD,
    .flags = ORR_PARAM_AUTO | ORR_PARAM_INVALIDATES_MAPS, .is_sensitive = uses_roughness },
  { "temperature", N_ ("Temperature"), N_ ("From frozen to scorched"),
    ORR_DOUBLE (OrrWorldArgs, params.temperature, 0, 0, 1), .page = ORR_PAGE_WORLD,
    .flags = ORR_PARAM_AUTO | ORR_PARAM_INVALIDATES_MAPS, .is_sensitive = uses_temperature },
  { "moisture", N_ ("Moisture"), N_ ("From desert to jungle"),
    ORR_DOUBLE (OrrWorldArgs, params.moisture, 0, 0, 1), .page = ORR_PAGE_WORLD,
    .flags = ORR_PARAM_AUTO | ORR_PARAM_INVALIDATES_MAPS, .is_sensitive = uses_moisture },
  { "cloud-cover", N_ ("Cloud cover"), N_ ("The share of the sky under cloud"),
    ORR_DOUBLE (OrrWorldArgs, params.cloud_cover, 0, 0, 1), .page = ORR_PAGE_WORLD,
    .flags = ORR_PARAM_AUTO | ORR_PARAM_INVALIDATES_MAPS | ORR_PARAM_ZERO_IS_OFF,
    .is_sensitive = uses_cloud_cover },
  { "color-seed", N_ ("Color seed"), N_ ("Other colors on the same geography; auto follows the seed"),
    ORR_FIELD (SEED, OrrWorldArgs, params.color_seed), ORR_RANGE (0, G_MININT32 + 1, G_MAXINT32),
    .page = ORR_PAGE_COLORS, .flags = ORR_PARAM_AUTO, .is_sensitive = uses_color_seed, .revision = 1 },
  { "color-source", N_ ("Colors from"), N_ ("Where the surface takes its colors from"),
    ORR_CHOICE (OrrWorldArgs, params.color_source, color_sources, ORR_COLORS_FROM_SWATCHES),
    .page = ORR_PAGE_COLORS, .flags = ORR_PARAM_INVALIDATES_MAPS, .is_sensitive = uses_colors },
  { "low-color", N_ ("Low color"), N_ ("Seas, plains or dark bands"),
    ORR_FIELD (COLOR, OrrWorldArgs, params.low_color), .page = ORR_PAGE_COLORS,
    .flags = ORR_PARAM_AUTO | ORR_PARAM_INVALIDATES_MAPS, .is_sensitive = uses_low_color },
  { "mid-color", N_ ("Middle color"), N_ ("Plants, or the usual ground"),
    ORR_FIELD (COLOR, OrrWorldArgs, params.mid_color), .page = ORR_PAGE_COLORS,
    .flags = ORR_PARAM_AUTO | ORR_PARAM_INVALIDATES_MAPS, .is_sensitive = uses_mid_color },
  { "high-color", N_ ("High color"), N_ ("Dry land, highlands or bright bands"),
    ORR_FIELD (COLOR, OrrWorldArgs, params.high_color), .page = ORR_PAGE_COLORS,
    .flags = ORR_PARAM_AUTO | ORR_PARAM_INVALIDATES_MAPS, .is_sensitive = uses_high_color },
  { "accent-color", N_ ("Accent color"), N_ ("A variant’s special feature, such as salt, sulfur or a storm"),
    ORR_FIELD (COLOR, OrrWorldArgs, params.accent_color), .page = ORR_PAGE_COLORS,
    .flags = ORR_PARAM_AUTO | ORR_PARAM_INVALIDATES_MAPS, .is_sensitive = uses_accent_color, .revision = 1 },
  { "glow-color", N_ ("Glow color"), N_ ("Cities, lava and other lights"),
    ORR_FIELD (COLOR, OrrWorldArgs, params.glow_color), .page = ORR_PAGE_COLORS,
    .flags = ORR_PARAM_AUTO | ORR_PARAM_INVALIDATES_MAPS, .is_sensitive = uses_glow_color },
  { "gradient", N_ ("Gradient"), N_ ("Colors from the lowest ground to the highest"),
    ORR_FIELD (GRADIENT, OrrWorldArgs, params.gradient), .page = ORR_PAGE_COLORS,
    .flags = ORR_PARAM_INVALIDATES_MAPS, .is_sensitive = uses_gradient },
  { nullptr },
};

/* The type, page and flags of a 0..1 parameter for FIELD of OrrWorldParams, active under CONDITION. */
#define FEATURE_AMOUNT(field, condition, extra_flags)                                                        \
  ORR_DOUBLE (OrrWorldArgs, params.field, 0, 0, 1), .page = PAGE_FEATURES,                                   \
      .flags = ORR_PARAM_AUTO | ORR_PARAM_INVALIDATES_MAPS | (extra_flags), .is_sensitive = (condition)

const OrrParam orr_world_volume_params[] = {
  { "arms", N_ ("Arms"), N_ ("How many spiral arms there are"), ORR_INT (OrrWorldArgs, params.arms, 2, 1, 8),
    .page = PAGE_FEATURES, .flags = ORR_PARAM_AUTO | ORR_PARAM_INVALIDATES_MAPS, .is_sensitive = uses_arms },
  { nullptr },
};

const OrrParam orr_world_feature_params[] = {
  { "craters", N_ ("Craters"), N_ ("From untouched to battered"),
    FEATURE_AMOUNT (craters, uses_craters, ORR_PARAM_ZERO_IS_OFF) },
  { "bands", N_ ("Bands"), N_ ("From a few broad bands to many narrow ones"),
    FEATURE_AMOUNT (bands, uses_bands, 0) },
  { "storms", N_ ("Storms"), N_ ("How many oval storms there are, and how large the great one is"),
    FEATURE_AMOUNT (storms, uses_storms, ORR_PARAM_ZERO_IS_OFF) },
  { "activity", N_ ("Activity"), N_ ("How many volcanoes, lights or star spots there are"),
    FEATURE_AMOUNT (activity, uses_activity, ORR_PARAM_ZERO_IS_OFF) },

  { "biome-map", N_ ("Biome map"),
    N_ ("A picture, however small, with red for sand, green for plants, blue for water and white for ice"),
    ORR_FIELD (BUFFER, OrrWorldArgs, params.biome_map), .page = PAGE_FEATURES,
    .flags = ORR_PARAM_INVALIDATES_MAPS | ORR_PARAM_RAW_DATA, .is_sensitive = uses_painter },
  ORR_BIOME_PARAMS (OrrWorldArgs, params.painter, "biome-palette", 1, PAGE_FEATURES,
                    ORR_PARAM_INVALIDATES_MAPS, uses_painter, uses_biome_encoding, uses_pattern_repeat,
                    uses_palette_blend),
  { nullptr },
};

/* Replaces an auto variant in ARGS by the one that the seed selects, and returns the variant. Returns nullptr
 * if the type has none, or if orr_world_args_check_variant() fails. */
static const OrrVariant *
resolve_variant (OrrWorldArgs *args)
{
  if (!args->variant && !args->has_no_variant)
    args->variant = g_strdup (orr_variant_select (args->params.type, args->params.seed));

  const OrrCatalogEntry *entry = args->variant ? orr_variant_catalog.find (args->variant, nullptr) : nullptr;
  return entry && entry->choice == args->params.type ? (const OrrVariant *) entry : nullptr;
}

OrrAppearance
orr_world_args_resolve (OrrWorldArgs *args)
{
  args->params.seed = args->parent.seed;
  orr_resolve_int (&args->params.color_seed, args->params.seed);
  orr_world_set_generator (&args->params, orr_world_classes[args->params.type]);

  const OrrVariant *variant = resolve_variant (args);
  OrrAppearance appearance =
      variant ? orr_variant_resolve (variant, &args->params) : orr_world_resolve (&args->params);
  args->has_color_schemes = variant && variant->schemes->len > 0;
  /* A dialog displays a value even for a parameter that the type ignores. */
  for (const OrrParam *param = orr_world_params; param->name; param++)
    if (param->type == ORR_PARAM_DOUBLE)
      orr_resolve_double (&ORR_PARAM_VALUE (double, param, args), 0);
  return appearance;
}

bool
orr_world_args_check_variant (const OrrWorldArgs *resolved, GError **error)
{
  /* Without the files, every seed would silently give another world. */
  if (!orr_variant_select (0, 0))
    {
      g_set_error_literal (error, ORR_ERROR, ORR_ERROR_FILE,
                           _ ("Orrery’s “worlds” directory is missing or empty. Install Orrery again."));
      return false;
    }
  if (!resolved->variant)
    return true;

  const OrrCatalogEntry *entry = orr_variant_catalog.find (resolved->variant, error);
  if (entry && entry->choice != resolved->params.type)
    g_set_error (error, ORR_ERROR, ORR_ERROR_ARGUMENT,
                 _ ("The variant “%s” has the type “%s”, not “%s”. Leave out “type” or “variant”."),
                 entry->name, type_choices[entry->choice].name, type_choices[resolved->params.type].name);
  return entry && entry->choice == resolved->params.type;
}
