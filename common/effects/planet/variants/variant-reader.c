/* Parses a .world file. docs/variants.md describes the format. */
#include "core/key-file.h"
#include "effects/planet/variants/variant.h"
#include "effects/planet/world-params.h"

constexpr int FORMAT_VERSION = 1;

#define PARAMETERS_GROUP "Parameters"
#define COLORS_GROUP_PREFIX "Colors" /* followed by any name */
#define STOP_SEPARATOR ".."

static const OrrParam weight_param = { "weight", .type = ORR_PARAM_DOUBLE, ORR_RANGE (1, 0, 100) };

/* The storage for one value of a number, a choice or a color. */
typedef union
{
  double real;
  int integer;
  OrrColor color;
} VariantValue;

/* Parses TEXT as a value of PARAM, into COLOR if PARAM is a color and into NUMBER otherwise. */
static bool
parse_value (const OrrParam *param, const char *text, double *number, OrrColor *color, GError **error)
{
  OrrParam unbound = *param;
  VariantValue value = {};

  unbound.offset = 0;
  unbound.flags = 0;
  if (!text[strspn (text, " \t")])
    return orr_set_format_error (error, _ ("“%s” lacks a value. Write one, or a range such as 0.2..0.5."),
                                 param->name);
  if (!orr_param_set_text (&unbound, (OrrArgs *) &value, text, error))
    return false;
  if (param->type == ORR_PARAM_COLOR)
    *color = value.color;
  else
    *number = param->type == ORR_PARAM_DOUBLE ? value.real : value.integer;
  return true;
}

/* Like parse_value(), for a PARAM that is not a color. */
static bool
parse_number (const OrrParam *param, const char *text, double *number, GError **error)
{
  return parse_value (param, text, number, &(OrrColor){}, error);
}

/* Hashes NAME, ignoring letter case. Stored worlds depend on the result. */
static guint32
hash_variable_name (const char *name)
{
  guint32 hash = 0;

  for (; *name; name++)
    hash = orr_hash (hash, (guchar) g_ascii_tolower (*name));
  return hash;
}

/* Parses TEXT, "STOP..STOP @VARIABLE", into RANGE, whose key is set. The variable defaults to the key's name.
 */
static bool
parse_range (OrrVariantRange *range, const char *text, GError **error)
{
  const OrrParam *param = &range->key.param;
  g_auto (GStrv) parts = g_strsplit (text, "@", 2);
  g_auto (GStrv) stops = g_strsplit (*text && *parts[0] ? parts[0] : " ", STOP_SEPARATOR, -1);

  range->n_stops = (int) g_strv_length (stops);
  range->variable = hash_variable_name (*text && parts[1] ? g_strstrip (parts[1]) : param->name);
  if (strstr (text, STOP_SEPARATOR ".")
      || range->n_stops > (param->type == ORR_PARAM_CHOICE ? 1 : ORR_MAX_RANGE_STOPS))
    return orr_set_format_error (
        error, _ ("“%s” is not a valid range. Write up to %d numbers or colors, with two dots between them."),
        param->name, ORR_MAX_RANGE_STOPS);
  for (int i = 0; i < range->n_stops; i++)
    if (!parse_value (param, stops[i], &range->numbers[i], &range->colors[i], error))
      return false;
  return true;
}

/* Parses the key NAME with the value TEXT, and appends it to RANGES. Fails if they have that key already. */
static bool
add_range (GArray *ranges, const OrrWorldClass *generator, const char *name, const char *text, GError **error)
{
  OrrVariantRange range = {};

  if (!orr_variant_find_key (generator, name, &range.key, error) || !parse_range (&range, text, error))
    return false;
  for (guint i = 0; i < ranges->len; i++)
    if (g_str_equal (g_array_index (ranges, OrrVariantRange, i).key.param.name, range.key.param.name))
      return orr_set_format_error (error, _ ("“%s” is set twice. Remove one of the lines."), name);
  g_array_append_val (ranges, range);
  return true;
}

/* Reads GROUP into VARIANT's own ranges, or into SCHEME if that is not nullptr. */
static bool
read_ranges (GKeyFile *file, const char *group, OrrVariant *variant, OrrColorScheme *scheme, GError **error)
{
  g_auto (GStrv) keys = g_key_file_get_keys (file, group, nullptr, nullptr);
  GArray *ranges = scheme ? scheme->ranges : variant->ranges;

  for (char **key = keys; *key; key++)
    {
      g_autofree char *text = g_key_file_get_value (file, group, *key, nullptr);

      if (scheme && g_ascii_strcasecmp (*key, weight_param.name) == 0)
        {
          if (!parse_number (&weight_param, text, &scheme->weight, error))
            return false;
          continue;
        }
      if (!add_range (ranges, variant->generator, *key, text, error))
        return false;
      /* Only then does the color seed change the colors and nothing else. */
      if ((g_array_index (ranges, OrrVariantRange, ranges->len - 1).key.param.type == ORR_PARAM_COLOR)
          != (scheme != nullptr))
        return orr_set_format_error (error, _ ("“%s” is under [%s]. Move it under [%s]."), *key, group,
                                     scheme ? PARAMETERS_GROUP : COLORS_GROUP_PREFIX);
    }
  return true;
}

/* Fails if GROUP, the header, has an unknown key, since ignoring it would silently give another result. */
static bool
check_header_keys (GKeyFile *file, const char *group, GError **error)
{
  char *names[] = { "format", "type", "generator", "weight", "label", "description", nullptr };
  g_auto (GStrv) keys = g_key_file_get_keys (file, group, nullptr, nullptr);

  for (char **key = keys; *key; key++)
    {
      g_autofree char *name = g_strndup (*key, strcspn (*key, "[")); /* without its locale */

      if (!orr_strv_find_case_insensitive (names, name))
        return orr_set_format_error (error, _ ("“%s” is under [%s]. Move it under [%s]."), *key, group,
                                     PARAMETERS_GROUP);
    }
  return true;
}

static bool
read_group (GKeyFile *file, const char *group, OrrVariant *variant, GError **error)
{
  if (g_ascii_strcasecmp (group, ORR_HEADER_GROUP) == 0)
    return check_header_keys (file, group, error);
  if (g_ascii_strcasecmp (group, PARAMETERS_GROUP) == 0)
    return read_ranges (file, group, variant, nullptr, error);
  if (g_ascii_strncasecmp (group, COLORS_GROUP_PREFIX, strlen (COLORS_GROUP_PREFIX)) != 0)
    return orr_set_format_error (
        error, _ ("[%s] is not a group of a variant. Use [Parameters] or [Colors NAME]."), group);

  OrrColorScheme scheme = { weight_param.default_value,
                            g_array_new (false, false, sizeof (OrrVariantRange)) };
  g_array_append_val (variant->schemes, scheme);
  return read_ranges (file, group, variant,
                      &g_array_index (variant->schemes, OrrColorScheme, variant->schemes->len - 1), error);
}

/* The header's value for NAME in the user's language, or else untranslated; or nullptr. */
static char *
get_localized_value (GKeyFile *file, const char *name)
{
  char *value = g_key_file_get_locale_string (file, ORR_HEADER_GROUP, name, nullptr, nullptr);

  return value ? g_strstrip (value) : orr_key_file_get_header_value (file, name);
}

/* Sets VARIANT's generator: the one called NAME, or its type's own if NAME is nullptr. */
static bool
set_generator (OrrVariant *variant, const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (nullptr);

  variant->generator = orr_world_classes[variant->parent.choice];
  if (!name)
    return true;
  for (const OrrWorldClass *const *klass = orr_world_classes; *klass; klass++)
    {
      variant->generator = *klass;
      if (g_ascii_strcasecmp (name, (*klass)->name) == 0)
        return true;
      g_string_append_printf (names, "%s%s", names->len ? ", " : "", (*klass)->name);
    }
  return orr_set_format_error (error, _ ("There is no generator “%s”. Choose one of: %s."), name, names->str);
}

static bool
read_header (GKeyFile *file, OrrVariant *variant, GError **error)
{
  g_autofree char *format = orr_key_file_get_header_value (file, "format");
  g_autofree char *type_name = orr_key_file_get_header_value (file, "type");
  g_autofree char *generator = orr_key_file_get_header_value (file, "generator");
  g_autofree char *weight = orr_key_file_get_header_value (file, weight_param.name);
  guint64 version;
  double type = 0;

  if (!format || !type_name || !g_ascii_string_to_unsigned (format, 10, 1, G_MAXUINT64, &version, nullptr))
    return orr_set_format_error (
        error,
        _ ("It is not an Orrery variant. One starts with the lines [Orrery], format=%d and type=TYPE."),
        FORMAT_VERSION);
  if (version > FORMAT_VERSION)
    return orr_set_format_error (
        error, _ ("It is in format %s, from a newer Orrery; this one reads format %d. Update Orrery."),
        format, FORMAT_VERSION);
  if (!parse_number (&orr_world_type_params[0], type_name, &type, error))
    return false;
  variant->parent.choice = (int) type;
  variant->parent.label = get_localized_value (file, "label");
  variant->parent.description = get_localized_value (file, "description");
  if (!set_generator (variant, generator, error))
    return false;
  variant->parent.generator = variant->generator->name;
  variant->parent.tunings = variant->generator->tunings;
  return !weight || parse_number (&weight_param, weight, &variant->weight, error);
}

/* The length of the part of TEXT that holds the header: up to the second group if the text starts with the
 * header, and otherwise all of LENGTH. */
static gsize
get_header_length (const char *text, gsize length)
{
  static const char start[] = "[" ORR_HEADER_GROUP "]";
  const char *end = length > strlen (start) && memcmp (text, start, strlen (start)) == 0
                        ? g_strstr_len (text, (gssize) length, "\n[")
                        : nullptr;

  return end ? (gsize) (end - text) : length;
}

static bool
parse_variant (GMappedFile *contents, bool reads_ranges, OrrVariant *variant, GError **error)
{
  const char *text = g_mapped_file_get_contents (contents);
  gsize length = g_mapped_file_get_length (contents);
  g_autoptr (GKeyFile) file =
      orr_key_file_parse (text, reads_ranges ? length : get_header_length (text, length), error);

  if (!file || !read_header (file, variant, error))
    return false;
  if (!reads_ranges)
    return true;

  g_auto (GStrv) groups = g_key_file_get_groups (file, nullptr);
  for (char **group = groups; *group; group++)
    if (!read_group (file, *group, variant, error))
      return false;
  return true;
}

OrrVariant *
orr_variant_load (const char *path, const char *name, bool reads_ranges)
{
  OrrVariant *variant = g_new (OrrVariant, 1);
  GError **error = &variant->parent.error;

  *variant = (OrrVariant){ .parent = { g_strdup (name), .choice = -1 },
                           .path = g_strdup (path),
                           .weight = weight_param.default_value,
                           .ranges = g_array_new (false, false, sizeof (OrrVariantRange)),
                           .schemes = g_array_new (false, false, sizeof (OrrColorScheme)) };

  g_autoptr (GMappedFile) contents = orr_map_text_file (path, error);
  g_autofree char *display_name = g_filename_display_name (path);
  if (contents && !parse_variant (contents, reads_ranges, variant, error))
    g_prefix_error (error, "%s: ", display_name);
  if (!variant->parent.label)
    variant->parent.label = g_strdup (name);
  return variant;
}
