#include "core/sheet-params.h"
#include "core/effect.h"

#define METADATA_CHOICE(name, label) { #name, label },

static const OrrChoice metadata_formats[] = {
  [ORR_METADATA_NONE] = { "none", N_ ("None") },
  ORR_METADATA_FORMATS (METADATA_CHOICE) /* from index 1 */
  { nullptr },
};

static const OrrChoice compressions[] = {
  [ORR_COMPRESSION_FAST] = { "fast", N_ ("Fast") },
  [ORR_COMPRESSION_SMALL] = { "small", N_ ("Smaller, and much slower") },
  { nullptr },
};

static const OrrChoice playback_modes[] = {
  [ORR_PLAYBACK_LOOP] = { "loop", N_ ("Loop") },
  [ORR_PLAYBACK_ONCE] = { "once", N_ ("Once") },
  [ORR_PLAYBACK_PING_PONG] = { "ping-pong", N_ ("Ping-pong") },
  { nullptr },
};

bool
orr_args_request_sheet (const OrrArgs *args)
{
  return args->sheet.enabled || args->sheet.stills || args->sheet.file || args->effect->kind == ORR_EXPORTER;
}

bool
orr_args_have_file (const OrrArgs *args)
{
  return args->sheet.file != nullptr;
}
static bool
has_metadata (const OrrArgs *args)
{
  return orr_args_have_file (args) && args->sheet.metadata != ORR_METADATA_NONE;
}
/* Whether the result is a sprite sheet that can hold more than one frame. */
static bool
has_several_cells (const OrrArgs *args)
{
  return args->effect->kind == ORR_EXPORTER
         || (orr_args_request_sheet (args) && (args->frames > 1 || args->sheet.n_loops > 1));
}
/* Whether "sheet" has any effect: "file" and "stills" each force a sprite sheet. */
static bool
is_sheet_optional (const OrrArgs *args)
{
  return !args->sheet.file && !args->sheet.stills;
}
static bool
has_seed (const OrrArgs *args)
{
  return orr_effect_find_param (args->effect, "seed") != nullptr;
}

/* OrrParam fields of an output option on the tab PARAM_PAGE. The three variants are active only with a file,
 * with a sheet, and with a sheet of several cells, respectively. */
/* clang-format off */
#define OUTPUT_OPTION(param_page, condition) .page = (param_page), .flags = ORR_PARAM_OUTPUT_OPTION, .is_sensitive = (condition)
#define FILE_OPTION(param_page) OUTPUT_OPTION (param_page, orr_args_have_file)
#define LAYOUT_OPTION(param_page) OUTPUT_OPTION (param_page, orr_args_request_sheet)
#define GRID_OPTION(param_page) OUTPUT_OPTION (param_page, has_several_cells)

#define FILE_PARAM(param_page) \
  { "file", N_("PNG file"), N_("Where to write the picture; without one, nothing is written"), \
    ORR_FIELD (FILE, OrrArgs, sheet.file), OUTPUT_OPTION (param_page, nullptr) }

#define METADATA_PARAM(param_page) \
  { "metadata", N_("Metadata"), N_("What to write beside the PNG, to tell an engine where the frames are"), \
    ORR_CHOICE (OrrArgs, sheet.metadata, metadata_formats, ORR_METADATA_NONE), FILE_OPTION (param_page) }

#define PLAYBACK_PARAM(param_page) \
  { "playback", N_("Playback"), N_("How the engine plays the frames; auto is once for a ramp, and a loop otherwise"), \
    ORR_CHOICE (OrrArgs, sheet.playback, playback_modes, ORR_PLAYBACK_LOOP), .page = (param_page), \
    .flags = ORR_PARAM_OUTPUT_OPTION | ORR_PARAM_AUTO, .is_sensitive = has_metadata, .revision = 1 }

#define COMPRESSION_PARAM(param_page) \
  { "compression", N_("Compression"), N_("Both are lossless"), \
    ORR_CHOICE (OrrArgs, sheet.compression, compressions, ORR_COMPRESSION_FAST), FILE_OPTION (param_page) }

#define LAYOUT_PARAMS(param_page) \
  { "columns", N_("Columns"), N_("Frames in each row; 0 makes the sheet as square as it can be"), \
    ORR_INT (OrrArgs, sheet.columns, 0, 0, ORR_MAX_FRAMES), ORR_SLIDER (0, 32), \
    GRID_OPTION (param_page) }, \
  { "padding", N_("Padding"), N_("The empty gap between cells"), \
    ORR_INT (OrrArgs, sheet.padding, 0, 0, 256), ORR_SLIDER (0, 16), .unit = N_("px"), \
    GRID_OPTION (param_page) }, \
  { "extrude", N_("Extrude"), N_("Repeat each frame’s edge outward, so that filtering never reaches its neighbor"), \
    ORR_INT (OrrArgs, sheet.extrude, 0, 0, 256), ORR_SLIDER (0, 8), .unit = N_("px"), \
    LAYOUT_OPTION (param_page) }, \
  { "bleed", N_("Color bleed"), \
    N_("How far colors spread under transparent pixels, against dark fringes; 0 keeps what they hide"), \
    ORR_INT (OrrArgs, sheet.bleed, 4, 0, 250), ORR_SLIDER (0, 32), .unit = N_("px"), \
    LAYOUT_OPTION (param_page) }, \
  { "power-of-two", N_("Power of two"), N_("Round the sheet’s width and height up to powers of two"), \
    ORR_BOOL (OrrArgs, sheet.power_of_two, false), LAYOUT_OPTION (param_page) }, \
  { "max-size", N_("Largest page"), N_("Frames that do not fit in a sheet of this side go on further pages"), \
    ORR_INT (OrrArgs, sheet.max_size, 4096, 16, ORR_MAX_PAGE_SIZE), .unit = N_("px"), \
    GRID_OPTION (param_page) }

const OrrParam orr_sheet_params[] = {
  { "sheet", N_("Sprite sheet"), N_("Make a sheet in place of layers; naming a file does so too"),
    ORR_BOOL (OrrArgs, sheet.enabled, false), .page = ORR_PAGE_SHEET,
    .flags = ORR_PARAM_OUTPUT_OPTION | ORR_PARAM_ON_WHILE_INACTIVE, .is_sensitive = is_sheet_optional },
  { "stills", N_("One seed per cell"), N_("Make a sheet of stills, one for each frame, counting up from the seed"),
    ORR_BOOL (OrrArgs, sheet.stills, false), OUTPUT_OPTION (ORR_PAGE_SHEET, has_seed) },
  FILE_PARAM (ORR_PAGE_SHEET),
  METADATA_PARAM (ORR_PAGE_SHEET),
  PLAYBACK_PARAM (ORR_PAGE_SHEET),
  COMPRESSION_PARAM (ORR_PAGE_SHEET),
  ORR_OVERWRITE_PARAM (ORR_PAGE_SHEET),
  LAYOUT_PARAMS (ORR_PAGE_SHEET),
  { nullptr },
};

const OrrParam orr_sheet_export_params[] = {
  FILE_PARAM (nullptr),
  METADATA_PARAM (nullptr),
  PLAYBACK_PARAM (nullptr),
  COMPRESSION_PARAM (nullptr),
  ORR_OVERWRITE_PARAM (nullptr),
  LAYOUT_PARAMS (nullptr),
  { nullptr },
};

const OrrParam orr_png_file_params[] = {
  FILE_PARAM (ORR_PAGE_OUTPUT),
  COMPRESSION_PARAM (ORR_PAGE_OUTPUT),
  ORR_OVERWRITE_PARAM (ORR_PAGE_OUTPUT),
  { nullptr },
};
/* clang-format on */
