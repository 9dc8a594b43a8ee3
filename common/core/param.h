/* Parameter descriptors, and access to the argument fields that they are bound to. */
#pragma once

#include "core/buffer.h"
#include "core/catalog.h"
#include "core/color.h"

typedef struct OrrArgs OrrArgs;

/* The kind of a parameter; each comment gives the C type of its field. Code compares the enumerators by
 * order: numbers come first, and pointers last. */
typedef enum : int
{
  ORR_PARAM_BOOL,     /* bool */
  ORR_PARAM_INT,      /* int */
  ORR_PARAM_SEED,     /* int */
  ORR_PARAM_DOUBLE,   /* double */
  ORR_PARAM_CHOICE,   /* int, an index into the choices */
  ORR_PARAM_COLOR,    /* OrrColor */
  ORR_PARAM_GRADIENT, /* GArray of evenly spaced OrrColor, or nullptr */
  ORR_PARAM_PALETTE,  /* GArray of OrrColor, or nullptr */
  ORR_PARAM_BUFFER,   /* OrrBuffer *, or nullptr */
  ORR_PARAM_TEXT,     /* char *, nullptr when empty */
  ORR_PARAM_FILE,     /* char *, a path to write, or nullptr */
} OrrParamType;

typedef enum : unsigned
{
  /* Defaults to auto, which the effect's resolve hook replaces. Front ends encode a number's auto as min −
   * 1. */
  ORR_PARAM_AUTO = 1 << 0,
  /* Affects a planet's generated texture maps, which stay cached until such an argument changes. */
  ORR_PARAM_INVALIDATES_MAPS = 1 << 1,
  /* Affects where the result is written, not its pixels. Presets and GEGL operations omit it. */
  ORR_PARAM_OUTPUT_OPTION = 1 << 2,
  /* A buffer of raw data (height, normals, depth), which is read without color conversion. */
  ORR_PARAM_RAW_DATA = 1 << 3,
  /* A length in pixels of a generator's output, which is scaled for a preview at reduced size. */
  ORR_PARAM_LENGTH = 1 << 4,
  /* A filter's buffer that is aligned with the input layer: a layer of the same image is read at its
   * position, not stretched. */
  ORR_PARAM_IMAGE_ALIGNED = 1 << 5,
  /* An amount whose 0 turns a feature off, so 0 is valid while the parameter is inactive. */
  ORR_PARAM_ZERO_IS_OFF = 1 << 6,
  /* A boolean that is inactive only when other arguments force it on, so only true is valid then. */
  ORR_PARAM_ON_WHILE_INACTIVE = 1 << 7,
} OrrParamFlags;

/* The largest OrrParam.revision. */
constexpr int ORR_PARAM_REVISION = 1;

/* One value of an ORR_PARAM_CHOICE. A list of them ends with a nullptr name. */
typedef struct
{
  const char *name, *label;
  /* The name of a parameter whose presence selects this value unless a choice is given; or nullptr or "". */
  const char *implied_by;
} OrrChoice;

/* The descriptor of one parameter. A table of them ends with a nullptr name. Labels, help, units and pages
 * are marked with N_(). */
typedef struct
{
  const char *name, *label, *help;
  OrrParamType type;
  gsize offset; /* of the field in the effect's argument struct */
  double default_value, min, max;
  double slider_min, slider_max; /* both 0: the slider spans min..max */
  OrrColor default_color;
  const OrrChoice *choices;
  const OrrCatalog *catalog; /* the values of an auto text parameter; or nullptr */
  const char *unit;
  const char *page; /* the dialog's tab; nullptr for the main controls */
  OrrParamFlags flags;
  /* Whether the parameter is active, that is, affects the result. nullptr means always. */
  bool (*is_sensitive) (const OrrArgs *resolved);
  /* Optional. Checks an active argument that the caller set against the other ARGS, which may contain auto
   * values. */
  bool (*validate) (const OrrArgs *args, GError **error);
  /* 0 for version 1.0's parameters. A procedure lists its arguments by ascending revision, so that a new one
   * takes no released argument's position. */
  int revision;
} OrrParam;

/* The C type of each kind's field. A field of another type does not compile. */
#define ORR_FIELD_TYPE_BOOL bool
#define ORR_FIELD_TYPE_INT int
#define ORR_FIELD_TYPE_SEED int
#define ORR_FIELD_TYPE_DOUBLE double
#define ORR_FIELD_TYPE_CHOICE int
#define ORR_FIELD_TYPE_COLOR OrrColor
#define ORR_FIELD_TYPE_GRADIENT GArray *
#define ORR_FIELD_TYPE_PALETTE GArray *
#define ORR_FIELD_TYPE_BUFFER OrrBuffer *
#define ORR_FIELD_TYPE_TEXT char *
#define ORR_FIELD_TYPE_FILE char *

/* Initializers that bind an OrrParam to FIELD of the struct ARGS, with the default VALUE, as in { "name",
 * N_("Label"), N_("Help"), ORR_DOUBLE (Args, field, 1, 0, 2), .unit = … }. */
#define ORR_FIELD(kind, Args, field)                                                                         \
  .type = ORR_PARAM_##kind,                                                                                  \
  .offset = _Generic (((Args *) nullptr)->field, ORR_FIELD_TYPE_##kind: offsetof (Args, field))
#define ORR_RANGE(value, min_value, max_value)                                                               \
  .default_value = (value), .min = (min_value), .max = (max_value)
#define ORR_BOOL(Args, field, value) ORR_FIELD (BOOL, Args, field), ORR_RANGE (value, 0, 1)
#define ORR_INT(Args, field, value, min_value, max_value)                                                    \
  ORR_FIELD (INT, Args, field), ORR_RANGE (value, min_value, max_value)
#define ORR_DOUBLE(Args, field, value, min_value, max_value)                                                 \
  ORR_FIELD (DOUBLE, Args, field), ORR_RANGE (value, min_value, max_value)
#define ORR_CHOICE(Args, field, list, value)                                                                 \
  ORR_FIELD (CHOICE, Args, field), .choices = (list), .default_value = (value)
#define ORR_COLOR(Args, field, hex) ORR_FIELD (COLOR, Args, field), .default_color = ORR_RGB (hex)
#define ORR_SLIDER(min_value, max_value) .slider_min = (min_value), .slider_max = (max_value)

/* A field stores auto as this value in an int, NaN in a double, and alpha 0 in a color. */
constexpr int ORR_AUTO_INT = G_MININT;

/* For resolve hooks: these set *FIELD to VALUE if it is auto. */
static inline void
orr_resolve_double (double *field, double value)
{
  if (isnan (*field))
    *field = value;
}
static inline void
orr_resolve_int (int *field, int value)
{
  if (*field == ORR_AUTO_INT)
    *field = value;
}
static inline void
orr_resolve_color (OrrColor *field, OrrColor value)
{
  if (field->a == 0)
    *field = value;
}

/* The field of ARGS that PARAM is bound to, as an lvalue. */
#define ORR_PARAM_VALUE(Type, param, args) (*(Type *) ((guint8 *) (args) + (param)->offset))

/* True for booleans, ints, seeds and doubles. */
bool orr_param_is_number (const OrrParam *param);
/* The minimum and default of a front end's GParamSpec. Both are min − 1 for an ORR_PARAM_AUTO. */
double orr_param_get_pspec_min (const OrrParam *param);
double orr_param_get_pspec_default (const OrrParam *param);
/* Returns the names of the choices as "a, b, c", for help and error messages. */
[[nodiscard]] char *orr_param_list_choices (const OrrParam *param);

/* Sets the field to its default, and frees its previous value. */
void orr_param_reset (const OrrParam *param, OrrArgs *args);
/* Copies the value of PARAM from SOURCE to TARGET. A buffer is shared by reference. */
void orr_param_copy (const OrrParam *param, OrrArgs *target, const OrrArgs *source);
bool orr_param_is_equal (const OrrParam *param, const OrrArgs *first, const OrrArgs *second);
bool orr_param_is_default (const OrrParam *param, const OrrArgs *args);

/* These access a number or a choice's index; auto is min − 1. The setter fails on a number out of range and
 * on a fraction for an integer, but does not check the range of a choice's index. */
double orr_param_get_number (const OrrParam *param, const OrrArgs *args);
bool orr_param_set_number (const OrrParam *param, OrrArgs *args, double value, GError **error);
/* A fully transparent COLOR means the default, since GIMP passes that for an omitted argument. */
void orr_param_set_color (const OrrParam *param, OrrArgs *args, OrrColor color);
/* These replace a pointer argument. Colors and strings are copied, and a buffer gains a reference. An
 * N_COLORS of 0 or a nullptr sets the default. */
void orr_param_set_colors (const OrrParam *param, OrrArgs *args, const OrrColor *colors, int n_colors);
void orr_param_set_string (const OrrParam *param, OrrArgs *args, const char *string);
void orr_param_set_buffer (const OrrParam *param, OrrArgs *args, OrrBuffer *buffer);

/* Returns the text form, which is locale-independent. A buffer gives its serial, which cannot be parsed
 * back. */
[[nodiscard]] char *orr_param_get_text (const OrrParam *param, const OrrArgs *args);
/* Parses TEXT, accepting any letter case, surrounding whitespace and a decimal comma. nullptr or "" sets the
 * default. Invalid text fails with ORR_ERROR_ARGUMENT. */
bool orr_param_set_text (const OrrParam *param, OrrArgs *args, const char *text, GError **error);
