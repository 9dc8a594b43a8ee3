/* Writes a Godot 4 SpriteFrames resource, one for all pages. */
#include "io/godot-resource.h"
#include "io/metadata/metadata.h"
#include "io/playback.h"

/* Appends NUMBER with six decimals, in any locale. */
static void
append_number (GString *text, double number)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (text, g_ascii_formatd (digits, sizeof digits, "%.6f", number));
}

/* Appends a Texture2D for each page. Godot resolves a relative path against the resource's directory, so the
 * files may be anywhere in a project. */
static void
append_page_textures (GString *text, const OrrAtlas *atlas)
{
  for (int i = 0; i < atlas->n_pages; i++)
    {
      g_autofree char *path = orr_godot_quote (atlas->pages[i].file_name);
      g_string_append_printf (text, "[ext_resource type=\"Texture2D\" path=%s id=\"page_%d\"]\n", path, i);
    }
}

/* Appends an AtlasTexture for each sprite. */
static void
append_sprite_textures (GString *text, const OrrAnimation *animation)
{
  for (int i = 0; i < animation->n_sprites; i++)
    {
      OrrRect rect = animation->sprites[i].rect;
      g_string_append_printf (text,
                              "\n[sub_resource type=\"AtlasTexture\" id=\"frame_%d\"]\n"
                              "atlas = ExtResource(\"page_%d\")\nregion = Rect2(%d, %d, %d, %d)\n",
                              i, animation->sprites[i].page_index, rect.x, rect.y, rect.width, rect.height);
    }
}

/* Appends the [resource] section with ANIMATION, called "default" so that a new AnimatedSprite2D plays it.
 * Durations are in ticks, and "speed" in ticks per second; the shortest frame lasts one tick. Godot before
 * 4.7 has no ping-pong mode, so ping-pong lists the inner frames twice. */
static void
append_animation (GString *text, const OrrAnimation *animation)
{
  double tick_ms = G_MAXDOUBLE;

  for (int i = 0; i < animation->n_sprites; i++)
    tick_ms = MIN (tick_ms, animation->sprites[i].duration_ms);
  g_string_append (text, "\n[resource]\nanimations = [{\n\"frames\": [");
  for (int step = 0; step < orr_animation_count_steps (animation); step++)
    {
      int sprite_index = orr_animation_get_sprite_index (animation, step);

      g_string_append_printf (text, "%s{\n\"duration\": ", step ? ", " : "");
      append_number (text, animation->sprites[sprite_index].duration_ms / tick_ms);
      g_string_append_printf (text, ",\n\"texture\": SubResource(\"frame_%d\")\n}", sprite_index);
    }
  g_string_append_printf (text, "],\n\"loop\": %s,\n\"name\": &\"default\",\n\"speed\": ",
                          animation->playback == ORR_PLAYBACK_ONCE ? "false" : "true");
  append_number (text, 1000 / tick_ms);
  g_string_append (text, "\n}]\n");
}

static bool
write_sprite_frames (GOutputStream *stream, const OrrAtlas *atlas, int, const char *path, GError **error)
{
  const OrrAnimation *animation = orr_atlas_get_single_animation (atlas);
  g_autoptr (GString) text = g_string_new (nullptr);

  g_string_append_printf (text, "[gd_resource type=\"SpriteFrames\" load_steps=%d format=3]\n\n",
                          atlas->n_pages + animation->n_sprites + 1);
  append_page_textures (text, atlas);
  append_sprite_textures (text, animation);
  append_animation (text, animation);
  orr_godot_inherit_uid (text, path);
  return g_output_stream_write_all (stream, text->str, text->len, nullptr, nullptr, error);
}

const OrrMetadataClass orr_godot_metadata_class = {
  .extension = ".tres",
  .has_file_per_page = false,
  .write = write_sprite_frames,
  .normalize = orr_godot_normalize_resource,
};
