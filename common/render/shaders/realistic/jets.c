/* Density functions for the shapes of jets: plumes on a lit body, and flares (prominences and coronal loops)
 * on an emissive one. */
#include "render/shaders/realistic/jets.h"
#include "shade/noise.h"

/* A vector of pixels relative to one jet's base. Lengths are in units of the jet's height. */
typedef struct
{
  VFloat x, y;     /* x is tangent to the limb, and y points away from the body's center */
  V3 noise_offset; /* moves in a circle, so that the turbulence loops */
  guint32 seed;
  float pixel_size;
} JetSample;

/* Returns noise, about −1..1, at U, V. It is periodic in the animation phase. */
VECTOR VFloat
sample_looping_noise (const JetSample *sample, VFloat u, VFloat v, guint32 seed)
{
  return v_sample_noise (v3_add (sample->noise_offset, (V3){ u, v, v_splat (0) }), seed);
}

/* Returns the density of a plume: a cone that widens from the base, modulated by radial streaks. */
VECTOR VFloat
evaluate_plume (const JetSample *sample)
{
  VFloat x = sample->x, y = sample->y;
  VFloat apex_y = y + 0.14f + sample->pixel_size, apex_distance = v_sqrt (x * x + apex_y * apex_y);
  VFloat sin_angle = x / v_max (apex_distance, v_splat (1e-3f));
  VFloat streaks = sample_looping_noise (sample, sin_angle * 3.2f, apex_distance * 0.9f, sample->seed)
                   * MAX (1 - 5 * sample->pixel_size, 0);
  VFloat falloff = v_saturate (1 - v_sqrt (x * x + y * y));

  return v_square (v_saturate (1 - sin_angle * sin_angle * 1.15f)) * v_linearstep (-0.1f, 0.04f, y) * falloff
         * (0.45f + 0.7f * falloff + 0.4f * streaks);
}

/* Returns the density of a prominence: sheared vertical filaments under an envelope that narrows and fades
 * with height. */
VECTOR VFloat
evaluate_prominence (const JetSample *sample)
{
  VFloat x = sample->x, y = sample->y, height = v_max_zero (y);
  float shear = copysignf (0.5f + orr_hash_unit (sample->seed << 8), orr_hash_unit (sample->seed) - 0.5f);
  VFloat warp = sample_looping_noise (sample, x * 1.7f, y * 1.9f, sample->seed);
  VFloat sheared_x = x + 0.15f * shear - (shear * height + 0.25f * warp) * (height + 0.15f);
  VFloat filaments = sample_looping_noise (sample, sheared_x * 6.5f, y * 1.6f, sample->seed + 1)
                     * MAX (1 - 8 * sample->pixel_size, 0);
  VFloat profile = v_max_zero (1 - v_abs (sheared_x) * 1.35f);

  return v_square (v_max_zero (profile * (1.12f + 0.3f * warp + 0.42f * filaments)
                               - 0.62f * height * (1 - 0.3f * height)))
         * v_linearstep (-0.15f, 0.05f, y) * v_smoothstep (1, 0.4f, y * y + x * x);
}

/* Returns the density of a coronal loop: filaments along the magnetic field lines between two footpoints. The
 * lines are circles through both, indexed by their apex height. */
VECTOR VFloat
evaluate_coronal_loop (const JetSample *sample)
{
  float half_span = 0.26f + 0.16f * orr_hash_unit (sample->seed),
        shear = 1.2f * orr_hash_unit (sample->seed << 8) - 0.6f;
  VFloat warp = sample_looping_noise (sample, sample->x * 1.6f, sample->y * 1.6f, sample->seed);
  VFloat x = sample->x - shear * sample->y + 0.05f * warp, y = v_max (sample->y + 0.16f, v_splat (0.01f));
  VFloat center_y = (x * x + y * y - half_span * half_span) / (2 * y),
         apex_y = center_y + v_sqrt (center_y * center_y + half_span * half_span);
  VFloat filaments =
      sample_looping_noise (sample, v_min (apex_y, v_splat (2)) * 6, x * 0.9f, sample->seed + 1)
      * MAX (1 - 8 * sample->pixel_size, 0);
  /* Plasma drains down one leg, which leaves the other faint. */
  VFloat density = v_saturate (1.05f - 0.85f * sample->y + copysignf (0.45f, shear) * -x + 0.35f * warp);

  return v_square (v_max_zero (0.9f + 0.65f * filaments)) * density * v_smoothstep (1.35f, 0.55f, apex_y)
         * v_linearstep (-0.15f, 0.05f, sample->y)
         * v_smoothstep (1, 0.6f, sample->y * sample->y + sample->x * sample->x);
}

/* Returns the density of a flare: a coronal loop for one seed in three, and otherwise a prominence. */
VECTOR VFloat
evaluate_flare (const JetSample *sample)
{
  VFloat density = sample->seed % 3 == 0 ? evaluate_coronal_loop (sample) : evaluate_prominence (sample);

  /* Compressed, since bright filaments would otherwise clip to one flat color. */
  return density / (0.85f + 0.5f * density);
}

float
orr_get_jet_free_radius (const OrrBodyState *state)
{
  constexpr float rounding_margin = 1e-3f;
  const OrrEmitterState *emitters = &state->emitters;
  float radius = INFINITY;

  for (const OrrEmitter *jet = emitters->jets; jet < emitters->jets + emitters->n_jets; jet++)
    radius = fminf (radius, hypotf (jet->origin.x, jet->origin.y) * jet->surface_radius - jet->size
                                - rounding_margin);
  return fmaxf (radius, 0);
}

VFloat
orr_evaluate_jet_opacity (const OrrScene *scene, const OrrBodyState *state,
                          const SurfaceInteraction *interaction)
{
  const OrrEmitterState *emitters = &state->emitters;
  VFloat transmittance = v_splat (1);

  for (const OrrEmitter *jet = emitters->jets; jet < emitters->jets + emitters->n_jets; jet++)
    {
      VFloat dx = interaction->x - jet->origin.x * jet->surface_radius,
             dy = interaction->y - jet->origin.y * jet->surface_radius;
      VInt is_near = dx * dx + dy * dy < jet->size * jet->size;

      if (!v_any (is_near))
        continue;

      float squared_foreshortening = 1 - jet->origin.z * jet->origin.z;
      VFloat noise_phase = v_splat (state->animation_phase * 2);
      JetSample sample = {
        .x = (dx * jet->origin.y - dy * jet->origin.x) * (1 / (jet->size * sqrtf (squared_foreshortening))),
        .y = (dx * jet->origin.x + dy * jet->origin.y) * (1 / (jet->size * squared_foreshortening)),
        .noise_offset = { v_splat (0), v_sin (noise_phase) * 0.8f, v_cos (noise_phase) * 0.8f },
        .seed = jet->seed,
        .pixel_size = scene->camera.pixel_size / jet->size,
      };
      VFloat density =
          scene->body.emitters.jets_are_flares ? evaluate_flare (&sample) : evaluate_plume (&sample);
      /* The body occludes a jet behind it, gradually, so that the jet does not pop as it crosses the limb. */
      float front_weight = CLAMP (jet->origin.z * 10, 0, 1);

      transmittance *=
          1
          - v_select_or_zero (is_near, v_saturate (density * jet->strength)
                                           * (1 - interaction->hit.coverage * (1 - front_weight)));
    }
  return 1 - transmittance;
}
