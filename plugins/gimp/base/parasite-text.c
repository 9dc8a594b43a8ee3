#include "base/parasite-text.h"

bool
orr_item_set_parasite_text (GimpItem *item, const char *name, const char *text)
{
  g_autoptr (GimpParasite) parasite = gimp_parasite_new (name, GIMP_PARASITE_PERSISTENT, strlen (text), text);

  return gimp_item_attach_parasite (item, parasite);
}

bool
orr_image_set_parasite_text (GimpImage *image, const char *name, const char *text)
{
  g_autoptr (GimpParasite) parasite =
      gimp_parasite_new (name, GIMP_PARASITE_PERSISTENT | GIMP_PARASITE_UNDOABLE, strlen (text), text);

  return gimp_image_attach_parasite (image, parasite);
}

/* Returns the data of PARASITE as a new string, or nullptr if PARASITE is nullptr or is not UTF-8. */
static char *
copy_text (const GimpParasite *parasite)
{
  guint32 length = 0;
  const char *data = parasite ? gimp_parasite_get_data (parasite, &length) : nullptr;
  g_autofree char *text = data ? g_strndup (data, length) : nullptr;

  return text && g_utf8_validate (text, -1, nullptr) ? g_steal_pointer (&text) : nullptr;
}

char *
orr_item_get_parasite_text (GimpItem *item, const char *name)
{
  g_autoptr (GimpParasite) parasite = gimp_item_get_parasite (item, name);

  return copy_text (parasite);
}

char *
orr_image_get_parasite_text (GimpImage *image, const char *name)
{
  g_autoptr (GimpParasite) parasite = gimp_image_get_parasite (image, name);

  return copy_text (parasite);
}
