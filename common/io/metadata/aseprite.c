/* Writes Aseprite's JSON, which Phaser loads. Each page is an independent file, with one frame tag that is
 * named after the page. */
#include "io/metadata/json-hash.h"
#include "io/metadata/metadata.h"
#include "io/playback.h"

/* Adds "frames" with the sprites that are on the page PAGE_INDEX, and returns their number. A key is the
 * frame's index in the file, since Phaser looks frames up by index only. */
static int
add_frames (JsonBuilder *json, const OrrAnimation *animation, int page_index)
{
  g_autofree int *durations_ms = orr_animation_round_durations (animation);
  int n_frames = 0;

  orr_json_begin_object (json, "frames");
  for (int i = 0; i < animation->n_sprites; i++)
    if (animation->sprites[i].page_index == page_index)
      {
        g_autofree char *key = g_strdup_printf ("%d", n_frames++);
        orr_json_hash_add_frame (json, key, &animation->sprites[i], durations_ms[i]);
      }
  json_builder_end_object (json);
  return n_frames;
}

/* Adds "frameTags" with one tag, NAME, over all N_FRAMES. Aseprite writes "repeat" as a string, and omits it
 * for an endless animation. */
static void
add_frame_tag (JsonBuilder *json, const char *name, int n_frames, OrrPlayback playback)
{
  orr_json_begin_array (json, "frameTags");
  json_builder_begin_object (json);
  orr_json_add_string (json, "name", name);
  orr_json_add_int (json, "from", 0);
  orr_json_add_int (json, "to", n_frames - 1);
  orr_json_add_string (json, "direction", playback == ORR_PLAYBACK_PING_PONG ? "pingpong" : "forward");
  if (playback == ORR_PLAYBACK_ONCE)
    orr_json_add_string (json, "repeat", "1");
  json_builder_end_array (json_builder_end_object (json));
}

static bool
write_page_json (GOutputStream *stream, const OrrAtlas *atlas, int page_index, const char *, GError **error)
{
  const OrrAnimation *animation = orr_atlas_get_single_animation (atlas);
  const OrrAtlasPage *page = &atlas->pages[page_index];
  g_autoptr (JsonBuilder) json = orr_json_hash_begin ();
  int n_frames = add_frames (json, animation, page_index);

  orr_json_hash_begin_meta (json, page, page->file_name);
  add_frame_tag (json, page->name, n_frames, animation->playback);
  return orr_json_hash_finish (json, stream, error);
}

const OrrMetadataClass orr_aseprite_metadata_class = {
  .extension = ".json",
  .has_file_per_page = true,
  .write = write_page_json,
};
