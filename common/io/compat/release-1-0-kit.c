/* Recognizes the files of a kit (io/kit.h) that Orrery 1.0 exported. Its web page, at MAIN_PATH, embeds the
 * textures and the shader, so each other file is unmodified if it matches the embedded copy. The strings here
 * are those of release 1.0, and must not be updated with the templates. */
#include "io/compat/release-1-0.h"
#include "io/file-name.h"
#include "io/file-system.h"
#include "io/godot-resource.h"

#define GDSHADER_PREFIX "shader_type canvas_item;\nrender_mode unshaded;\n\n"
#define GDSHADER_SUFFIX                                                                                      \
  "\nvarying vec4 tint;\n\nvoid vertex() {\n\ttint = COLOR;\n}\n\nvoid fragment() {\n"                       \
  "\t// TIME starts again every hour, so each speed is rounded to whole turns in one.\n"                     \
  "\tCOLOR = planet(UV, fract(round(speeds * 3600.0) * (TIME / 3600.0))) * tint;\n}\n"

static const char *const texture_names[] = {
  "surface", "relief", "clouds", "glow", "night", "lookup", "light"
};

static char *
build_texture_path (const char *main_path, const char *texture_name)
{
  g_autofree char *suffix = g_strconcat ("-", texture_name, nullptr);

  return orr_build_sibling_path (main_path, ".html", suffix, ".png");
}

/* Whether HTML contains the concatenation of PREFIX, TEXT and SUFFIX. */
static bool
html_contains (const char *html, const char *prefix, const char *text, const char *suffix)
{
  g_autofree char *expected = g_strconcat (prefix, text, suffix, nullptr);

  return strstr (html, expected) != nullptr;
}

/* Whether the web page HTML embeds the file at PATH as a data URL. */
static bool
is_unmodified_texture (const char *html, const char *path)
{
  g_autofree char *bytes = nullptr;
  gsize length;

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents (path, &bytes, &length, nullptr))
    return false;

  g_autofree char *base64 = g_base64_encode ((const guchar *) bytes, length);
  return html_contains (html, "url: \"data:image/png;base64,", base64, "\" },\n");
}

/* Whether the web page HTML embeds TEXT as its fragment shader. */
static bool
is_unmodified_fragment_shader (const char *, const char *html, const char *text)
{
  return html_contains (html, "type=\"x-shader/x-fragment\">", text, "</script>");
}

/* Whether the web page HTML embeds the body of the Godot shader TEXT. The embedded copy has no sampler hints,
 * and has the uniform initializers as comments. */
static bool
is_unmodified_godot_shader (const char *, const char *html, const char *text)
{
  if (!g_str_has_prefix (text, GDSHADER_PREFIX)
      || !g_str_has_suffix (text + strlen (GDSHADER_PREFIX), GDSHADER_SUFFIX))
    return false;

  g_autoptr (GRegex) hint = g_regex_new (" : filter_.*;", G_REGEX_RAW, 0, nullptr);
  g_autoptr (GRegex) initializer =
      g_regex_new ("^(uniform \\w+ \\w+) = (.*);", G_REGEX_MULTILINE | G_REGEX_RAW, 0, nullptr);
  g_autofree char *body = g_strndup (text + strlen (GDSHADER_PREFIX),
                                     strlen (text) - strlen (GDSHADER_PREFIX) - strlen (GDSHADER_SUFFIX));
  g_autofree char *unhinted = g_regex_replace_literal (hint, body, -1, 0, ";", 0, nullptr);
  g_autofree char *glsl =
      unhinted ? g_regex_replace (initializer, unhinted, -1, 0, "\\1; // = \\2", 0, nullptr) : nullptr;
  return glsl && html_contains (html, "precision highp sampler2D;\n\n", glsl, "\nuniform float seconds;");
}

static void
append_external_resource (GString *scene, const char *type, const char *path)
{
  g_autofree char *name = g_path_get_basename (path), *literal = orr_godot_quote (name);

  g_string_append_printf (scene, "[ext_resource type=\"%s\" path=%s]\n", type, literal);
}

/* Whether TEXT is the Godot scene that release 1.0 wrote for MAIN_PATH. That depends only on the file names,
 * so TEXT is compared with a reconstruction, both normalized. */
static bool
is_unmodified_scene (const char *main_path, const char *, const char *text)
{
  g_autofree char *shader_path = orr_build_sibling_path (main_path, ".html", "", ".gdshader");
  g_autoptr (GString) scene =
      g_string_new ("[gd_scene]\n[sub_resource type=\"ShaderMaterial\"]\nshader = ExtResource()\n"
                    "[node name=\"Planet\" type=\"Sprite2D\"]\nmaterial = SubResource(\"material\")\n"
                    "texture = ExtResource()\n");

  append_external_resource (scene, "Shader", shader_path);
  for (gsize i = 0; i < G_N_ELEMENTS (texture_names); i++)
    {
      g_autofree char *path = build_texture_path (main_path, texture_names[i]);

      append_external_resource (scene, "Texture2D", path);
      g_string_append_printf (scene, "shader_parameter/%s_map = ExtResource()\n", texture_names[i]);
    }

  g_autofree char *expected = orr_godot_normalize_resource (scene->str),
                  *actual = orr_godot_normalize_resource (text);
  return g_str_equal (actual, expected);
}

void
orr_find_release_1_0_kit_files (const char *main_path, GPtrArray *names)
{
  static const struct
  {
    const char *extension;
    bool (*is_unmodified) (const char *main_path, const char *html, const char *text);
  } text_files[] = { { ".frag", is_unmodified_fragment_shader },
                     { ".gdshader", is_unmodified_godot_shader },
                     { ".tscn", is_unmodified_scene } };
  g_autofree char *html = orr_read_text_file (main_path);

  if (!html || !strstr (html, "// A planet on a flat square."))
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (texture_names); i++)
    {
      g_autofree char *path = build_texture_path (main_path, texture_names[i]);
      if (is_unmodified_texture (html, path))
        g_ptr_array_add (names, g_path_get_basename (path));
    }
  for (gsize i = 0; i < G_N_ELEMENTS (text_files); i++)
    {
      g_autofree char *path = orr_build_sibling_path (main_path, ".html", "", text_files[i].extension),
                      *text = orr_read_text_file (path);
      if (text && text_files[i].is_unmodified (main_path, html, text))
        g_ptr_array_add (names, g_path_get_basename (path));
    }
}
