/* A kit: the textures and uniforms with which a shader renders a planet in real time. Their names are those
 * in data/shaders/planet.glsl. */
#pragma once

#include "core/effect.h"

/* The index of a texture. Those before ORR_KIT_LOOKUP are equirectangular maps, which have mipmaps and
 * repeat. The others are lookup tables, which have no mipmaps and are clamped. */
typedef enum : int
{
  ORR_KIT_SURFACE,
  ORR_KIT_RELIEF,
  ORR_KIT_CLOUDS,
  ORR_KIT_GLOW,
  ORR_KIT_NIGHT,
  ORR_KIT_LOOKUP, /* position on the disc → map coordinates */
  ORR_KIT_LIGHT,  /* precomputed lighting terms */
  ORR_KIT_N_TEXTURES
} OrrKitTexture;

/* The textures and uniforms of one planet. It owns them; release them with orr_kit_clear(). */
struct OrrKit
{
  OrrBuffer *textures[ORR_KIT_N_TEXTURES]; /* 8-bit and opaque, since importers alter the RGB of transparent
                                              pixels */
  GHashTable *uniforms;                    /* name → value as a GLSL literal */
};

/* The name of TEXTURE's layer, and the suffix of its file name. */
static inline const char *
orr_kit_get_texture_name (OrrKitTexture texture)
{
  static const char *const names[] = { "surface", "relief", "clouds", "glow", "night", "lookup", "light" };

  static_assert (G_N_ELEMENTS (names) == ORR_KIT_N_TEXTURES);
  return names[texture];
}

static inline void
orr_kit_clear (OrrKit *kit)
{
  for (int i = 0; i < ORR_KIT_N_TEXTURES; i++)
    g_clear_pointer (&kit->textures[i], orr_buffer_unref);
  g_clear_pointer (&kit->uniforms, g_hash_table_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrKit, orr_kit_clear)
