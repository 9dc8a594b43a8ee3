#include "io/atlas.h"

void
orr_atlas_clear (OrrAtlas *atlas)
{
  for (int i = 0; i < atlas->n_pages; i++)
    {
      g_free (atlas->pages[i].name);
      g_free (atlas->pages[i].file_name);
    }
  for (int i = 0; i < atlas->n_animations; i++)
    {
      g_free (atlas->animations[i].name);
      g_free (atlas->animations[i].sprites);
    }
  g_free (atlas->pages);
  g_free (atlas->animations);
  g_free (atlas->content_hash);
  *atlas = (OrrAtlas){};
}

const OrrAnimation *
orr_atlas_get_single_animation (const OrrAtlas *atlas)
{
  g_assert (atlas->n_animations == 1);
  return &atlas->animations[0];
}
