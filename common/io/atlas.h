/* A texture atlas without its pixels: the pages, and the position and duration of each sprite. A packer fills
 * it, and the metadata writers read it. */
#pragma once

#include "core/buffer.h"
#include "core/sheet-params.h"

/* One image file of the atlas. */
typedef struct
{
  char *name;      /* file_name without its extension */
  char *file_name; /* in UTF-8, without a directory */
  int width, height;
} OrrAtlasPage;

/* One frame of an animation. */
typedef struct
{
  int page_index;
  OrrRect rect;       /* in the page's pixels from the top left, without the repeated edge pixels */
  double duration_ms; /* not rounded */
} OrrSprite;

/* A named sequence of sprites. */
typedef struct
{
  char *name;
  OrrSprite *sprites; /* in frame order, each once, also for ping-pong */
  int n_sprites;
  OrrPlayback playback;
} OrrAnimation;

/* The pages and animations of one sprite sheet. It owns all its arrays and strings. */
typedef struct
{
  OrrAtlasPage *pages;
  int n_pages;
  OrrAnimation *animations;
  int n_animations;
  char *content_hash; /* differs between atlases that have different pixels or sprite rectangles */
} OrrAtlas;

/* Frees ATLAS's arrays and strings, and zeroes it. */
void orr_atlas_clear (OrrAtlas *atlas);
/* Returns ATLAS's animation, for a writer that supports only one. ATLAS must have exactly one. */
const OrrAnimation *orr_atlas_get_single_animation (const OrrAtlas *atlas);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrAtlas, orr_atlas_clear)
