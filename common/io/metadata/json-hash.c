#include "io/metadata/json-hash.h"

void
orr_json_add_int (JsonBuilder *json, const char *name, int value)
{
  json_builder_add_int_value (json_builder_set_member_name (json, name), value);
}

void
orr_json_add_boolean (JsonBuilder *json, const char *name, bool value)
{
  json_builder_add_boolean_value (json_builder_set_member_name (json, name), value);
}

void
orr_json_add_string (JsonBuilder *json, const char *name, const char *value)
{
  json_builder_add_string_value (json_builder_set_member_name (json, name), value);
}

void
orr_json_begin_object (JsonBuilder *json, const char *name)
{
  json_builder_begin_object (json_builder_set_member_name (json, name));
}

void
orr_json_begin_array (JsonBuilder *json, const char *name)
{
  json_builder_begin_array (json_builder_set_member_name (json, name));
}

static void
add_rect (JsonBuilder *json, const char *name, OrrRect rect)
{
  orr_json_begin_object (json, name);
  orr_json_add_int (json, "x", rect.x);
  orr_json_add_int (json, "y", rect.y);
  orr_json_add_int (json, "w", rect.width);
  orr_json_add_int (json, "h", rect.height);
  json_builder_end_object (json);
}

static void
add_size (JsonBuilder *json, const char *name, int width, int height)
{
  orr_json_begin_object (json, name);
  orr_json_add_int (json, "w", width);
  orr_json_add_int (json, "h", height);
  json_builder_end_object (json);
}

JsonBuilder *
orr_json_hash_begin (void)
{
  return json_builder_begin_object (json_builder_new ());
}

void
orr_json_hash_add_frame (JsonBuilder *json, const char *key, const OrrSprite *sprite, int duration_ms)
{
  OrrRect rect = sprite->rect;

  orr_json_begin_object (json, key);
  add_rect (json, "frame", rect);
  orr_json_add_boolean (json, "rotated", false);
  orr_json_add_boolean (json, "trimmed", false);
  add_rect (json, "spriteSourceSize", (OrrRect){ 0, 0, rect.width, rect.height });
  add_size (json, "sourceSize", rect.width, rect.height);
  orr_json_add_int (json, "duration", duration_ms);
  json_builder_end_object (json);
}

void
orr_json_hash_begin_meta (JsonBuilder *json, const OrrAtlasPage *page, const char *image)
{
  orr_json_begin_object (json, "meta");
  orr_json_add_string (json, "app", "Orrery");
  orr_json_add_string (json, "version", ORRERY_VERSION);
  orr_json_add_string (json, "image", image);
  orr_json_add_string (json, "format", "RGBA8888");
  add_size (json, "size", page->width, page->height);
  orr_json_add_string (json, "scale", "1");
}

bool
orr_json_hash_finish (JsonBuilder *json, GOutputStream *stream, GError **error)
{
  g_autoptr (JsonNode) root =
      json_builder_get_root (json_builder_end_object (json_builder_end_object (json)));
  g_autofree char *text = json_to_string (root, true);

  return g_output_stream_write_all (stream, text, strlen (text), nullptr, nullptr, error);
}
