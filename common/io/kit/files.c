#include "io/kit/files.h"
#include "core/thread-pool.h"
#include "io/compat/release-1-0.h"
#include "io/encoders/encoder.h"
#include "io/file-name.h"
#include "io/godot-resource.h"
#include "io/kit/templates.h"

#define PAGE_EXTENSION ".html"
#define SCENE_EXTENSION ".tscn"
#define GODOT_SHADER_EXTENSION ".gdshader"
#define TEXTURE_EXTENSION ".png"
#define IMPORT_EXTENSION ".png.import"

/* The state of one orr_kit_write_files() call. */
typedef struct
{
  const OrrKit *kit;
  const char *main_path;
  OrrFileTransaction *transaction;
  GHashTable *variables;                        /* name → value, for orr_kit_expand_template() */
  GBytes *encoded_textures[ORR_KIT_N_TEXTURES]; /* in memory, since the web page embeds them too */
  GError *encoding_errors[ORR_KIT_N_TEXTURES];
} KitWriter;

/* How a texture is filtered and wrapped. */
typedef struct
{
  const char *webgl_filter; /* the name of a WebGL constant */
  const char *godot_hints;  /* the suffix of a sampler's declaration */
} KitSampler;

/* A kit's text files, apart from each texture's import settings. The web page, the main file, is first. */
static const struct
{
  const char *extension;
  OrrKitTemplate template_id;
} text_files[] = {
  { PAGE_EXTENSION, ORR_KIT_TEMPLATE_WEB_PAGE },
  { ".frag", ORR_KIT_TEMPLATE_FRAGMENT_SHADER },
  { GODOT_SHADER_EXTENSION, ORR_KIT_TEMPLATE_GODOT_SHADER },
  { SCENE_EXTENSION, ORR_KIT_TEMPLATE_GODOT_SCENE },
};

/* Returns MAIN_PATH with EXTENSION in place of its own. */
static char *
build_text_path (const char *main_path, const char *extension)
{
  return orr_build_sibling_path (main_path, PAGE_EXTENSION, "", extension);
}

/* Returns STEM-TEXTURE_NAME followed by EXTENSION, where STEM is MAIN_PATH without its extension. */
static char *
build_texture_path (const char *main_path, OrrKitTexture texture, const char *extension)
{
  g_autofree char *suffix = g_strconcat ("-", orr_kit_get_texture_name (texture), nullptr);

  return orr_build_sibling_path (main_path, PAGE_EXTENSION, suffix, extension);
}

/* Implements OrrExportClass.find_normalizer. Only the Godot scene has a normal form. */
static OrrNormalizeFunc
find_normalizer (const char *path)
{
  return g_str_has_suffix (path, SCENE_EXTENSION) ? orr_godot_normalize_resource : nullptr;
}

OrrFileRequest *
orr_kit_build_file_request (const OrrSheetArgs *args, GError **error)
{
  static const char *const extensions[] = { PAGE_EXTENSION,  ".frag",           GODOT_SHADER_EXTENSION,
                                            SCENE_EXTENSION, TEXTURE_EXTENSION, IMPORT_EXTENSION,
                                            nullptr };
  static const OrrExportClass export_class = {
    /* Godot stores an image's UID and the user's import settings in this file. */
    .create_only_extension = IMPORT_EXTENSION,
    .find_normalizer = find_normalizer,
    .find_release_1_0_files = orr_find_release_1_0_kit_files,
  };
  const char *main_path = args->file;

  if (!main_path)
    g_set_error_literal (error, ORR_ERROR, ORR_ERROR_ARGUMENT,
                         _ ("A kit requires “file”. Set it to the path of the kit’s web page."));
  if (!main_path || !orr_check_file_name (main_path, PAGE_EXTENSION, true, error))
    return nullptr;

  OrrFileRequest *request = orr_file_request_new (&export_class, extensions, args->overwrite);
  for (gsize i = 0; i < G_N_ELEMENTS (text_files); i++)
    g_ptr_array_add (request->paths, build_text_path (main_path, text_files[i].extension));
  for (OrrKitTexture texture = 0; texture < ORR_KIT_N_TEXTURES; texture++)
    {
      g_ptr_array_add (request->paths, build_texture_path (main_path, texture, TEXTURE_EXTENSION));
      g_ptr_array_add (request->paths, build_texture_path (main_path, texture, IMPORT_EXTENSION));
    }
  return request;
}

/* Sets the template variable NAME, and takes ownership of VALUE. NAME must outlive WRITER. */
static void
set_variable (KitWriter *writer, const char *name, char *value)
{
  g_hash_table_insert (writer->variables, (char *) name, value);
}

/* Sets a template variable for each of the kit's uniforms. */
static void
set_uniform_variables (KitWriter *writer)
{
  GHashTableIter iter;
  gpointer name, value;

  for (g_hash_table_iter_init (&iter, writer->kit->uniforms); g_hash_table_iter_next (&iter, &name, &value);)
    set_variable (writer, name, g_strdup (value));
}

/* The file name of PATH as a Godot string literal. */
static char *
quote_file_name (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);

  return orr_godot_quote (name);
}

static KitSampler
get_sampler (OrrKitTexture texture)
{
  if (texture == ORR_KIT_LOOKUP)
    return (KitSampler){ "NEAREST", " : filter_nearest, repeat_disable" };
  if (texture == ORR_KIT_LIGHT)
    return (KitSampler){ "LINEAR", " : filter_linear, repeat_disable" };
  return (KitSampler){ "LINEAR_MIPMAP_LINEAR", " : filter_linear_mipmap_anisotropic, repeat_enable" };
}

/* Returns a line of the Godot scene for each uniform initializer that the regex INITIALIZER matches in
 * SHADER_BODY. Godot stores every uniform when it saves a scene. Since the scene already lists them, saving
 * it does not change its digest (io/transaction/digest.h). */
static char *
build_scene_uniforms (const GRegex *initializer, const char *shader_body)
{
  GString *lines = g_string_new (nullptr);
  g_autoptr (GMatchInfo) match = nullptr;

  for (g_regex_match (initializer, shader_body, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, nullptr))
    {
      g_autofree char *line = g_match_info_expand_references (match, "shader_parameter/\\2 = \\3\n", nullptr);
      g_string_append (lines, line);
    }
  g_string_replace (lines, "vec3(", "Vector3(", 0);
  return g_string_free (lines, false);
}

/* Sets the variables that hold shader code: in Godot's shading language if IS_GODOT, and else in GLSL ES. */
static void
set_shader_variables (KitWriter *writer, bool is_godot)
{
  GString *samplers = g_string_new (nullptr);

  for (OrrKitTexture texture = 0; texture < ORR_KIT_N_TEXTURES; texture++)
    g_string_append_printf (samplers, "uniform sampler2D %s_map%s;\n", orr_kit_get_texture_name (texture),
                            is_godot ? get_sampler (texture).godot_hints : "");
  set_variable (writer, "SAMPLERS", g_string_free (samplers, false));

  /* GLSL ES has no uniform initializers, so there they become comments, which the web page parses. */
  g_autofree char *body = orr_kit_expand_template (ORR_KIT_TEMPLATE_SHADER_BODY, writer->variables);
  g_autoptr (GRegex) initializer =
      g_regex_new ("^(uniform \\w+ (\\w+)) = (.*);", G_REGEX_MULTILINE, 0, nullptr);
  set_variable (writer, "SHADER",
                g_regex_replace (initializer, body, -1, 0, is_godot ? "\\0" : "\\1; // = \\3", 0, nullptr));
  set_variable (writer, "UNIFORMS", build_scene_uniforms (initializer, body));
  set_variable (writer, "FRAGMENT",
                orr_kit_expand_template (ORR_KIT_TEMPLATE_FRAGMENT_SHADER, writer->variables));
}

/* Sets the variables that list the textures: as data URLs for the web page, and as resources and shader
 * parameters for the Godot scene. */
static void
set_texture_variables (KitWriter *writer)
{
  GString *data_urls = g_string_new (nullptr), *resources = g_string_new (nullptr),
          *parameters = g_string_new (nullptr);

  for (OrrKitTexture texture = 0; texture < ORR_KIT_N_TEXTURES; texture++)
    {
      const char *name = orr_kit_get_texture_name (texture);
      GBytes *encoded = writer->encoded_textures[texture];
      g_autofree char *base64 =
          g_base64_encode (g_bytes_get_data (encoded, nullptr), g_bytes_get_size (encoded));
      g_autofree char *path = build_texture_path (writer->main_path, texture, TEXTURE_EXTENSION);
      g_autofree char *quoted_name = quote_file_name (path);

      g_string_append_printf (data_urls, "  %s_map: { filter: \"%s\", url: \"data:image/png;base64,%s\" },\n",
                              name, get_sampler (texture).webgl_filter, base64);
      g_string_append_printf (resources, "[ext_resource type=\"Texture2D\" path=%s id=\"%s\"]\n", quoted_name,
                              name);
      g_string_append_printf (parameters, "shader_parameter/%s_map = ExtResource(\"%s\")\n", name, name);
    }
  set_variable (writer, "TEXTURES", g_string_free (data_urls, false));
  set_variable (writer, "RESOURCES", g_string_free (resources, false));
  set_variable (writer, "PARAMETERS", g_string_free (parameters, false));
}

/* Writes the expansion of TEMPLATE_ID into the transaction as the file PATH. A Godot scene keeps the UID of
 * the file that it replaces. */
static bool
write_template (KitWriter *writer, OrrKitTemplate template_id, const char *path, GError **error)
{
  g_autofree char *expansion = orr_kit_expand_template (template_id, writer->variables);
  g_autoptr (GString) text = g_string_new (expansion);

  if (template_id == ORR_KIT_TEMPLATE_GODOT_SCENE)
    orr_godot_inherit_uid (text, path);
  return orr_file_transaction_write_file (writer->transaction, path, text->str, text->len, error);
}

/* Sets the template variables and writes each of text_files. Every texture must have been encoded. */
static bool
write_text_files (KitWriter *writer, GError **error)
{
  g_autofree char *stem_path = build_text_path (writer->main_path, "");
  g_autofree char *title = g_path_get_basename (stem_path);
  g_autofree char *godot_shader_path = build_text_path (writer->main_path, GODOT_SHADER_EXTENSION);

  set_variable (writer, "TITLE", g_markup_escape_text (title, -1));
  set_variable (writer, "SIZE",
                g_strdup_printf ("%d", writer->kit->textures[ORR_KIT_LOOKUP]->pixels.rect.width));
  set_variable (writer, "GDSHADER", quote_file_name (godot_shader_path));
  set_uniform_variables (writer);
  set_texture_variables (writer);
  for (gsize i = 0; i < G_N_ELEMENTS (text_files); i++)
    {
      g_autofree char *path = build_text_path (writer->main_path, text_files[i].extension);

      set_shader_variables (writer, text_files[i].template_id == ORR_KIT_TEMPLATE_GODOT_SHADER);
      if (!write_template (writer, text_files[i].template_id, path, error))
        return false;
    }
  return true;
}

/* Writes each encoded texture and its Godot import settings, or fails with the first encoding error. Godot
 * generates mipmaps only if the import settings request them. */
static bool
write_texture_files (KitWriter *writer, GError **error)
{
  for (OrrKitTexture texture = 0; texture < ORR_KIT_N_TEXTURES; texture++)
    {
      g_autofree char *path = build_texture_path (writer->main_path, texture, TEXTURE_EXTENSION);
      g_autofree char *import_path = build_texture_path (writer->main_path, texture, IMPORT_EXTENSION);
      GBytes *encoded = writer->encoded_textures[texture];

      if (!encoded)
        {
          g_propagate_error (error, g_steal_pointer (&writer->encoding_errors[texture]));
          return false;
        }
      set_variable (writer, "MIPMAPS", g_strdup (texture < ORR_KIT_LOOKUP ? "true" : "false"));
      if (!orr_file_transaction_write_file (writer->transaction, path, g_bytes_get_data (encoded, nullptr),
                                            g_bytes_get_size (encoded), error)
          || !write_template (writer, ORR_KIT_TEMPLATE_GODOT_IMPORT, import_path, error))
        return false;
    }
  return true;
}

/* Encodes TEXTURE as a PNG, and sets its element of encoded_textures, or of encoding_errors on failure. DATA
 * is a KitWriter. */
static void
encode_texture (int texture, gpointer data)
{
  KitWriter *writer = data;
  const OrrPixels *pixels = &writer->kit->textures[texture]->pixels;
  GError **error = &writer->encoding_errors[texture];
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  OrrImageInfo info = {
    .width = pixels->rect.width,
    .height = pixels->rect.height,
    .depth = pixels->depth,
    .n_channels = texture == ORR_KIT_CLOUDS ? 1 : 3,
    .compression = ORR_COMPRESSION_FAST,
  };

  if (orr_encode_still_image (orr_find_encoder (TEXTURE_EXTENSION), stream, &info, pixels, error)
      && g_output_stream_close (stream, nullptr, error))
    writer->encoded_textures[texture] =
        g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (stream));
}

bool
orr_kit_write_files (const OrrKit *kit, const char *main_path, OrrFileTransaction *transaction,
                     GError **error)
{
  g_autoptr (GHashTable) variables = g_hash_table_new_full (g_str_hash, g_str_equal, nullptr, g_free);
  KitWriter writer = { kit, main_path, transaction, variables };

  orr_parallel_for (ORR_KIT_N_TEXTURES, encode_texture, &writer);

  bool is_written = write_texture_files (&writer, error) && write_text_files (&writer, error);
  for (OrrKitTexture texture = 0; texture < ORR_KIT_N_TEXTURES; texture++)
    {
      g_bytes_unref (writer.encoded_textures[texture]);
      g_clear_error (&writer.encoding_errors[texture]);
    }
  return is_written;
}
