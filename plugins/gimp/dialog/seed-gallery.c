#include "dialog/seed-gallery.h"
#include "dialog/widgets/thumbnail.h"
#include "dialog/widgets/widgets.h"

constexpr int N_SEEDS = 7;
constexpr int CELL_SIZE = 64;       /* a thumbnail's height and default width, in logical pixels */
constexpr int MAP_CELL_WIDTH = 112; /* for an equirectangular map */
/* The thumbnails are rendered this long after the last edit, so that they do not compete with the preview. */
constexpr int DEBOUNCE_MS = 200;

typedef struct SeedGallery SeedGallery;

/* One thumbnail and its button. */
typedef struct
{
  SeedGallery *gallery;
  GtkWidget *button, *thumbnail;
  int seed;
} SeedCell;

/* The state of the gallery, owned by its widget. */
struct SeedGallery
{
  OrrEditor *editor;
  const OrrParam *param; /* “seed” */
  SeedCell cells[N_SEEDS];
  char *settings_key; /* the settings except the seed, as text, to detect changes */
};

/* Renders all thumbnails again after DELAY_MS. */
static void
invalidate_thumbnails (SeedGallery *gallery, guint delay_ms)
{
  g_autoptr (OrrArgs) args = orr_args_copy (gallery->editor->args);

  for (int i = 0; i < N_SEEDS; i++)
    {
      args->seed = gallery->cells[i].seed;
      orr_thumbnail_set_args (gallery->cells[i].thumbnail, args, delay_ms);
    }
}

/* Highlights the cell of the current seed, and invalidates the thumbnails if any other setting has
 * changed. */
static void
update_gallery (SeedGallery *gallery)
{
  g_autoptr (OrrArgs) unseeded = orr_args_copy (gallery->editor->args);
  int seed = unseeded->seed;

  unseeded->seed = 0;
  gtk_widget_set_sensitive (gtk_widget_get_parent (gallery->cells->button),
                            orr_editor_is_sensitive (gallery->editor, gallery->param));

  g_autofree char *settings = orr_preset_serialize (unseeded, nullptr);
  g_autoptr (GString) settings_key = g_string_new (settings);

  ORR_EACH_PARAM (param, unseeded->effect)
    if (param->type == ORR_PARAM_BUFFER)
      g_string_append_printf (settings_key, " %p", ORR_PARAM_VALUE (gpointer, param, unseeded));
  if (g_strcmp0 (gallery->settings_key, settings_key->str) != 0)
    {
      g_free (gallery->settings_key);
      gallery->settings_key = g_strdup (settings_key->str);
      invalidate_thumbnails (gallery, DEBOUNCE_MS);
    }
  for (int i = 0; i < N_SEEDS; i++)
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (gallery->cells[i].button),
                                  gallery->cells[i].seed == seed);
}

/* Gives the cells consecutive seeds from FIRST_SEED, lowered if they would overflow. */
static void
assign_seeds (SeedGallery *gallery, int first_seed)
{
  for (int i = 0; i < N_SEEDS; i++)
    {
      SeedCell *cell = &gallery->cells[i];
      cell->seed = MIN (first_seed, G_MAXINT - N_SEEDS) + i;

      g_autofree char *help = g_strdup_printf (_ ("Use seed %d"), cell->seed);
      orr_widget_set_tooltip (cell->button, help);
    }
}

static void
randomize_seeds (SeedGallery *gallery)
{
  assign_seeds (gallery, orr_generate_random_seed ());
  invalidate_thumbnails (gallery, 0);
  orr_editor_refresh (gallery->editor);
}

static void
select_seed (const SeedCell *cell)
{
  orr_editor_set_number (cell->gallery->editor, cell->gallery->param, cell->seed);
}

static void
free_gallery (SeedGallery *gallery)
{
  g_free (gallery->settings_key);
  g_free (gallery);
}

GtkWidget *
orr_seed_gallery_new (OrrEditor *editor)
{
  const OrrEffect *effect = editor->call->effect;

  if (effect->kind != ORR_GENERATOR || !orr_effect_find_param (effect, "seed"))
    return nullptr;

  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, ORR_SPACING / 2);
  GtkWidget *refresh_button =
      orr_icon_button_new (GTK_TYPE_BUTTON, GIMP_ICON_VIEW_REFRESH, _ ("Show other seeds"));
  SeedGallery *gallery = g_new (SeedGallery, 1);

  *gallery = (SeedGallery){ editor, orr_effect_find_param (effect, "seed") };
  g_object_set_data_full (G_OBJECT (box), "gallery", gallery, (GDestroyNotify) free_gallery);
  for (SeedCell *cell = gallery->cells; cell < gallery->cells + N_SEEDS; cell++)
    {
      GtkWidget *thumbnail =
          orr_thumbnail_new (orr_effect_has_wide_frames (effect) ? MAP_CELL_WIDTH : CELL_SIZE, CELL_SIZE);

      *cell = (SeedCell){ gallery, g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", thumbnail, nullptr),
                          thumbnail };
      orr_widget_set_class (cell->button, "seed", true);
      orr_connect_swapped (cell->button, "clicked", select_seed, cell);
      orr_box_add (box, cell->button, false);
    }
  assign_seeds (gallery, orr_editor_get_number (editor, gallery->param));
  orr_connect_swapped (refresh_button, "clicked", randomize_seeds, gallery);
  orr_box_add (box, refresh_button, false);
  orr_editor_connect_changed (editor, update_gallery, gallery);
  return box;
}
