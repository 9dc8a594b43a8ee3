#include "scene/volumes/geodesics.h"

constexpr int TABLE_WIDTH = 256;  /* by impact parameter */
constexpr int TABLE_HEIGHT = 128; /* by angle, over one turn */
constexpr int N_INTEGRATION_STEPS = 32;
/* The table stores w, the impact parameter divided by the radius, from −1 to MAX_W. */
constexpr float MAX_W = 4;

/* A ray of impact parameter b has w = b / r at the angle φ, where w″ = −w + 1.5 w² / b. This OrrTexelFunc
 * integrates it by leapfrog, for the b of U and the φ of V. Inside the horizon, w only needs to stay large
 * and smooth. */
static VUint
integrate_geodesic (gconstpointer data, VFloat u, VFloat v)
{
  VFloat impact_parameter = u * ((const OrrGeodesicTable *) data)->max_impact_parameter;
  VFloat step = (v - 0.5f / TABLE_HEIGHT)
                * (2 * (float) G_PI * TABLE_HEIGHT / (TABLE_HEIGHT - 1) / N_INTEGRATION_STEPS);
  VFloat w = {}, derivative = v_splat (1);

  for (int i = 0; i < N_INTEGRATION_STEPS; i++)
    {
      w += derivative * step * 0.5f;
      derivative +=
          step * v_select_or_zero (w > 0, w * (1.5f * v_min (w / impact_parameter, v_splat (1)) - 1));
      w += derivative * step * 0.5f;
    }
  return texture_2d_pack_rg16 ((w + 1) * (1 / (MAX_W + 1)), v_splat (0));
}

bool
orr_geodesics_build_table (OrrGeodesicTable *table, float max_impact_parameter, GError **error)
{
  table->max_impact_parameter = max_impact_parameter;
  return orr_texture_2d_init (&table->texture, TABLE_WIDTH, TABLE_HEIGHT, integrate_geodesic, table, error);
}

/* A ray stays in one plane through the observer and the singularity, which meets the disc's plane in a line.
 */
VPlaneCrossing
orr_geodesics_find_crossing (const OrrGeodesicTable *table, const OrrDiscView *view, VFloat x, VFloat y,
                             int order)
{
  VFloat impact_parameter = v_max (v_sqrt (x * x + y * y), v_splat (1e-4f));
  VFloat turns = v_atan2 (impact_parameter * view->sin_pitch, y * -view->cos_pitch) + 0.5f * order;
  VFloat u = v_clamp (impact_parameter * (1 / table->max_impact_parameter), 0.5f / TABLE_WIDTH,
                      1 - 0.5f / TABLE_WIDTH);
  VFloat v = (turns * (TABLE_HEIGHT - 1.f) + 0.5f) * (1.f / TABLE_HEIGHT);
  VFloat w = texture_2d_sample_rg16 (&table->texture, u, v).first * (MAX_W + 1) - 1;

  return (VPlaneCrossing){ v_min (w / impact_parameter, v_splat (1)),
                           v_atan2 (x * view->sin_pitch, -y) + 0.5f * order };
}
