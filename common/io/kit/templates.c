#include "io/kit/templates.h"

static const guint8 shader_body[] = {
#embed "../../../data/shaders/planet.glsl"
  , 0
};
static const guint8 fragment_shader[] = {
#embed "../../../data/shaders/planet.frag"
  , 0
};
static const guint8 godot_shader[] = {
#embed "../../../data/shaders/planet.gdshader"
  , 0
};
static const guint8 godot_scene[] = {
#embed "../../../data/shaders/planet.tscn"
  , 0
};
static const guint8 godot_import[] = {
#embed "../../../data/shaders/texture.import"
  , 0
};
static const guint8 web_page[] = {
#embed "../../../data/shaders/planet.html"
  , 0
};

static const guint8 *const template_texts[] = {
  [ORR_KIT_TEMPLATE_SHADER_BODY] = shader_body,   [ORR_KIT_TEMPLATE_FRAGMENT_SHADER] = fragment_shader,
  [ORR_KIT_TEMPLATE_GODOT_SHADER] = godot_shader, [ORR_KIT_TEMPLATE_GODOT_SCENE] = godot_scene,
  [ORR_KIT_TEMPLATE_GODOT_IMPORT] = godot_import, [ORR_KIT_TEMPLATE_WEB_PAGE] = web_page,
};
static_assert (G_N_ELEMENTS (template_texts) == ORR_KIT_N_TEMPLATES);

/* Appends to RESULT the value in VARIABLES of the placeholder MATCH. Returns false, to continue replacing. */
static gboolean
append_variable_value (const GMatchInfo *match, GString *result, gpointer variables)
{
  g_autofree char *name = g_match_info_fetch (match, 1);

  g_string_append (result, g_hash_table_lookup (variables, name));
  return false;
}

char *
orr_kit_expand_template (OrrKitTemplate template_id, GHashTable *variables)
{
  g_autoptr (GRegex) placeholder = g_regex_new ("@(\\w+)@", 0, 0, nullptr);

  return g_regex_replace_eval (placeholder, (const char *) template_texts[template_id], -1, 0, 0,
                               append_variable_value, variables, nullptr);
}
