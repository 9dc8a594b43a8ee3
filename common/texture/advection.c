#include "texture/advection.h"

/* The cycles around the equator of the waves. The first two order the transitions, and the last two make the
 * meanders. They are coprime, so that the sums do not repeat. */
constexpr int N_WAVES = 3;
constexpr int FIRST_MEANDER_WAVE = 1;
static const guint32 wave_numbers[N_WAVES] = { 3, 5, 8 };

/* Beyond this latitude, in turns, the wind has no shear, so that a polar pattern turns as a whole. */
constexpr float POLAR_CAP_LATITUDE = 0.16f;

/* The squared distance from a storm's center, in semi-axes, within which it turns rigidly. */
constexpr float RIGID_CORE = 0.2f;
/* The height of a storm's calm region, in semi-axes. */
constexpr float CALM_HEIGHT = 1.5f;

/* In a transition, opacity above this pivot lasts longer and opacity below it vanishes sooner. The gain
 * restores the variance that blending two unrelated copies removes. */
constexpr float EROSION_PIVOT = 0.36f;
constexpr float EROSION_GAIN = 9;

/* A span's intermediate values. The arrays have an element for each frame or for each read. */
typedef struct
{
  VUint longitude; /* before the shell's rotation, in the convention of OrrSwirl.longitude */
  VFloat latitude;
  VFloat calm_factors[ORR_MAX_BATCH_FRAMES]; /* 0..1: scales the velocity */
  VFloat ages[2 * ORR_MAX_BATCH_FRAMES];     /* the loops for which the copy has been advected, −1..1 */
  VUint source_longitudes[2 * ORR_MAX_BATCH_FRAMES]; /* where the wind came from; storms turn there */
  VFloat source_latitudes[2 * ORR_MAX_BATCH_FRAMES];
} AdvectionSpan;

/* Converts ANGLE, with 2³² per turn, to −½..½ turn. */
VECTOR VFloat
v_fixed_to_turns (VUint angle)
{
  return v_to_float ((VInt) angle) * 0x1p-32f;
}

/* A sine made of parabolas, with an amplitude of 1/16. PHASE has 2³² per cycle. */
VECTOR VFloat
evaluate_wave (VUint phase)
{
  VFloat turns = v_fixed_to_turns (phase);

  return turns * (0.5f - v_abs (turns));
}

/* Lowers SPAN's calm factors around SWIRL, which is anchored. */
static void
anchor_swirl (AdvectionSpan *span, const OrrSwirl *swirl, const LongitudeOffset *offsets, int n_frames)
{
  VFloat y = v_abs (span->latitude - swirl->latitude);

  if (!v_any (y < swirl->half_height * CALM_HEIGHT))
    return;

  VFloat strength = v_smoothstep (swirl->half_height * CALM_HEIGHT, swirl->half_height * 0.5f, y);
  VUint relative_longitude = span->longitude - swirl->longitude;
  float reach = 0.6f * swirl->half_width + swirl->calm_width, slope = 1 / swirl->calm_width;

  for (int i = 0; i < n_frames; i++)
    {
      VFloat depth = reach - v_abs (v_fixed_to_turns (relative_longitude + offsets[i].longitude));

      span->calm_factors[i] *= 1 - v_saturate (depth * slope) * strength;
    }
}

/* Returns the sum of ADVECTION's winds at LATITUDE. */
VECTOR VFloat
get_zonal_wind (const OrrAdvection *advection, VFloat latitude)
{
  VFloat clamped = v_clamp (latitude, -POLAR_CAP_LATITUDE, POLAR_CAP_LATITUDE);
  VFloat wind = get_zonal_drift (&advection->winds[0], clamped);

  return advection->winds[1].max_drift == 0 ? wind : wind + get_zonal_drift (&advection->winds[1], clamped);
}

/* Returns the eastward speed at LATITUDE. It is uniform across each storm that drifts, which shear would
 * tear. */
VECTOR VFloat
get_span_wind (const OrrAdvection *advection, VFloat latitude)
{
  VFloat wind = get_zonal_wind (advection, latitude);

  /* Backwards, so that the most important storm takes precedence. */
  for (int i = CLAMP (advection->n_swirls, 0, ORR_MAX_SWIRLS) - 1; i >= 0; i--)
    {
      const OrrSwirl *swirl = &advection->swirls[i];
      VFloat distance = v_abs (latitude - swirl->latitude);

      if (swirl->calm_width == 0 && v_any (distance < 2 * swirl->half_height))
        wind = v_select (distance < 2 * swirl->half_height,
                         v_mix (wind, get_zonal_wind (advection, v_splat (swirl->latitude)),
                                v_smoothstep (2 * swirl->half_height, 0.6f * swirl->half_height, distance)),
                         wind);
    }
  return wind;
}

/* The motion of a span in one frame. */
typedef struct
{
  guint32 rotation; /* of the shell */
  VFloat wind;      /* eastwards, in turns per loop */
  VFloat meander;   /* the displacement to the north, in turns */
  bool has_meander;
} FrameMotion;

/* Sets the read at index READ, and its source in SPAN, for a copy that has had MOTION for the time AGE. */
VECTOR void
store_read (TextureReads *reads, AdvectionSpan *span, int read, FrameMotion motion, VFloat age)
{
  VUint longitude = motion.rotation - v_turns_to_fixed (motion.wind * age);

  reads->longitudes[read] = longitude;
  reads->latitudes[read] = motion.meander;
  reads->has_latitude[read] = motion.has_meander;
  span->ages[read] = age;
  span->source_longitudes[read] = span->longitude + longitude;
  span->source_latitudes[read] = span->latitude + motion.meander;
}

/* Fills ADVECTED with the displacements by the wind and the meanders, and with the transitions. */
static void
apply_wind (AdvectedReads *advected, AdvectionSpan *span, const OrrAdvection *advection,
            const LongitudeOffset *offsets, int n_frames)
{
  VFloat latitude = span->latitude, phase_warp = v_sin (latitude * 7 + advection->seed_phase);
  VFloat wind = get_span_wind (advection, latitude);
  /* The waves fade towards the poles, where they would pinch. */
  VFloat wave_gain = v_cos (latitude),
         meander_gain = v_smoothstep (0.3f, 0.8f, wave_gain) * (8 * advection->meander_amplitude);
  VFloat zonal_order = latitude * 4.5f + advection->seed_phase;
  float inverse_transition = 1 / advection->transition;
  float wave_travels[N_WAVES]; /* in one loop; 2³² per cycle */
  int n_reads = n_frames;
  VUint wave_phases[N_WAVES];

  for (int k = 0; k < N_WAVES; k++)
    wave_phases[k] = span->longitude * wave_numbers[k]
                     + v_turns_to_fixed ((latitude * (k % 2 ? -0.45f : 0.45f) + advection->seed_phase)
                                             * (float) wave_numbers[k]
                                         + phase_warp * 0.14f);
  /* A meander travels with the wind, by an odd number of half cycles. It then grows with the sign opposite to
   * that with which it decayed, so its velocity is continuous where the loop closes. */
  for (int k = FIRST_MEANDER_WAVE; k < N_WAVES; k++)
    wave_travels[k] = ((int) (advection->winds[0].max_drift * wave_numbers[k]) + 0.5f) * 0x1p32f;
  for (int i = 0; i < n_frames; i++)
    {
      guint32 rotation = offsets[i].longitude;
      float phase = offsets[i].phase;
      VFloat order = zonal_order
                     + (evaluate_wave (wave_phases[0] + rotation * wave_numbers[0]) * 3
                        + evaluate_wave (wave_phases[1] + rotation * wave_numbers[1]) * 2)
                           * wave_gain;
      /* A triangle wave spreads the transitions evenly over the loop. */
      VFloat progress = phase * inverse_transition
                        - v_abs (order - v_to_float (v_round (order))) * (2 * inverse_transition - 2);
      VInt is_done = progress >= 1, is_blended = (progress > 0) & ~is_done;
      FrameMotion motion = { rotation, wind * span->calm_factors[i],
                             .has_meander = advection->meander_amplitude > 0 };

      if (motion.has_meander)
        {
          /* Meanders grow and decay once, in both copies alike. */
          float time_from_peak = fabsf (1 - 2 * phase);
          VFloat sum = {};

          for (int k = FIRST_MEANDER_WAVE; k < N_WAVES; k++)
            sum += evaluate_wave (wave_phases[k] + rotation * wave_numbers[k]
                                  - (guint32) (gint64) (wave_travels[k] * phase));
          motion.meander = sum * meander_gain * v_min (2 * span->calm_factors[i], v_splat (1))
                           * (1 - time_from_peak * time_from_peak * time_from_peak);
        }
      store_read (&advected->reads, span, i, motion, phase - v_select_or_zero (is_done, v_splat (1)));
      if (!v_any (is_blended))
        continue;
      advected->blended_frames[n_reads - n_frames] = i;
      advected->weights[n_reads - n_frames] = v_select_or_zero (is_blended, v_ease (progress));
      store_read (&advected->reads, span, n_reads++, motion, v_splat (phase - 1));
    }
  advected->reads.n_reads = n_reads;
  advected->n_frames = n_frames;
}

/* Adds the rotation of SWIRL to the READS whose source lies in it. */
static void
apply_swirl (TextureReads *reads, const AdvectionSpan *span, OrrSwirl swirl)
{
  float x_scale = 1 / swirl.half_width, y_scale = 1 / swirl.half_height;

  for (int i = 0, n_reads = reads->n_reads; i < n_reads; i++)
    {
      VFloat x = v_fixed_to_turns (span->source_longitudes[i] - swirl.longitude) * x_scale,
             y = (span->source_latitudes[i] - swirl.latitude) * y_scale, squared_distance = x * x + y * y;

      if (!v_any (squared_distance < 1))
        continue;

      /* A rotation by the tangent of half its angle needs no sine. It is backwards, to the source. */
      VFloat tangent =
          v_square (v_linearstep (1, RIGID_CORE, squared_distance)) * span->ages[i] * (-0.5f * swirl.rate);
      VFloat sine = 2 * tangent / (1 + tangent * tangent);

      reads->longitudes[i] -= v_turns_to_fixed (sine * (y + tangent * x) * swirl.half_width);
      reads->latitudes[i] += sine * (x - tangent * y) * swirl.half_height;
      reads->has_latitude[i] = true;
    }
}

void
orr_advect_footprint (AdvectedReads *advected, const OrrAdvection *advection, const Footprint *footprint,
                      const LongitudeOffset *offsets, int n_frames)
{
  const OrrSwirl *end = advection->swirls + advection->n_swirls;
  AdvectionSpan span;

  span.longitude = get_texture_longitude (footprint->lon_lat.longitude);
  span.latitude = footprint->lon_lat.latitude;
  for (int i = 0; i < n_frames; i++)
    span.calm_factors[i] = v_splat (1);
  for (const OrrSwirl *swirl = advection->swirls; swirl < end; swirl++)
    if (swirl->calm_width > 0)
      anchor_swirl (&span, swirl, offsets, n_frames);
  apply_wind (advected, &span, advection, offsets, n_frames);
  /* The margin beyond the meanders' reach covers rounding. */
  for (const OrrSwirl *swirl = advection->swirls; swirl < end; swirl++)
    if (v_any (v_abs (span.latitude - swirl->latitude)
               < 1.01f * (swirl->half_height + advection->meander_amplitude)))
      apply_swirl (&advected->reads, &span, *swirl);
}

/* Interpolates from the opacity FIRST to SECOND by WEIGHT, so that thin cloud evaporates before thick cloud
 * does and thick cloud condenses first. */
VECTOR VFloat
erode_opacity (VFloat first, VFloat second, VFloat weight)
{
  VFloat difference = second - first, excess = first + difference * weight - EROSION_PIVOT;

  return first
         + difference * v_saturate (weight + EROSION_GAIN * weight * (1 - weight) * difference * excess);
}

void
orr_sample_advected (const OrrTextureSet *textures, OrrTextureSlot slot, const Footprint *footprint,
                     const AdvectedReads *advected, FilteredTexel *texels)
{
  int n_frames = advected->n_frames, n_blended = advected->reads.n_reads - n_frames;
  FilteredTexel second_copies[ORR_MAX_BATCH_FRAMES];

  orr_sample_reads (textures, slot, footprint, &advected->reads, 0, n_frames, texels);
  if (n_blended > 0)
    orr_sample_reads (textures, slot, footprint, &advected->reads, n_frames, n_blended, second_copies);
  for (int i = 0; i < n_blended; i++)
    {
      FilteredTexel *texel = &texels[advected->blended_frames[i]];

      *texel = mix_texels (*texel, second_copies[i], advected->weights[i]);
    }
}

void
orr_sample_advected_opacity (const OrrAlphaPlane *plane, const Footprint *footprint,
                             const AdvectedReads *advected, VFloat *opacities)
{
  int n_frames = advected->n_frames;

  orr_alpha_plane_sample (plane, footprint, &advected->reads, opacities);
  for (int i = 0; i < advected->reads.n_reads - n_frames; i++)
    {
      VFloat *opacity = &opacities[advected->blended_frames[i]];

      *opacity = erode_opacity (*opacity, opacities[n_frames + i], advected->weights[i]);
    }
}
