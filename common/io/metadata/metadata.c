#include "io/metadata/metadata.h"
#include "core/metadata-formats.h"

#define DECLARE_CLASS(name, label) extern const OrrMetadataClass orr_##name##_metadata_class;
#define CLASS_ADDRESS(name, label) &orr_##name##_metadata_class,

ORR_METADATA_FORMATS (DECLARE_CLASS)

/* By choice index. */
static const OrrMetadataClass *const metadata_classes[] = { [ORR_METADATA_NONE] = nullptr,
                                                            ORR_METADATA_FORMATS (CLASS_ADDRESS) };

const OrrMetadataClass *
orr_get_metadata_class (int choice)
{
  return (gsize) choice < G_N_ELEMENTS (metadata_classes) ? metadata_classes[choice] : nullptr;
}

int
orr_metadata_count_files (const OrrMetadataClass *metadata_class, int n_pages)
{
  if (!metadata_class)
    return 0;
  return metadata_class->has_file_per_page ? n_pages : 1;
}
