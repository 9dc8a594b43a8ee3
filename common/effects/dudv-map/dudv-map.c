/* The dUdV map generator: renders a sphere's texture coordinates as an image, for a shader or dudv-warp. */
#include "effects/dudv-map/encoding.h"
#include "effects/registry.h"

/* The effect's arguments; params[] describes each. */
typedef struct
{
  OrrArgs parent;
  int size; /* px */
  DudvEncoding encoding;
  double diameter;    /* px */
  double tilt, pitch; /* degrees */
} DudvMapArgs;

static const OrrParam params[] = {
  ORR_SIZE_PARAM (DudvMapArgs, size, 512),
  { "encoding", N_ ("Encoding"),
    N_ ("8 bits show waves on fine detail; 12 bits are packed into an ordinary 8-bit picture"),
    ORR_CHOICE (DudvMapArgs, encoding, dudv_encodings, DUDV_8_BIT) },
  { "diameter", N_ ("Diameter"), N_ ("The sphere’s width; auto fills the picture"),
    ORR_DOUBLE (DudvMapArgs, diameter, 0, 1, ORR_MAX_SIZE), ORR_SLIDER (16, 1024), .unit = N_ ("px"),
    .flags = ORR_PARAM_AUTO | ORR_PARAM_LENGTH },
  { "tilt", N_ ("Tilt"), N_ ("How far the north pole leans to the right"),
    ORR_DOUBLE (DudvMapArgs, tilt, 0, -180, 180), .unit = N_ ("°") },
  { "pitch", N_ ("Pitch"), N_ ("How far the north pole leans toward the viewer; it needs 12 or 16 bits"),
    ORR_DOUBLE (DudvMapArgs, pitch, 0, -90, 90), .unit = N_ ("°") },
  { nullptr },
};

static void
resolve (OrrArgs *parent)
{
  DudvMapArgs *args = (DudvMapArgs *) parent;

  orr_resolve_double (&args->diameter, args->size);
}

/* Sets the bit depth and the output of PLAN (core/effect.h). Fails for an 8-bit map with a pitch. */
static bool
measure (OrrPlan *plan, [[maybe_unused]] const OrrContext *context, GError **error)
{
  const DudvMapArgs *args = (DudvMapArgs *) plan->args;

  if (args->encoding == DUDV_8_BIT && args->pitch != 0)
    {
      g_set_error_literal (error, ORR_ERROR, ORR_ERROR_ARGUMENT,
                           _ ("An 8-bit map spans half a turn, and a pitched sphere shows a whole one. Use "
                              "the 12-bit or 16-bit encoding, or a pitch of 0."));
      return false;
    }
  plan->depth = args->encoding == DUDV_16_BIT ? ORR_U16 : ORR_U8;
  plan->outputs[0] = (OrrOutput){ "dUdV", .is_data = true };
  return true;
}

static void
render (const OrrPlan *plan, const OrrRenderTile *tile)
{
  const DudvMapArgs *args = (DudvMapArgs *) plan->args;
  OrrBasis basis = orr_basis_new (args->tilt, args->pitch);

  ORR_EACH_SPAN (tile->rect, x, y, n_pixels)
    pixels_store (
        tile->targets, x, y, n_pixels,
        dudv_encode (dudv_project_sphere (&basis, args->size, args->diameter, x, y), args->encoding));
}

const OrrEffect orr_dudv_map_effect = {
  .name = "dudv-map",
  .label = N_ ("dUdV Map"),
  .blurb = N_ ("Make a sphere’s lookup map"),
  .help = N_ ("Makes a picture whose colors say which part of a flat map each pixel of a sphere shows. With "
              "it, a shader or dUdV Warp spins any texture."),
  .kind = ORR_GENERATOR,
  .args_size = sizeof (DudvMapArgs),
  .plan_size = sizeof (OrrPlan),
  .tables = { params, orr_png_file_params },
  .resolve = resolve,
  .measure = measure,
  .render = render,
};
