/* Parses layer names such as “Frame 3 (40ms)(replace)”, in any of GIMP's languages. */
#pragma once

#include <libgimp/gimp.h>

/* The tag in a layer's name that says whether the previous frame stays on the canvas (combine) or is cleared
 * (replace). */
typedef enum : int
{
  ORR_TAG_NONE,
  ORR_TAG_COMBINE,
  ORR_TAG_REPLACE,
  ORR_TAG_RESTORE, /* “(combine) (!)”: the GIF loader's name for disposal method 3 */
} OrrDisposalTag;

/* The information in a frame layer's name. */
typedef struct
{
  double duration; /* ms; 0 if the name has none, or has 0 */
  bool has_duration_tag;
  OrrDisposalTag disposal_tag;
  int number;      /* the last integer outside the tags and GIMP's “ #1” suffix; or 0 */
  guint stem_hash; /* of the letters outside the tags; equal for “Frame 2” and “Frame 3” */
} OrrFrameName;

OrrFrameName orr_layer_parse_name (GimpLayer *layer);
