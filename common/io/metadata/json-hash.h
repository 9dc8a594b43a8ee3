/* Builds TexturePacker's "JSON hash" format, which several metadata formats extend. A document is an object
 * with the members "frames" and "meta". */
#pragma once

#include <json-glib/json-glib.h>

#include "io/atlas.h"

/* Each adds the member NAME to the current object. */
void orr_json_add_int (JsonBuilder *json, const char *name, int value);
void orr_json_add_boolean (JsonBuilder *json, const char *name, bool value);
void orr_json_add_string (JsonBuilder *json, const char *name, const char *value);
void orr_json_begin_object (JsonBuilder *json, const char *name);
void orr_json_begin_array (JsonBuilder *json, const char *name);

/* Returns a builder whose current object is the document's root. */
[[nodiscard]] JsonBuilder *orr_json_hash_begin (void);
/* Adds SPRITE as the member KEY of the current object, which is "frames". */
void orr_json_hash_add_frame (JsonBuilder *json, const char *key, const OrrSprite *sprite, int duration_ms);
/* Begins the object "meta" with the standard members, and leaves it open for the format's own. IMAGE is the
 * string by which the engine loads PAGE. */
void orr_json_hash_begin_meta (JsonBuilder *json, const OrrAtlasPage *page, const char *image);
/* Ends "meta" and the root, and writes the document to STREAM. */
[[nodiscard]] bool orr_json_hash_finish (JsonBuilder *json, GOutputStream *stream, GError **error);
