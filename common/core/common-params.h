/* The parameters that many effects share, which are bound to the fields of OrrArgs. */
#pragma once

#include "core/param.h"

constexpr int ORR_DEFAULT_FPS = 25;

/* Values of OrrParam.page. */
#define ORR_PAGE_ANIMATION N_ ("Animation")
#define ORR_PAGE_OUTPUT N_ ("Output")

/* Initializers of parameters that each effect lists in its own table. VALUE is the default, PARAM_PAGE the
 * dialog's tab, and CONDITION the is_sensitive predicate; variadic arguments are further OrrParam fields. */
#define ORR_SEED_PARAM(...)                                                                                  \
  { "seed",                                                                                                  \
    N_ ("Seed"),                                                                                             \
    N_ ("Each number gives another variation, and always the same one"),                                     \
    ORR_FIELD (SEED, OrrArgs, seed),                                                                         \
    ORR_RANGE (0, G_MININT32 + 1, G_MAXINT32),                                                               \
    __VA_ARGS__ }
#define ORR_FRAMES_PARAM(value, param_page)                                                                  \
  { "frames",                                                                                                \
    N_ ("Frames"),                                                                                           \
    N_ ("How many frames the loop has, one layer each"),                                                     \
    ORR_INT (OrrArgs, frames, value, 1, ORR_MAX_FRAMES),                                                     \
    ORR_SLIDER (1, 256),                                                                                     \
    .page = (param_page) }
#define ORR_FPS_PARAM                                                                                        \
  { "fps",                                                                                                   \
    N_ ("Frame rate"),                                                                                       \
    N_ ("Frames shown each second"),                                                                         \
    ORR_DOUBLE (OrrArgs, fps, ORR_DEFAULT_FPS, 0.1, 240),                                                    \
    ORR_SLIDER (1, 60),                                                                                      \
    .unit = N_ ("fps"),                                                                                      \
    .page = ORR_PAGE_ANIMATION,                                                                              \
    .is_sensitive = orr_args_are_animated }
#define ORR_PRESET_PARAM                                                                                     \
  { "preset", N_ ("Preset"), N_ ("A preset’s name or file; any other argument that is given overrides it"),  \
    ORR_FIELD (TEXT, OrrArgs, preset), .flags = ORR_PARAM_OUTPUT_OPTION }
#define ORR_SIZE_PARAM(Args, field, value) ORR_CONDITIONAL_SIZE_PARAM (Args, field, value, nullptr)
#define ORR_CONDITIONAL_SIZE_PARAM(Args, field, value, condition)                                            \
  { "size",                                                                                                  \
    N_ ("Size"),                                                                                             \
    N_ ("The side of each frame"),                                                                           \
    ORR_INT (Args, field, value, 1, ORR_MAX_SIZE),                                                           \
    ORR_SLIDER (16, 1024),                                                                                   \
    .unit = N_ ("px"),                                                                                       \
    .flags = ORR_PARAM_LENGTH,                                                                               \
    .is_sensitive = (condition) }
/* "ramp" and "ramp-to": the effect's animated_param goes linearly from its own value in the first frame to
 * "ramp-to" in the last. */
#define ORR_RAMP_PARAMS(value, min, max)                                                                     \
  { "ramp",                                                                                                  \
    N_ ("Ramp across the frames"),                                                                           \
    N_ ("Fade the main amount from the first frame to the last"),                                            \
    ORR_BOOL (OrrArgs, ramp, false),                                                                         \
    .page = ORR_PAGE_ANIMATION,                                                                              \
    .is_sensitive = orr_args_can_ramp,                                                                       \
    .validate = orr_args_validate_ramp },                                                                    \
  {                                                                                                          \
    "ramp-to", N_ ("Ramp to"), N_ ("The main amount in the last frame"),                                     \
        ORR_DOUBLE (OrrArgs, ramp_to, value, min, max), .page = ORR_PAGE_ANIMATION,                          \
        .is_sensitive = orr_args_are_ramped, .validate = orr_args_validate_ramp                              \
  }

/* The parameters of every generator: fps, background, precision and preset. */
extern const OrrParam orr_generator_params[];
/* The parameters of every filter: frames and fps. */
extern const OrrParam orr_filter_params[];
/* The parameter "editable". A filter that lists this table gets a GEGL operation. */
extern const OrrParam orr_editable_params[];

/* Whether there is more than one frame. */
bool orr_args_are_animated (const OrrArgs *args);
/* Whether the frames form an animation, as opposed to one frame or a sprite sheet of unrelated still
 * images. */
bool orr_args_have_motion (const OrrArgs *args);
/* Whether there are several frames and the effect's animated_param is active. */
bool orr_args_can_ramp (const OrrArgs *args);
/* Whether "ramp" is on and orr_args_can_ramp() holds. */
bool orr_args_are_ramped (const OrrArgs *args);
/* Fails if "ramp" is on and starts and ends at the same value. */
[[nodiscard]] bool orr_args_validate_ramp (const OrrArgs *args, GError **error);
/* Whether a filter modifies its layers, as opposed to creating an image. */
bool orr_args_work_in_place (const OrrArgs *args);
