/* The names of ramps, and the text form of an OrrRampSet (ramp-set.h). */
#include "core/ramp-set.h"

#define AUTOMATIC_KEYWORD "auto"
#define NEIGHBOR_KEYWORD "-"

constexpr gsize MAX_EXCERPT_BYTES = 60;
constexpr gsize MAX_ENTRY_DIGITS = 3;

static const struct
{
  const char *name, *label;
} materials[ORR_N_RAMP_MATERIALS] = {
  [ORR_RAMP_SEA] = { "sea", N_ ("Sea") },
  [ORR_RAMP_LAND] = { "land", N_ ("Land") },
  [ORR_RAMP_BAND] = { "band", N_ ("Band") },
  [ORR_RAMP_SURFACE] = { "surface", N_ ("Surface") },
  [ORR_RAMP_ICE] = { "ice", N_ ("Ice") },
  [ORR_RAMP_CLOUD] = { "cloud", N_ ("Clouds") },
  [ORR_RAMP_GLOW] = { "glow", N_ ("Glow") },
  [ORR_RAMP_LIGHTS] = { "lights", N_ ("Night lights") },
  [ORR_RAMP_LIGHTNING] = { "lightning", N_ ("Lightning") },
  [ORR_RAMP_AIR] = { "air", N_ ("Air") },
  [ORR_RAMP_RIM] = { "rim", N_ ("Rim light") },
  [ORR_RAMP_HALO] = { "halo", N_ ("Halo") },
  [ORR_RAMP_PLUME] = { "plume", N_ ("Plumes") },
  [ORR_RAMP_RINGS] = { "rings", N_ ("Rings") },
  [ORR_RAMP_GAS] = { "gas", N_ ("Gas") },
  [ORR_RAMP_ACCENT] = { "accent", N_ ("Accent") },
  [ORR_RAMP_OUTLINE] = { "outline", N_ ("Outline") },
};

char *
orr_ramp_format_name (const OrrNamedRamp *ramp)
{
  const char *name = materials[ramp->material].name;

  return ramp->number > 0 ? g_strdup_printf ("%s-%d", name, ramp->number) : g_strdup (name);
}

char *
orr_ramp_format_label (const OrrNamedRamp *ramp)
{
  const char *label = _ (materials[ramp->material].label);

  return ramp->number > 0 ? g_strdup_printf ("%s %d", label, ramp->number) : g_strdup (label);
}

/* Sets ERROR to say that TEXT is invalid, followed by the translated sentence REMEDY. Returns false. */
static bool
set_syntax_error (const char *text, const char *remedy, GError **error)
{
  g_autofree char *excerpt = g_utf8_make_valid (text, MIN (strlen (text), MAX_EXCERPT_BYTES));

  g_set_error (error, ORR_ERROR, ORR_ERROR_ARGUMENT, _ ("“ramps” cannot contain “%s”. %s"), excerpt, remedy);
  return false;
}

static bool
set_name_error (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (nullptr);

  for (OrrRampMaterial material = 0; material < ORR_N_RAMP_MATERIALS; material++)
    {
      g_string_append_printf (names, "%s%s", material > 0 ? ", " : "", materials[material].name);
      if (material < ORR_N_NUMBERED_MATERIALS)
        g_string_append_printf (names, ", %s-1 … %s-%d", materials[material].name, materials[material].name,
                                ORR_MAX_RAMP_NUMBER);
    }

  g_autofree char *remedy = g_strdup_printf (_ ("Choose one of: %s."), names->str);
  return set_syntax_error (name, remedy, error);
}

/* The length of the LENGTH bytes of WORD without a final "s". */
static gsize
get_singular_length (const char *word, gsize length)
{
  return length - (length > 0 && g_ascii_tolower (word[length - 1]) == 's');
}

/* Sets RAMP's material and number from NAME, which may be singular or plural, in any letter case. A space, an
 * underscore or nothing may replace the hyphen before the number. */
static bool
parse_name (const char *name, OrrNamedRamp *ramp, GError **error)
{
  gsize word_length = strcspn (name, " \t-_0123456789"), length = get_singular_length (name, word_length);
  const char *digits = name + word_length + strspn (name + word_length, " \t-_");
  guint64 number = 0;

  for (OrrRampMaterial material = 0; material < ORR_N_RAMP_MATERIALS; material++)
    {
      const char *candidate = materials[material].name;

      if (get_singular_length (candidate, strlen (candidate)) == length
          && g_ascii_strncasecmp (name, candidate, length) == 0
          && (!name[word_length]
              || (material < ORR_N_NUMBERED_MATERIALS
                  && g_ascii_string_to_unsigned (digits, 10, 1, ORR_MAX_RAMP_NUMBER, &number, nullptr))))
        {
          *ramp = (OrrNamedRamp){ material, (int) number };
          return true;
        }
    }
  return set_name_error (name, error);
}

static bool
parse_tone (const char *word, OrrRampTone *tone, GError **error)
{
  guint64 entry;

  *tone = (OrrRampTone){ .entry = -1 };
  if (g_ascii_strcasecmp (word, AUTOMATIC_KEYWORD) == 0)
    tone->source = ORR_TONE_AUTOMATIC;
  else if (g_str_equal (word, NEIGHBOR_KEYWORD))
    tone->source = ORR_TONE_NEIGHBOR;
  else if (orr_packed_color_parse (word, &tone->color))
    tone->source = ORR_TONE_COLOR;
  else if (strlen (word) <= MAX_ENTRY_DIGITS
           && g_ascii_string_to_unsigned (word, 10, 0, G_MAXINT16, &entry, nullptr))
    *tone = (OrrRampTone){ ORR_TONE_ENTRY, .entry = (gint16) entry };
  else
    return set_syntax_error (
        word,
        _ ("Write each tone as #rrggbb, as the index of a palette entry, as auto or as -, "
           "and put a semicolon between ramps."),
        error);
  return true;
}

/* Adds the ramp in CLAUSE, "NAME: TONE TONE…", to SET. */
static bool
parse_ramp (const char *clause, OrrRampSet *set, GError **error)
{
  g_auto (GStrv) parts = g_strsplit_set (clause, ":=", 2);
  g_auto (GStrv) words = g_strsplit_set (parts[1] ? parts[1] : "", " \t,", -1);
  OrrNamedRamp ramp = {};

  if (parts[1] && !parse_name (g_strstrip (parts[0]), &ramp, error))
    return false;
  if (parts[1] && orr_ramp_set_find (set, ramp.material, ramp.number))
    return set_syntax_error (clause, _ ("An earlier ramp has that name. Remove one of them."), error);
  for (char **word = words; *word; word++)
    {
      if (!**word)
        continue;
      if (ramp.n_tones == ORR_MAX_RAMP_TONES)
        return set_syntax_error (clause, _ ("Give at most 16 tones in a ramp."), error);
      if (!parse_tone (*word, &ramp.tones[ramp.n_tones++], error))
        return false;
    }
  if (ramp.n_tones == 0)
    return set_syntax_error (
        clause, _ ("Write a name, a colon and colors from light to shade, such as sea: #80d0ff #204080."),
        error);
  *orr_ramp_set_ensure (set, ramp.material, ramp.number) = ramp;
  return true;
}

OrrRampSet *
orr_ramp_set_parse (const char *text, GError **error)
{
  g_autofree OrrRampSet *set = g_new0 (OrrRampSet, 1);
  g_auto (GStrv) clauses = g_strsplit_set (text ? text : "", ";\r\n", -1);

  for (char **clause = clauses; *clause; clause++)
    if (*g_strstrip (*clause) && g_ascii_strcasecmp (*clause, AUTOMATIC_KEYWORD) != 0
        && !parse_ramp (*clause, set, error))
      return nullptr;
  return g_steal_pointer (&set);
}

static void
append_tone (GString *text, const OrrRampTone *tone)
{
  g_string_append_c (text, ' ');
  if (tone->source == ORR_TONE_COLOR)
    orr_color_print (orr_color_unpack (tone->color), text);
  else if (tone->source == ORR_TONE_ENTRY)
    g_string_append_printf (text, "%d", tone->entry);
  else
    g_string_append (text, tone->source == ORR_TONE_AUTOMATIC ? AUTOMATIC_KEYWORD : NEIGHBOR_KEYWORD);
}

char *
orr_ramp_set_format (const OrrRampSet *set)
{
  GString *text = g_string_new (nullptr);

  for (const OrrNamedRamp *ramp = set->ramps; ramp < set->ramps + set->n_ramps; ramp++)
    {
      g_autofree char *name = orr_ramp_format_name (ramp);

      g_string_append_printf (text, "%s%s:", text->len ? "; " : "", name);
      for (int i = 0; i < ramp->n_tones; i++)
        append_tone (text, &ramp->tones[i]);
    }
  return g_string_free (text, false);
}
