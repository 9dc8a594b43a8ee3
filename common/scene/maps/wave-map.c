/* Bakes the waves that travel through glow (scene/maps/modulation-maps.h). */
#include "core/thread-pool.h"
#include "scene/maps/modulation-maps.h"
#include "shade/noise.h"
#include "world/map-row.h"

constexpr int WAVE_MAP_WIDTH = 384; /* texels */

typedef struct
{
  const OrrTextureSet *waves;
  guint32 seed;
} WaveBakeJob;

/* Returns the two bytes of a wave with PHASE, in turns, and AMPLITUDE. */
VECTOR VUint
encode_wave (VFloat phase, VFloat amplitude)
{
  return encode_modulation_field (amplitude * v_cos (phase))
         | encode_modulation_field (amplitude * v_sin (phase)) << 8;
}

/* An orr_parallel_for() task: fills the band at index BAND for the WaveBakeJob DATA. */
static void
bake_wave_band (int band, gpointer data)
{
  const WaveBakeJob *job = data;

  for (int y = band * ORR_MIP_BAND_HEIGHT; y < (band + 1) * ORR_MIP_BAND_HEIGHT; y++)
    {
      OrrRowGeometry geometry = orr_get_row_geometry (WAVE_MAP_WIDTH, y);
      guint32 *texels = orr_texture_set_get_row (job->waves, ORR_MODULATION_SLOT, 0, y);

      for (int x = 0; x < WAVE_MAP_WIDTH; x += LANES)
        {
          V3 p = v_get_texel_directions (&geometry, x);
          /* Both waves run down one potential, so that they agree on the direction of the flow. */
          VFloat potential = v_sample_noise (v3_scale_uniform (p, 0.9f), job->seed) + 0.8f * p.y;
          VFloat medium = v_sample_noise (v3_scale_uniform (p, 3.2f), job->seed + 1),
                 fine = v_sample_noise (v3_scale_uniform (p, 8), job->seed + 2);

          v_store_uint (texels + x,
                        encode_wave (1.1f * potential + 0.35f * medium + 0.06f * fine, v_splat (1))
                            | encode_wave (3 * potential - 0.5f * medium + 0.6f * fine,
                                           v_saturate (0.8f + 0.6f * (medium - fine)))
                                  << 16);
        }
    }
  orr_texture_set_build_mipmaps (job->waves, ORR_MODULATION_SLOT, band * ORR_MIP_BAND_HEIGHT,
                                 (band + 1) * ORR_MIP_BAND_HEIGHT);
}

bool
orr_bake_waves (OrrTextureSet *waves, guint32 seed, GError **error)
{
  if (!orr_texture_set_init (waves, WAVE_MAP_WIDTH, 1U << ORR_MODULATION_SLOT, error))
    return false;
  orr_parallel_for (WAVE_MAP_WIDTH / 2 / ORR_MIP_BAND_HEIGHT, bake_wave_band,
                    &(WaveBakeJob){ waves, orr_hash (seed, WAVE_MAP_WIDTH) });
  return true;
}
