/* The descriptor of the sprite sheet exporter. It has no hooks: the GIMP front end reads and packs the
 * layers. */
#include "effects/sheet.h"
#include "effects/registry.h"

static const OrrParam params[] = {
  { "fps", N_ ("Frame rate"),
    N_ ("One rate for all frames; auto takes each duration from the layer’s name, such as “(40ms)”"),
    ORR_DOUBLE (OrrArgs, fps, 0, 0.1, 240), ORR_SLIDER (1, 60), .unit = N_ ("fps"), .flags = ORR_PARAM_AUTO,
    .page = ORR_PAGE_ANIMATION },
  { "skip-hidden", N_ ("Skip hidden frames"), N_ ("Leave out the frames whose eye is off"),
    ORR_BOOL (OrrSheetEffectArgs, skip_hidden, false), .page = ORR_PAGE_ANIMATION },
  { nullptr },
};

const OrrEffect orr_sheet_effect = {
  .name = "sheet",
  .label = N_ ("Sprite Sheet"),
  .blurb = N_ ("Pack an image’s frames into a sprite sheet"),
  .help = N_ ("Each layer or group is a frame, the bottom one first. The sheet is a new image, and can be "
              "written as a PNG with metadata for Phaser, PixiJS or Godot."),
  .kind = ORR_EXPORTER,
  .args_size = sizeof (OrrSheetEffectArgs),
  .tables = { orr_sheet_export_params, params },
};
