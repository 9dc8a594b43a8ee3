/* Finds the variants, which are the files worlds/NAME.world in the data directories, and selects one by seed.
 * They are loaded once for each process. */
#include "core/data-directories.h"
#include "core/key-file.h"
#include "effects/planet/variants/variant.h"

#define EXTENSION ".world"

constexpr guint32 SEEDS_PER_BLOCK = 8;
constexpr guint32 KEY_VARIANT = 0x7a21; /* hashed with the seed and the type's id */

static GMutex mutex;
/* All hold OrrVariant. A user's variant replaces a shipped one of the same name in `listed`. */
static GPtrArray *shipped, *listed;
static GHashTable *complete_variants; /* by name: those whose ranges have been read */

/* Orders variants by type, then shipped ones first by descending weight, and then by name. */
static int
compare_variants (gconstpointer first, gconstpointer second)
{
  const OrrVariant *a = *(OrrVariant *const *) first, *b = *(OrrVariant *const *) second;

  if (a->parent.choice != b->parent.choice)
    return a->parent.choice - b->parent.choice;
  if (a->parent.is_shipped != b->parent.is_shipped)
    return b->parent.is_shipped - a->parent.is_shipped;
  if (a->parent.is_shipped && a->weight != b->weight)
    return a->weight > b->weight ? -1 : 1;
  return strcmp (a->parent.name, b->parent.name);
}

/* Returns the variants in the data directory ROOT, which may be nullptr. */
static GPtrArray *
load_directory (const char *root, bool is_shipped)
{
  GPtrArray *variants = g_ptr_array_new ();
  g_autofree char *path = root ? g_build_filename (root, "worlds", nullptr) : nullptr;
  g_autoptr (GDir) directory = path ? g_dir_open (path, 0, nullptr) : nullptr;

  for (const char *file; directory && (file = g_dir_read_name (directory));)
    {
      const char *extension = strrchr (file, '.');

      if (*file == '.' || !extension || g_ascii_strcasecmp (extension, EXTENSION) != 0
          || !g_utf8_validate (file, -1, nullptr))
        continue;

      g_autofree char *file_path = g_build_filename (path, file, nullptr);
      g_autofree char *name = g_strndup (file, extension - file);
      OrrVariant *variant = orr_variant_load (file_path, name, false);
      variant->parent.is_shipped = is_shipped;
      g_ptr_array_add (variants, variant);
    }
  g_ptr_array_sort (variants, compare_variants);
  return variants;
}

/* The element of VARIANTS called NAME in any letter case, or nullptr. */
static const OrrCatalogEntry *
find_by_name (const GPtrArray *variants, const char *name)
{
  for (guint i = 0; i < variants->len; i++)
    if (g_ascii_strcasecmp (((OrrCatalogEntry *) variants->pdata[i])->name, name) == 0)
      return variants->pdata[i];
  return nullptr;
}

static const GPtrArray *
list_variants (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  if (listed)
    return listed;
  shipped = load_directory (orr_get_data_directories ()->shipped, true);
  listed = load_directory (orr_get_data_directories ()->user, false);
  complete_variants = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < shipped->len; i++)
    if (!find_by_name (listed, ((OrrCatalogEntry *) shipped->pdata[i])->name))
      g_ptr_array_add (listed, shipped->pdata[i]);
  g_ptr_array_sort (listed, compare_variants);
  return listed;
}

/* The complete variant NAME in the file at PATH. */
static const OrrCatalogEntry *
load_cached (const char *path, const char *name)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  OrrVariant *variant = g_hash_table_lookup (complete_variants, name);

  if (!variant)
    {
      variant = orr_variant_load (path, name, true);
      g_hash_table_insert (complete_variants, variant->parent.name, variant);
    }
  return &variant->parent;
}

static void
set_not_found_error (const GPtrArray *variants, const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (nullptr);
  g_autofree char *display_name = g_utf8_make_valid (name, -1);

  for (guint i = 0; i < variants->len; i++)
    g_string_append_printf (names, "%s%s", i ? ", " : "", ((OrrCatalogEntry *) variants->pdata[i])->name);
  orr_set_format_error (error, _ ("There is no variant or file “%s”. Choose one of: %s."), display_name,
                        names->str);
}

static const OrrCatalogEntry *
find_variant (const char *name, GError **error)
{
  const GPtrArray *variants = list_variants ();
  g_autofree char *stripped_name = g_strstrip (g_strdup (name));
  const OrrVariant *header = (const OrrVariant *) find_by_name (variants, stripped_name);

  if (!header && !g_file_test (name, G_FILE_TEST_IS_REGULAR))
    {
      set_not_found_error (variants, name, error);
      return nullptr;
    }

  const OrrCatalogEntry *entry =
      header ? load_cached (header->path, header->parent.name) : load_cached (name, name);
  if (!entry->error)
    return entry;
  g_propagate_error (error, g_error_copy (entry->error));
  return nullptr;
}

const OrrCatalog orr_variant_catalog = { "type", list_variants, find_variant };

/* A position in [0, 1) among the variants of a type. It is hashed for each block of seeds, and advances by
 * the golden ratio within one, so that neighboring seeds rarely select the same variant. */
static double
get_variant_position (int type, int seed)
{
  double position = orr_get_selection_position ((int) ((guint32) seed / SEEDS_PER_BLOCK),
                                                KEY_VARIANT + orr_world_classes[type]->id)
                    + orr_hash_unit ((guint32) seed % SEEDS_PER_BLOCK * ORR_HASH_STEP);

  return position - floor (position);
}

const char *
orr_variant_select (int type, int seed)
{
  double total_weight = 0;

  list_variants ();
  for (guint i = 0; i < shipped->len; i++)
    {
      const OrrVariant *variant = shipped->pdata[i];

      total_weight += variant->parent.choice == type ? variant->weight : 0;
    }

  double position = total_weight * get_variant_position (type, seed);
  for (guint i = 0; i < shipped->len; i++)
    {
      const OrrVariant *variant = shipped->pdata[i];

      if (variant->parent.choice == type && (position -= variant->weight) < 0)
        return variant->parent.name;
    }
  return nullptr;
}
