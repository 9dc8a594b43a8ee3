/* Tabulates the realistic shader's lighting terms, so that the shader of a kit (a planet exported for a game
 * engine; io/kit.h) need not compute them. The table has a square block for each term. Columns run from the
 * disc's center to the top of the atmosphere, and rows from n·l = −1 to 1. */
#include "effects/planet/kit.h"
#include "render/shaders/realistic/lighting.h"

/* The blocks of the table, from top to bottom. Each holds a member of LightingTerms. */
typedef enum : int
{
  BLOCK_SUN,
  BLOCK_AMBIENT,
  BLOCK_CLOUD,
  BLOCK_NIGHT, /* the night weight: 0 by day and 1 at night */
  BLOCK_TRANSMITTANCE,
  BLOCK_INSCATTER,
  BLOCK_BACKLIT_INSCATTER, /* with the sun behind the body */
  /* Relative to the sun's irradiance. Its columns are the sun's z, and its rows the sine of the angle from
     the peak. */
  BLOCK_SPECULAR,
  N_BLOCKS
} LightTableBlock;

constexpr int BLOCK_SIZE = 128;
constexpr float SURFACE_FRACTION = 0.75f; /* of the columns; the others lie above the limb */
constexpr float UNIT_BYTE = 128;          /* a byte is this times the square root of its value */
constexpr float EPSILON = 1e-5f;          /* also the pixel size, in radii: too small to blur the limb */

/* The state for evaluating the cell at COLUMN, ROW of every block. */
typedef struct
{
  OrrScene scene; /* a shallow copy */
  OrrFrameState frame;
  const OrrPixels *table;
  int column, row;
} LightProbe;

/* Stores the linear VALUE in PROBE's cell of BLOCK, encoded as UNIT_BYTE × its square root. */
static void
store_cell (const LightProbe *probe, LightTableBlock block, VRgb value)
{
  VRgb root = { v_sqrt (value.r), v_sqrt (value.g), v_sqrt (value.b) };

  pixels_store (probe->table, probe->column, block * BLOCK_SIZE + probe->row, 1,
                (VRgba){ rgb_scale (root, v_splat (UNIT_BYTE / 255)), v_splat (1) });
}

/* Sets *TERMS for the view ray through X, Y, in body radii, and stores SUN_DIRECTION in PROBE's frame. */
static void
evaluate_lighting (LightProbe *probe, float x, float y, OrrVec3 sun_direction, LightingTerms *terms)
{
  SurfaceInteraction interaction;

  *terms = (LightingTerms){};
  probe->frame.sun_direction = sun_direction;
  orr_interaction_init (&interaction, &probe->scene, &probe->frame.body, v_splat (x), v_splat (y));
  /* The kit's shader lights the clouds with the surface's normal. */
  interaction.cloud_hit.normal = interaction.hit.normal;
  orr_compute_lighting_terms (terms, &probe->scene, &probe->frame, &interaction);
}

/* The sun direction that gives N_DOT_L at the surface point X, 0, with its z as near to TARGET_Z as that
 * allows. */
static OrrVec3
solve_sun_direction (float x, float n_dot_l, float target_z)
{
  float z = sqrtf (1 - x * x), tangent_length = sqrtf (1 - n_dot_l * n_dot_l);
  float inward = (target_z - n_dot_l * z) / MAX (x, EPSILON);

  inward = CLAMP (inward, -tangent_length, tangent_length);
  return (OrrVec3){ n_dot_l * x - inward * z, sqrtf (tangent_length * tangent_length - inward * inward),
                    n_dot_l * z + inward * x };
}

/* Fills the cell of every block but BLOCK_SPECULAR. U is the column as 0..1. */
static void
probe_diffuse_terms (LightProbe *probe, float u, float n_dot_l)
{
  float z = MAX (1 - u / SURFACE_FRACTION, 0), x = MIN (sqrtf (1 - z * z), 1 - EPSILON);
  float altitude =
      orr_kit_get_halo_height (&probe->scene.body) * MAX (u - SURFACE_FRACTION, 0) / (1 - SURFACE_FRACTION);
  LightingTerms terms;

  evaluate_lighting (probe, x, 0, solve_sun_direction (x, n_dot_l, 1), &terms);
  store_cell (probe, BLOCK_SUN, terms.sun_irradiance);
  store_cell (probe, BLOCK_AMBIENT, terms.ambient);
  store_cell (probe, BLOCK_CLOUD, terms.cloud_radiance);
  store_cell (probe, BLOCK_NIGHT, rgb_gray (terms.night_weight));
  evaluate_lighting (probe, x + altitude, 0, solve_sun_direction (x, n_dot_l, 1), &terms);
  store_cell (probe, BLOCK_TRANSMITTANCE, terms.transmittance);
  store_cell (probe, BLOCK_INSCATTER, terms.inscatter.rgb);
  evaluate_lighting (probe, x + altitude, 0, solve_sun_direction (x, n_dot_l, -1), &terms);
  store_cell (probe, BLOCK_BACKLIT_INSCATTER, terms.inscatter.rgb);
}

/* Fills the cell of BLOCK_SPECULAR. SUN_Z is the sun direction's view-space z, and SIN_DEVIATION is the sine
 * of the normal's angle from the highlight's peak. */
static void
probe_specular_term (LightProbe *probe, float sun_z, float sin_deviation)
{
  float peak_x = sqrtf ((1 - sun_z) / 2);
  LightingTerms terms;

  evaluate_lighting (probe, peak_x * sqrtf (1 - sin_deviation * sin_deviation), sin_deviation,
                     (OrrVec3){ sqrtf (1 - sun_z * sun_z), 0, sun_z }, &terms);
  store_cell (probe, BLOCK_SPECULAR,
              (VRgb){ terms.specular.r / (terms.sun_irradiance.r + EPSILON),
                      terms.specular.g / (terms.sun_irradiance.g + EPSILON),
                      terms.specular.b / (terms.sun_irradiance.b + EPSILON) });
}

bool
orr_kit_bake_light (OrrKit *kit, const OrrScene *scene, const OrrFrameState *frame, GError **error)
{
  if (!(kit->textures[ORR_KIT_LIGHT] = orr_buffer_new (BLOCK_SIZE, N_BLOCKS * BLOCK_SIZE, ORR_U8, error)))
    return false;

  LightProbe probe = { *scene, *frame, &kit->textures[ORR_KIT_LIGHT]->pixels };

  probe.scene.camera.pixel_size = EPSILON;
  for (probe.row = 0; probe.row < BLOCK_SIZE; probe.row++)
    for (probe.column = 0; probe.column < BLOCK_SIZE; probe.column++)
      {
        float u = probe.column / (BLOCK_SIZE - 1.f), v = probe.row / (BLOCK_SIZE - 1.f);

        probe_diffuse_terms (&probe, u, 2 * v - 1);
        probe_specular_term (&probe, 2 * u - 1, v);
      }
  return true;
}
