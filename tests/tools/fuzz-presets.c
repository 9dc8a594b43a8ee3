/* Fuzzes the preset parser, which also reads settings parasites. Each mutated preset must either fail with a
 * valid message, or parse to arguments that survive serialization and parsing. Usage: SEED ROUNDS FILE... */
#include <stdio.h>

#include "core/data-directories.h"
#include "core/dispatch.h"
#include "io/presets/preset.h"

/* Tokens that mutations insert. */
static const char *const fragments[] = {
  "\n",
  "\r\n",
  "=",
  "[",
  "]",
  "#",
  "\\",
  ",",
  "-",
  " ",
  "\xef\xbb\xbf",
  "\xff",
  "nan",
  "inf",
  "1e999",
  "auto",
  "none",
  "2147483648",
  "#ff00ff ",
  "#ffff0000ffff0001 ",
  "[Arguments]\n",
  "[Layer surface-map]\nname=map\nuri=file:///map.xcf\ntattoo=2\n",
  "[de]",
  "%s%n",
  "0",
};

/* Returns a random integer in [0, COUNT). */
static int
draw_index (gsize count)
{
  return g_random_int_range (0, (int) count);
}

/* Appends a line that sets a random parameter of EFFECT to a repeated fragment. */
static void
append_argument (GString *text, const OrrEffect *effect)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  ORR_EACH_PARAM (param, effect)
    g_ptr_array_add (names, (gpointer) param->name);
  g_string_append_printf (text, "\n%s=", (char *) names->pdata[draw_index (names->len)]);

  const char *fragment = fragments[draw_index (G_N_ELEMENTS (fragments))];
  for (int n_repeats = g_random_boolean () ? 1 : draw_index (2 * (gsize) ORR_MAX_COLORS); n_repeats > 0;
       n_repeats--)
    g_string_append (text, fragment);
}

static void
mutate_text (GString *text, const OrrEffect *effect)
{
  int position = draw_index (text->len + 1);

  switch (draw_index (4))
    {
    case 0:
      g_string_insert_c (text, position, (char) draw_index (256));
      break;
    case 1:
      g_string_insert (text, position, fragments[draw_index (G_N_ELEMENTS (fragments))]);
      break;
    case 2:
      g_string_erase (text, position, draw_index (text->len - position + 1));
      break;
    default:
      append_argument (text, effect);
    }
}

/* Returns whether TEXT parses. Aborts if the error message is invalid, or if the result does not
 * round-trip. */
static bool
check_round_trip (const OrrEffect *effect, const GString *text)
{
  /* The data of a parasite is not NUL-terminated. */
  g_autofree char *unterminated = g_memdup2 (text->str, text->len);
  g_autoptr (GError) error = nullptr;
  g_autoptr (OrrPreset) preset =
      orr_preset_parse (effect, unterminated, text->len, ORR_PRESET_EDITABLE, "fuzz", &error);

  if (!preset)
    {
      g_assert_true (error && g_utf8_validate (error->message, -1, nullptr));
      return false;
    }
  g_autofree char *written = orr_preset_serialize (preset->overrides->values, preset->layers);
  g_autoptr (OrrPreset) reparsed =
      orr_preset_parse (effect, written, strlen (written), ORR_PRESET_EDITABLE, written, &error);
  g_assert_no_error (error);

  g_autofree char *rewritten = orr_preset_serialize (reparsed->overrides->values, reparsed->layers);
  g_assert_cmpstr (written, ==, rewritten);
  return true;
}

int
main (int argc, char **argv)
{
  g_return_val_if_fail (argc > 3, 2);

  int n_rounds = (int) g_ascii_strtoll (argv[2], nullptr, 10), n_accepted = 0;
  orr_set_data_directories (SOURCE_DATA_DIRECTORY, nullptr);
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  g_random_set_seed ((guint32) g_ascii_strtoull (argv[1], nullptr, 10));
  for (int round = 0; round < n_rounds; round++)
    {
      const char *path = argv[3 + draw_index (argc - 3)];
      g_autofree char *directory = g_path_get_dirname (path);
      g_autofree char *name = g_path_get_basename (directory);
      g_autofree char *original = nullptr;
      g_assert_true (g_file_get_contents (path, &original, nullptr, nullptr));

      const OrrEffect *effect = orr_find_effect (name);
      g_autoptr (GString) text = g_string_new (original);
      for (int n_mutations = 1 + draw_index (3); n_mutations > 0; n_mutations--)
        mutate_text (text, effect);
      for (const OrrEffect *const *reader = orr_get_kernels ()->effects; *reader; reader++)
        if (*reader == effect || (*reader)->preset_parent == effect)
          n_accepted += check_round_trip (*reader, text);
    }
  printf ("%d mutated presets, %d parsed successfully, no assertion failed\n", n_rounds, n_accepted);
  return 0;
}
