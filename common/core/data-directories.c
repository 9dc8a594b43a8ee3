#include "core/data-directories.h"
#include "core/core.h"

static OrrDataDirectories directories;

void
orr_set_data_directories (const char *shipped, const char *user)
{
  if (!directories.shipped)
    directories = (OrrDataDirectories){ g_strdup (shipped), g_strdup (user) };
}

const OrrDataDirectories *
orr_get_data_directories (void)
{
  return &directories;
}
