/* The effect descriptor, from which every front end (GIMP procedure, dialog, GEGL operation) is built, and
 * the plan: the resolved arguments and precomputed data from which an effect renders. */
#pragma once

#include <gio/gio.h>

#include "core/args.h"
#include "core/ramp-set.h"

constexpr int ORR_MAX_TABLES = 14; /* parameter tables per effect */
constexpr int ORR_MAX_OUTPUTS = 8;
constexpr int ORR_MAX_BATCH_FRAMES = 32; /* consecutive frames in one OrrRenderTile */

/* What an effect reads and writes. */
typedef enum : int
{
  ORR_GENERATOR, /* reads no layer and creates an image */
  ORR_FILTER,    /* modifies the selected layers */
  ORR_CONVERTER, /* reads the whole selected layer and creates an image */
  ORR_EXPORTER,  /* writes files from a whole image; its front end does the work, so it has no render hook */
} OrrEffectKind;

typedef struct OrrPlan OrrPlan;
typedef struct OrrOverrides OrrOverrides;
typedef struct OrrKit OrrKit; /* textures and uniforms for a game engine; see io/kit.h */

/* The inputs of a plan other than its arguments. */
typedef struct
{
  int width, height;         /* of a filter's whole layer */
  int n_frames;              /* above 0: the number of layers that a filter treats as frames */
  OrrBuffer *source;         /* a converter's input layer */
  const OrrPlan *previous;   /* an earlier plan, whose precomputed data may be reused; or nullptr */
  bool draft;                /* allows prepare() to reduce detail, for a fast first preview */
  GCancellable *cancellable; /* or nullptr */
  OrrRect bounds; /* of the layer in image coordinates, if it is one of several frames; otherwise empty */
} OrrContext;

/* One of the images that each frame has. Output 0 is the color result; the others are render passes (such as
 * normals) or texture maps. */
typedef struct
{
  const char *name; /* used in layer and file names, so not translated */
  bool is_data;     /* holds raw data, not colors */
} OrrOutput;

/* The first member of each effect's plan struct, which holds all that render() reads. A plan is
 * reference-counted, and immutable once prepared. The fields have the defaults given here before measure()
 * runs. */
struct OrrPlan
{
  OrrArgs *args;     /* with every auto value replaced by the resolve hook */
  int width, height; /* default: the layer's size, or the arguments width, height and size */
  int n_frames;      /* default: context->n_frames, or the argument frames */
  int n_outputs;     /* default: 1, named "color" */
  OrrOutput outputs[ORR_MAX_OUTPUTS];
  OrrDepth depth; /* of a new image; default: the argument precision */
  bool unchanged; /* true if a filter is the identity in every frame, so that front ends can skip it */
  bool is_draft;  /* true if prepare() used context->draft; the preview must then prepare a full plan */
};

/* The unit of rendering: a rectangle of one output, over a batch of consecutive frames. */
typedef struct
{
  OrrRect rect;
  int output; /* an index into OrrPlan.outputs */
  int first_frame, n_frames;
  const OrrPixels *source;  /* a filter's input region for RECT, at the depth of TARGETS */
  const OrrPixels *targets; /* one per frame, each covering RECT */
} OrrRenderTile;

/* The static description of an effect: its names, parameters and hooks. */
struct OrrEffect
{
  const char *name; /* "sepia" gives orrery-sepia and orrery:sepia */
  const char *label, *blurb, *help;
  OrrEffectKind kind;
  bool source_is_data;        /* the input layer is read without color conversion */
  gsize args_size, plan_size; /* of the effect's structs that start with OrrArgs and OrrPlan */
  const OrrParam *tables[ORR_MAX_TABLES + 1]; /* the parameter tables, nullptr-terminated */
  /* The name of the double parameter that the "ramp" argument interpolates across the frames, or nullptr. */
  const char *animated_param;
  const OrrEffect *preset_parent; /* an effect whose presets this one also accepts, or nullptr */

  /* Replaces each auto value by a concrete one. Optional. */
  void (*resolve) (OrrArgs *args);
  /* Adds the arguments that keep the result of a format 1 preset, whose own arguments are OVERRIDES.
   * Optional. */
  void (*migrate_format_1) (OrrOverrides *overrides);
  /* Sets the plan's size, frames, outputs and depth where they differ from the defaults, and fails on invalid
   * arguments. It generates nothing, so a failure is immediate. Optional. */
  bool (*measure) (OrrPlan *plan, const OrrContext *context, GError **error);
  /* Completes a measured plan. It may use the thread pool, except in a filter, which can run on GEGL's
   * threads. Optional. */
  bool (*prepare) (OrrPlan *plan, const OrrContext *context, GError **error);
  /* Frees what prepare() allocated, even if that failed or never ran. Optional. */
  void (*clear) (OrrPlan *plan);
  /* Returns the input region that RECT reads in any frame. Optional; the default is RECT. */
  OrrRect (*get_required_for_output) (const OrrPlan *plan, OrrRect rect);
  /* Writes every pixel of TILE. It runs on any thread, and its bytes must not depend on the tiling. */
  void (*render) (const OrrPlan *plan, const OrrRenderTile *tile);
  /* Optional, for an effect with orr_ramp_params. Implements orr_plan_describe_ramps(). */
  OrrRampSet *(*describe_ramps) (const OrrPlan *plan, GCancellable *cancellable);
  /* Optional. Fills KIT with the textures and shader uniforms that let a game engine draw the effect. If it
   * is set, the kit is the effect's result, and the frames are only a preview. */
  bool (*bake_kit) (const OrrPlan *plan, OrrKit *kit, GError **error);
};

/* Returns the parameter called NAME, compared case-insensitively; or nullptr. */
const OrrParam *orr_effect_find_param (const OrrEffect *effect, const char *name);

/* Loops over all tables of EFFECT, and declares PARAM as a const OrrParam *. */
#define ORR_EACH_PARAM(param, effect)                                                                        \
  for (const OrrParam *param, *const *param##_table = (effect)->tables, *param##_next = nullptr;             \
       (param = orr_param_iter_next (&param##_table, &param##_next));)

/* The step of ORR_EACH_PARAM. Returns the parameter *NEXT and advances *NEXT; at the end of a table, it
 * continues with the table **TABLE and advances *TABLE. Returns nullptr after the last parameter. */
static inline const OrrParam *
orr_param_iter_next (const OrrParam *const **table, const OrrParam **next)
{
  while (!*next || !(*next)->name)
    if (!(*next = *(*table)++))
      return nullptr;
  return (*next)++;
}

/* Runs only the hooks resolve and measure, for validation before any work. The result cannot be rendered. */
[[nodiscard]] OrrPlan *orr_plan_new_measured (const OrrArgs *args, const OrrContext *context, GError **error);
/* Runs the hooks resolve, measure and prepare. Returns nullptr on failure. */
[[nodiscard]] OrrPlan *orr_plan_new (const OrrArgs *args, const OrrContext *context, GError **error);
OrrPlan *orr_plan_ref (OrrPlan *plan);
void orr_plan_unref (OrrPlan *plan);

/* Returns the input region that RECT reads, clipped to the layer. */
OrrRect orr_plan_get_required_for_output (const OrrPlan *plan, OrrRect rect);
/* Returns the ramps with which PLAN draws, to be freed with g_free(); or nullptr if it has none. It renders
 * frames on the thread pool to find the tones in use, which are incomplete if CANCELLABLE is cancelled. */
[[nodiscard]] OrrRampSet *orr_plan_describe_ramps (const OrrPlan *plan, GCancellable *cancellable);
/* Returns FRAME / n_frames: the position in the animation loop, in [0, 1). */
double orr_plan_get_phase (const OrrPlan *plan, int frame);
/* Returns the value of the effect's animated_param in FRAME: constant, or with "ramp", interpolated linearly
 * to "ramp-to" in the last frame. The effect must have an animated_param. */
double orr_plan_get_animated_value (const OrrPlan *plan, int frame);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrPlan, orr_plan_unref)
