/* Converts argument values to and from text, for presets, settings parasites, GEGL properties and cache
 * keys. */
#include "core/param.h"

#define AUTO_KEYWORD "auto"
#define NO_COLOR_KEYWORD "none"

/* Uses 15 significant digits if they parse back to VALUE, and 17 otherwise. */
static char *
format_number (double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (text, sizeof text, "%.15g", value);
  return g_strdup (g_ascii_strtod (text, nullptr) == value ? text
                                                           : g_ascii_dtostr (text, sizeof text, value));
}

/* Returns COLORS in hexadecimal notation, separated by spaces. */
static char *
format_colors (const OrrColor *colors, guint n_colors)
{
  GString *text = g_string_new (nullptr);

  for (guint i = 0; i < n_colors; i++)
    {
      if (i > 0)
        g_string_append_c (text, ' ');
      orr_color_print (colors[i], text);
    }
  return g_string_free (text, false);
}

char *
orr_param_get_text (const OrrParam *param, const OrrArgs *args)
{
  if ((param->flags & ORR_PARAM_AUTO) && orr_param_is_default (param, args))
    return g_strdup (AUTO_KEYWORD);
  if (param->type > ORR_PARAM_COLOR && orr_param_is_default (param, args))
    return g_strdup ("");

  const OrrColor *color = &ORR_PARAM_VALUE (OrrColor, param, args);
  switch (param->type)
    {
    case ORR_PARAM_BOOL:
      return g_strdup (orr_param_get_number (param, args) != 0 ? "true" : "false");
    case ORR_PARAM_CHOICE:
      return g_strdup (param->choices[ORR_PARAM_VALUE (int, param, args)].name);
    case ORR_PARAM_COLOR:
      return color->a > 0 ? format_colors (color, 1) : g_strdup (NO_COLOR_KEYWORD);
    case ORR_PARAM_GRADIENT:
    case ORR_PARAM_PALETTE:
      {
        const GArray *list = ORR_PARAM_VALUE (GArray *, param, args);
        return format_colors ((OrrColor *) list->data, list->len);
      }
    case ORR_PARAM_BUFFER:
      return g_strdup_printf ("%d", ORR_PARAM_VALUE (OrrBuffer *, param, args)->serial);
    case ORR_PARAM_TEXT:
    case ORR_PARAM_FILE:
      return g_strdup (ORR_PARAM_VALUE (char *, param, args));
    default:
      return format_number (orr_param_get_number (param, args));
    }
}

bool
orr_param_is_equal (const OrrParam *param, const OrrArgs *first, const OrrArgs *second)
{
  g_autofree char *first_text = orr_param_get_text (param, first);
  g_autofree char *second_text = orr_param_get_text (param, second);

  return g_str_equal (first_text, second_text);
}

/* Sets ERROR to say that TEXT is invalid for PARAM, followed by the translated sentence REMEDY. Always
 * returns false. */
static bool
set_value_error (const OrrParam *param, const char *text, const char *remedy, GError **error)
{
  g_autofree char *excerpt = g_utf8_make_valid (text, MIN (strlen (text), 80));

  /* TRANSLATORS: an argument's name, the value given, and a sentence that says what to give instead. */
  g_set_error (error, ORR_ERROR, ORR_ERROR_ARGUMENT, _ ("“%s” cannot be “%s”. %s"), param->name, excerpt,
               remedy);
  return false;
}

static bool
parse_choice (const OrrParam *param, OrrArgs *args, const char *word, GError **error)
{
  for (int i = 0; param->choices[i].name; i++)
    if (g_ascii_strcasecmp (word, param->choices[i].name) == 0)
      return orr_param_set_number (param, args, i, error);

  g_autofree char *choices = orr_param_list_choices (param);
  g_autofree char *remedy = g_strdup_printf (_ ("Choose one of: %s."), choices);
  return set_value_error (param, word, remedy, error);
}

static bool
parse_bool (const OrrParam *param, OrrArgs *args, const char *word, GError **error)
{
  static const char *const words[] = { "false", "true", "no", "yes", "off", "on", "0", "1" };

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (g_ascii_strcasecmp (word, words[i]) == 0)
      return orr_param_set_number (param, args, i % 2, error);
  return set_value_error (param, word, _ ("Write true or false."), error);
}

/* Whether WORD, such as "1,500", is also within the range of PARAM if its comma is a thousands separator.
 * DECIMAL_VALUE is its value if the comma is a decimal separator. */
static bool
has_ambiguous_comma (const OrrParam *param, const char *word, double decimal_value)
{
  return g_regex_match_simple ("^[+-]?[1-9][0-9]{0,2},[0-9]{3}$", word, 0, 0)
         && 1000 * decimal_value >= param->min && 1000 * decimal_value <= param->max;
}

/* Sets PARAM in ARGS from WORD. An integer accepts no separator, since 1,000 and 1.000 could mean one or a
 * thousand. */
static bool
parse_number (const OrrParam *param, OrrArgs *args, const char *word, GError **error)
{
  g_autofree char *normalized = g_strdelimit (g_strdup (word), ",", '.');
  char *end;
  double value = g_ascii_strtod (normalized, &end);

  if (param->type != ORR_PARAM_DOUBLE && (*end || strspn (word, "+-0123456789") != strlen (word)))
    return set_value_error (param, word, _ ("Write a whole number, with digits only."), error);
  if (*end)
    return set_value_error (param, word, _ ("Write a number, such as 0.5."), error);
  if (has_ambiguous_comma (param, word, value))
    return set_value_error (param, word, _ ("The comma is ambiguous. Write a decimal point, or digits only."),
                            error);
  /* The numeric form of auto is only for scripts, which cannot pass a keyword as a number. */
  if (value < param->min && value == orr_param_get_pspec_min (param))
    {
      g_autofree char *remedy =
          g_strdup_printf (_ ("Use a value from %.10g to %.10g, or auto."), param->min, param->max);
      return set_value_error (param, word, remedy, error);
    }
  return orr_param_set_number (param, args, value, error);
}

/* Sets the color or color list PARAM from TEXT, in which spaces, tabs, commas or semicolons separate
 * colors. */
static bool
parse_colors (const OrrParam *param, OrrArgs *args, const char *text, GError **error)
{
  g_auto (GStrv) words = g_strsplit_set (text, " \t,;", -1);
  OrrColor colors[ORR_MAX_COLORS];
  int n_colors = 0, max_colors = param->type == ORR_PARAM_COLOR ? 1 : ORR_MAX_COLORS;

  for (char **word = words; *word; word++)
    {
      if (!**word)
        continue;
      if (n_colors == max_colors)
        return set_value_error (
            param, text, max_colors == 1 ? _ ("Give one color.") : _ ("Give at most 256 colors."), error);
      if (!orr_color_parse (*word, &colors[n_colors++]))
        return set_value_error (param, *word, _ ("Write a color as #rrggbb."), error);
    }
  if (n_colors == 0)
    return set_value_error (param, text, _ ("Write a color as #rrggbb."), error);
  if (param->type == ORR_PARAM_COLOR)
    orr_param_set_color (param, args, colors[0]);
  else
    orr_param_set_colors (param, args, colors, n_colors);
  return true;
}

/* Whether WORD requests the default: it is empty, "auto" for an ORR_PARAM_AUTO, or "none" for a color. */
static bool
is_default_text (const OrrParam *param, const char *word)
{
  if (!*word || ((param->flags & ORR_PARAM_AUTO) && g_ascii_strcasecmp (word, AUTO_KEYWORD) == 0))
    return true;
  return param->type == ORR_PARAM_COLOR && g_ascii_strcasecmp (word, NO_COLOR_KEYWORD) == 0;
}

bool
orr_param_set_text (const OrrParam *param, OrrArgs *args, const char *text, GError **error)
{
  g_autofree char *word = g_strstrip (g_strdup (text ? text : ""));

  if (is_default_text (param, word))
    {
      orr_param_reset (param, args);
      return true;
    }
  switch (param->type)
    {
    case ORR_PARAM_BOOL:
      return parse_bool (param, args, word, error);
    case ORR_PARAM_CHOICE:
      return parse_choice (param, args, word, error);
    case ORR_PARAM_COLOR:
    case ORR_PARAM_GRADIENT:
    case ORR_PARAM_PALETTE:
      return parse_colors (param, args, word, error);
    case ORR_PARAM_BUFFER:
      return set_value_error (param, word, _ ("It takes a layer, which text cannot hold."), error);
    case ORR_PARAM_TEXT:
    case ORR_PARAM_FILE:
      orr_param_set_string (param, args, text);
      return true;
    default:
      return parse_number (param, args, word, error);
    }
}
