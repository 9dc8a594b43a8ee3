/* The parameters that lay frames out as a sprite sheet and write its files. */
#pragma once

#include "core/metadata-formats.h"
#include "core/param.h"

/* The maximum side of one image of a sheet, in pixels: the largest texture that game engines load. */
constexpr int ORR_MAX_PAGE_SIZE = 16384;

/* A value of OrrParam.page: the dialog's tab, unrelated to the pages (images) of a sheet. */
#define ORR_PAGE_SHEET N_ ("Sheet")

/* The trade-off between PNG encoding time and file size. */
typedef enum : int
{
  ORR_COMPRESSION_FAST,
  ORR_COMPRESSION_SMALL,
} OrrCompression;

/* How an engine plays the frames. */
typedef enum : int
{
  ORR_PLAYBACK_LOOP,
  ORR_PLAYBACK_ONCE,
  ORR_PLAYBACK_PING_PONG,
} OrrPlayback;

/* The values of orr_sheet_params. */
typedef struct
{
  bool enabled;
  bool stills;  /* each cell is a still image with its own seed */
  int columns;  /* 0: as square as possible */
  int padding;  /* px between cells */
  int extrude;  /* px by which each frame's edge is repeated outward */
  int bleed;    /* px by which colors spread under transparent pixels */
  int max_size; /* px, the maximum side of one image; further frames go on further images */
  bool power_of_two;
  char *file;   /* the path of the PNG to write, or nullptr */
  int metadata; /* ORR_METADATA_NONE, or 1 + a row index of ORR_METADATA_FORMATS */
  OrrCompression compression;
  int playback;   /* OrrPlayback, or ORR_AUTO_INT */
  bool overwrite; /* allows replacing files that no earlier export of this name wrote */
  int n_loops;    /* set above 1 by a resolve hook for several animations, each of which starts a row */
} OrrSheetArgs;

#define ORR_OVERWRITE_PARAM(param_page)                                                                      \
  { "overwrite",                                                                                             \
    N_ ("Replace other files"),                                                                              \
    N_ ("Also replace files that no earlier export of this name wrote"),                                     \
    ORR_BOOL (OrrArgs, sheet.overwrite, false),                                                              \
    .page = (param_page),                                                                                    \
    .flags = ORR_PARAM_OUTPUT_OPTION,                                                                        \
    .is_sensitive = orr_args_have_file,                                                                      \
    .revision = 1 }

/* Whether the "file" argument is set. */
bool orr_args_have_file (const OrrArgs *args);

/* For every effect that makes frames. */
extern const OrrParam orr_sheet_params[];
/* For an exporter, which always makes a sheet: orr_sheet_params without "sheet" and "stills", placed among
 * the dialog's main controls. */
extern const OrrParam orr_sheet_export_params[];
/* Only "file", "compression" and "overwrite", for an effect that makes a single image. */
extern const OrrParam orr_png_file_params[];

/* Whether the result is a sprite sheet instead of layers. */
bool orr_args_request_sheet (const OrrArgs *args);
