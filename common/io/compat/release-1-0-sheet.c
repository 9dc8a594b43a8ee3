/* Recognizes the files of a sprite sheet that Orrery 1.0 exported. Only the metadata with the stem of the
 * main file (the first page), and the pages that it lists, can be attributed to the export. The sheet of
 * another output, such as the normals, or a later page with Aseprite metadata, has the same contents as a
 * separate export of that name. */
#include "io/compat/release-1-0.h"
#include "io/encoders/png-probe.h"
#include "io/file-name.h"
#include "io/file-system.h"
#include "io/godot-resource.h"

#include <json-glib/json-glib.h>

/* Returns STEM[-PAGE_NUMBER]EXTENSION, where STEM is MAIN_PATH without ".png". The first page has no
 * number. */
static char *
build_page_path (const char *main_path, int page_index, const char *extension)
{
  g_autofree char *suffix = page_index > 0 ? g_strdup_printf ("-%d", page_index + 1) : g_strdup ("");

  return orr_build_sibling_path (main_path, ".png", suffix, extension);
}

/* Whether Orrery wrote the PNG at PATH, and it has the given size. WIDTH and HEIGHT are 0 if the metadata
 * does not state them. */
static bool
is_exported_png (const char *path, gint64 width, gint64 height)
{
  OrrPngProbe probe;

  return orr_png_probe (path, &probe) && probe.is_exported
         && (width == 0 || (probe.width == width && probe.height == height));
}

/* Returns a copy of the node at the JSONPath EXPRESSION, if exactly one matches and it has TYPE; else
 * nullptr. */
static JsonNode *
query_value (JsonNode *root, const char *expression, GType type)
{
  g_autoptr (JsonNode) result = json_path_query (expression, root, nullptr);
  JsonArray *matches = result ? json_node_get_array (result) : nullptr;
  JsonNode *node =
      matches && json_array_get_length (matches) == 1 ? json_array_get_element (matches, 0) : nullptr;

  return node && json_node_get_value_type (node) == type ? json_node_copy (node) : nullptr;
}

/* Whether the value at the JSONPath EXPRESSION is the string EXPECTED. */
static bool
has_string (JsonNode *root, const char *expression, const char *expected)
{
  g_autoptr (JsonNode) node = query_value (root, expression, G_TYPE_STRING);

  return node && g_str_equal (json_node_get_string (node), expected);
}

/* The integer at the JSONPath EXPRESSION, or -1. */
static gint64
query_int (JsonNode *root, const char *expression)
{
  g_autoptr (JsonNode) node = query_value (root, expression, G_TYPE_INT64);

  return node ? json_node_get_int (node) : -1;
}

/* Adds the JSON file of the page PAGE_INDEX to NAMES, and its PNG if Orrery wrote that at the stated size.
 * Returns false, adding nothing, unless release 1.0 wrote the JSON for this export and no other tool has
 * reformatted it. */
static bool
add_json_page (const char *main_path, int page_index, GPtrArray *names)
{
  g_autofree char *json_path = build_page_path (main_path, page_index, ".json"),
                  *png_path = build_page_path (main_path, page_index, ".png"),
                  *png_name = g_path_get_basename (png_path), *text = orr_read_text_file (json_path);
  g_autoptr (JsonNode) root =
      text && strstr (text, "\"Orrery\"") ? json_from_string (text, nullptr) : nullptr;
  g_autofree char *formatted = root ? json_to_string (root, true) : nullptr;

  if (!root || !g_str_equal (text, formatted) || !has_string (root, "$.meta.app", "Orrery")
      || !has_string (root, "$.meta.version", "1.0.0") || !has_string (root, "$.meta.image", png_name))
    return false;

  /* A later page belongs to this export only if it has PixiJS frame keys that start with the main file's
   * stem. */
  g_autofree char *stem_path = build_page_path (main_path, 0, ""), *stem = g_path_get_basename (stem_path),
                  *escaped_stem = g_regex_escape_string (stem, -1),
                  *pattern = g_strdup_printf ("\\A\\{\\s*\"frames\" : \\{\\s*\"%s_\\d+\"", escaped_stem);
  if (page_index > 0 && !g_regex_match_simple (pattern, text, G_REGEX_RAW, 0))
    return false;

  g_ptr_array_add (names, g_path_get_basename (json_path));
  if (is_exported_png (png_path, query_int (root, "$.meta.size.w"), query_int (root, "$.meta.size.h")))
    g_ptr_array_add (names, g_steal_pointer (&png_name));
  return true;
}

/* Adds the SpriteFrames resource, and the pages after the first that it lists, to NAMES. Godot makes the
 * paths absolute when it saves a resource, so a resource with relative paths is unedited. */
static void
add_godot_files (const char *main_path, GPtrArray *names)
{
  g_autofree char *path = build_page_path (main_path, 0, ".tres"), *text = orr_read_text_file (path);

  if (!text || !g_str_has_prefix (text, "[gd_resource type=\"SpriteFrames\" load_steps="))
    return;
  for (int page_index = 0;; page_index++)
    {
      g_autofree char *png_path = build_page_path (main_path, page_index, ".png"),
                      *png_name = g_path_get_basename (png_path), *literal = orr_godot_quote (png_name),
                      *line = g_strdup_printf ("\n[ext_resource type=\"Texture2D\" path=%s id=\"page_%d\"]\n",
                                               literal, page_index);
      if (!strstr (text, line))
        return;
      if (page_index == 0)
        g_ptr_array_add (names, g_path_get_basename (path));
      else if (is_exported_png (png_path, 0, 0))
        g_ptr_array_add (names, g_steal_pointer (&png_name));
    }
}

void
orr_find_release_1_0_sheet_files (const char *main_path, GPtrArray *names)
{
  for (int page_index = 0; add_json_page (main_path, page_index, names); page_index++)
    continue;
  add_godot_files (main_path, names);
}
