/* Writes PixiJS spritesheet JSON. Each page has a file. The first also holds the animation, and links to the
 * others. */
#include "io/metadata/json-hash.h"
#include "io/metadata/metadata.h"
#include "io/playback.h"

#define EXTENSION ".json"

/* Returns the key of the sprite SPRITE_INDEX. It includes the atlas's content hash, because PixiJS keeps the
 * frames of all loaded sheets in one cache. */
static char *
build_frame_key (const OrrAtlas *atlas, const OrrAnimation *animation, int sprite_index)
{
  return g_strdup_printf ("%s-%s_%d", animation->name, atlas->content_hash, sprite_index);
}

/* Percent-encodes the characters of FILE_NAME that have a special meaning in a URL, because PixiJS appends a
 * file name to a URL without escaping it. */
static char *
escape_for_url (const char *file_name)
{
  return g_uri_escape_string (file_name, " !\"$&'()*+,;=@[]^`{}", true);
}

/* Adds the sprites that are on the page PAGE_INDEX. */
static void
add_frames (JsonBuilder *json, const OrrAtlas *atlas, const OrrAnimation *animation, int page_index)
{
  g_autofree int *durations_ms = orr_animation_round_durations (animation);

  orr_json_begin_object (json, "frames");
  for (int i = 0; i < animation->n_sprites; i++)
    if (animation->sprites[i].page_index == page_index)
      {
        g_autofree char *key = build_frame_key (atlas, animation, i);
        orr_json_hash_add_frame (json, key, &animation->sprites[i], durations_ms[i]);
      }
  json_builder_end_object (json);
}

/* Adds "animations" with ANIMATION's frame keys in playback order. PixiJS plays a list forward only, so
 * ping-pong lists the inner frames twice. */
static void
add_animation (JsonBuilder *json, const OrrAtlas *atlas, const OrrAnimation *animation)
{
  orr_json_begin_object (json, "animations");
  orr_json_begin_array (json, animation->name);
  for (int step = 0; step < orr_animation_count_steps (animation); step++)
    {
      g_autofree char *key =
          build_frame_key (atlas, animation, orr_animation_get_sprite_index (animation, step));
      json_builder_add_string_value (json, key);
    }
  json_builder_end_object (json_builder_end_array (json));
}

/* Lists the JSON files of the pages after the first. */
static void
add_page_links (JsonBuilder *json, const OrrAtlas *atlas)
{
  orr_json_begin_array (json, "related_multi_packs");
  for (int i = 1; i < atlas->n_pages; i++)
    {
      g_autofree char *file_name = g_strconcat (atlas->pages[i].name, EXTENSION, nullptr);
      g_autofree char *url = escape_for_url (file_name);

      json_builder_add_string_value (json, url);
    }
  json_builder_end_array (json);
}

static bool
write_page_json (GOutputStream *stream, const OrrAtlas *atlas, int page_index, const char *, GError **error)
{
  const OrrAnimation *animation = orr_atlas_get_single_animation (atlas);
  const OrrAtlasPage *page = &atlas->pages[page_index];
  g_autofree char *image_url = escape_for_url (page->file_name);
  g_autoptr (JsonBuilder) json = orr_json_hash_begin ();

  add_frames (json, atlas, animation, page_index);
  if (page_index == 0)
    add_animation (json, atlas, animation);
  orr_json_hash_begin_meta (json, page, image_url);
  if (page_index == 0)
    {
      /* The format has no playback mode, so "loop" is a value for the game to pass to AnimatedSprite. */
      orr_json_add_boolean (json, "loop", animation->playback != ORR_PLAYBACK_ONCE);
      if (atlas->n_pages > 1)
        add_page_links (json, atlas);
    }
  return orr_json_hash_finish (json, stream, error);
}

const OrrMetadataClass orr_pixi_metadata_class = {
  .extension = EXTENSION,
  .has_file_per_page = true,
  .write = write_page_json,
};
