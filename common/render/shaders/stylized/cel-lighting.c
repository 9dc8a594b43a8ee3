/* The stylized shader's lighting step: the light level, the glint, and the shapes of the atmosphere and the
 * rings. Ramps and tones are defined in ramps.h, and fragments and shapes in fragment.h. */
#include "render/shaders/stylized/stylized-rings.h"
#include "render/visibility.h"
#include "shade/noise.h"

/* The value of n·l at which each tone starts. */
constexpr float DUSK_START = 0.02f;
constexpr float SHADE_START = 0.21f;
constexpr float BASE_START = 0.48f;
constexpr float LIGHT_START = 0.78f;
/* Multiplies n·l on a sphere in the toon style, whose smooth bands would look like a target if they were
 * evenly spaced.
 */
constexpr float TOON_LIGHT_GAIN = 1.4f;

/* The highlight is a round spot, as an illustrator paints it: its center is the sun's direction plus this
 * much of the view direction, and its edge is where the cosine to that center falls to HIGHLIGHT_COSINE. */
constexpr float HIGHLIGHT_VIEW_WEIGHT = 0.35f;
constexpr float HIGHLIGHT_COSINE = 0.91f;
/* The fraction of n·l that is lost at the limb under a frontal sun. It curls the bands round the lit side. */
constexpr float LIMB_DARKENING = 0.62f;

/* In radii: half the length of the longest stroke of a glint of 1, and the distance between strokes. */
constexpr float GLINT_RADIUS = 0.17f;
constexpr float GLINT_SPACING = 0.055f;

/* The height of a zone (a row of panels, or about half a belt), in units of the shader's min_feature_size. */
constexpr float ZONE_HEIGHT = 5;
/* The smallest radii, in pixels, at which the light level varies by zone, and the rings have a contact
 * shadow. */
constexpr float MIN_RADIUS_FOR_ZONES = 26;
constexpr float MIN_RADIUS_FOR_CONTACT_SHADOW = 10;

/* Returns the light level, a fractional LitTone, at NORMAL. It is piecewise linear in n·l, with limb
 * darkening and a highlight. SUN is a unit vector, and GAIN multiplies n·l. */
VECTOR VFloat
get_light_level (V3 normal, OrrVec3 sun, float gain)
{
  OrrVec3 highlight_center = orr_vec3_normalize ((OrrVec3){ sun.x, sun.y, sun.z + HIGHLIGHT_VIEW_WEIGHT });
  VFloat n_dot_l =
      v3_dot_uniform (normal, sun) * gain * (1 - LIMB_DARKENING * MAX (sun.z, 0) * v_square (1 - normal.z));
  VFloat dusk = (n_dot_l - DUSK_START) * (1 / (SHADE_START - DUSK_START)),
         shade = 1 + (n_dot_l - SHADE_START) * (1 / (BASE_START - SHADE_START)),
         base = 2 + (n_dot_l - BASE_START) * (1 / (LIGHT_START - BASE_START));
  VFloat highlight =
      3 + v_max ((v3_dot_uniform (normal, highlight_center) - HIGHLIGHT_COSINE) * 7, v_splat (-0.5f));

  return TONE_DUSK - 0.5f + v_min (v_min (dusk, shade), v_min (base, highlight));
}

/* Sets LIGHTING's glint_distance: a stack of tapered horizontal strokes around the sun's reflection. Requires
 * its day_distance. */
static void
compute_glint (CelLighting *lighting, const CelContext *context)
{
  OrrVec3 sun = context->frame->sun_direction;
  float radius = context->shader->radius;
  V3 half_vector = v3_normalize (v3_splat ((OrrVec3){ sun.x, sun.y, sun.z + 1 }));
  V3 offset = v3_scale_uniform (v3_subtract (context->interaction->hit.normal, half_vector), radius);
  float size = GLINT_RADIUS * radius
               * sqrtf (context->scene->body.material.params.glint * context->frame->body.terraform_amount);
  /* Whole pixels in the pixel style, so that every stroke is equally thick. */
  float spacing =
      context->shader->is_pixel_style ? MAX (roundf (GLINT_SPACING * radius), 2) : GLINT_SPACING * radius;
  VFloat stroke = v_floor (offset.y * (1 / spacing) + 0.5f);
  VFloat half_length = size - 1.35f * spacing * v_abs (stroke),
         x = offset.x - 0.25f * size * v_sin (0.37f * stroke);
  VFloat half_thickness = context->shader->is_pixel_style
                              ? v_splat (0.5f)
                              : 0.25f * spacing * (1 - v_square (x / v_max (half_length, v_splat (1e-3f))));

  lighting->glint_distance =
      v_min (v_min (half_thickness - v_abs (offset.y - stroke * spacing), half_length - v_abs (x)),
             lighting->day_distance);
}

/* On belts or panels, adds noise by latitude to LIGHTING's level, and reduces its dither. Spin does not
 * change the noise, so it causes no flicker. */
static void
add_zonal_variation (CelLighting *lighting, const CelContext *context)
{
  OrrSurfacePattern pattern = context->scene->body.material.params.pattern;
  bool is_belts = pattern == ORR_PATTERN_BELTS;

  if (!is_belts && pattern != ORR_PATTERN_PANELS)
    return;

  guint32 seed = context->scene->body.seed;
  VFloat zone = v3_dot_uniform (context->interaction->hit.normal, context->frame->body.basis.y)
                * (context->shader->radius / (ZONE_HEIGHT * context->shader->min_feature_size));

  lighting->level += is_belts
                         ? 0.85f * v_sample_noise ((V3){ zone * 0.4f, v_splat (0.3f), v_splat (0.6f) }, seed)
                         : 0.9f * (v_hash_unit (v_hash (v_splat_uint (seed), v_floor_int (zone))) - 0.5f);
  lighting->dither *= is_belts ? 0.7f : 0.4f;
}

/* Sets LIGHTING's ring_shadow_distance. Requires its near_rings. */
static void
compute_ring_shadow (CelLighting *lighting, const CelContext *context)
{
  const OrrScene *scene = context->scene;
  VFloat visibility =
      get_visibility_past_rings (&scene->body.rings, context->frame, context->interaction->hit.position,
                                 scene->camera.pixel_size * 1.5f);

  lighting->ring_shadow_distance = (0.56f - visibility) * 4;
  /* A dark line separates the rings from the body behind them. */
  if (context->shader->is_pixel_style && context->shader->radius >= MIN_RADIUS_FOR_CONTACT_SHADOW)
    lighting->ring_shadow_distance =
        v_max (lighting->ring_shadow_distance, lighting->near_rings.signed_distance + 1);
}

/* Sets LIGHTING's level, sun direction, glint and shadows, and scales its dither, for a body that is not
 * emissive. */
static void
light_surface (CelLighting *lighting, const CelContext *context)
{
  const OrrStylizedShader *shader = context->shader;
  const OrrBody *body = &context->scene->body;
  const SurfaceInteraction *interaction = context->interaction;
  OrrVec3 sun = context->frame->sun_direction;
  bool is_sunlit = context->scene->sun.params.strength > 0;
  VFloat n_dot_l = is_sunlit ? v3_dot_uniform (interaction->hit.normal, sun) : v_splat (0.7f);
  /* Relief is lit from nearer the limb, or else craters below the sun would have no shadows. */
  OrrVec3 raking_sun = { sun.x, sun.y, MIN (sun.z, 0.25f * sun.z) };
  VFloat east = v3_dot_uniform (interaction->east, raking_sun),
         north = v3_dot_uniform (interaction->north, raking_sun);
  VFloat inverse_length = 1 / v_max (v_sqrt (east * east + north * north), v_splat (0.3f));

  lighting->level = is_sunlit ? get_light_level (interaction->hit.normal, sun,
                                                 shader->is_pixel_style || !orr_shape_is_sphere (&body->shape)
                                                     ? 1
                                                     : TOON_LIGHT_GAIN)
                              : v_splat (TONE_BASE);
  if (shader->is_pixel_style && shader->radius >= MIN_RADIUS_FOR_ZONES && is_sunlit)
    add_zonal_variation (lighting, context);

  lighting->dither *= body->material.params.brdf == ORR_BRDF_REGOLITH ? 0.7f : 1;
  lighting->day_distance = (n_dot_l - DUSK_START) * shader->radius;
  lighting->sun_east = east * inverse_length;
  lighting->sun_north = north * inverse_length;
  if (body->has_rings && is_sunlit)
    compute_ring_shadow (lighting, context);
  if (body->material.has_glint)
    compute_glint (lighting, context);
  if (body->has_clouds)
    footprint_init_cloud_shadow (&lighting->cloud_shadow, interaction, context->scene, context->frame,
                                 v_splat (shader->cloud_shadow_offset), 0.7f);
}

/* Sets LIGHTING's level to an emissive body's limb darkening, and treats every pixel as day. */
static void
light_emissive_surface (CelLighting *lighting, const CelContext *context)
{
  lighting->level = TONE_SHADE - 0.45f + 1.95f * context->interaction->hit.normal.z;
  lighting->day_distance = v_splat (MAX_DISTANCE);
  lighting->dither *= 0.4f;
}

/* n·l at the nearest point of the silhouette, raised when the sun is near the view axis. */
VECTOR VFloat
get_limb_illumination (const CelContext *context)
{
  V3 normal = context->interaction->hit.normal,
     outward = v3_normalize ((V3){ normal.x, normal.y, v_splat (0) });
  OrrVec3 sun = context->frame->sun_direction;

  return context->scene->sun.params.strength > 0 ? v3_dot_uniform (outward, sun) + 0.3f * sun.z * sun.z
                                                 : v_splat (1);
}

/* Returns a band of palette INDEX, WIDTH pixels wide, along the inside of the silhouette. It ends where WIDTH
 * falls below a pixel, or it would be dotted. */
VECTOR FilledShape
create_crescent (const CelLighting *lighting, VFloat width, int index)
{
  return (FilledShape){ v_min (v_max (width, v_splat (1)) - lighting->body_distance, (width - 0.7f) * 8),
                        fragment_from_index (index) };
}

/* Sets LIGHTING's limb to a crescent on the side away from the sun. It is narrower under an atmosphere, which
 * already marks that edge. */
static void
draw_rim_light (CelLighting *lighting, const CelContext *context)
{
  double rim = context->scene->body.material.params.rim;
  float radius = context->shader->radius;
  float width = context->scene->body.atmosphere.density > 0
                    ? 0.012f * rim * radius
                    : sqrtf (rim) * MAX (0.04f * radius, MIN (0.08f * radius, 1.3f));

  lighting->limb = create_crescent (lighting, width * v_saturate (-1.6f * get_limb_illumination (context)),
                                    PALETTE_INDEX (RAMP_ACCENT, ACCENT_RIM));
}

/* Draws SHAPE over LIGHTING's limb, which becomes the union of both. */
static void
add_to_limb (CelLighting *lighting, FilledShape shape)
{
  lighting->limb = (FilledShape){ v_max (shape.signed_distance, lighting->limb.signed_distance),
                                  draw_shape (shape, lighting->limb.fill) };
}

/* Returns RAMP's tone for ILLUMINATION, from get_limb_illumination(). RADIUS is the body's, in pixels. */
VECTOR IndexedFragment
shade_atmosphere (PaletteRamp ramp, VFloat illumination, float radius)
{
  return fragment_from_level (ramp, TONE_SHADE - 0.2f + 2.4f * illumination, v_splat (0), TONE_NIGHT,
                              TONE_BASE, radius / 2);
}

/* Draws a bright line (LIGHTING's shell) and a dim one (its halo) around the body; or if they do not fit, a
 * line over the sunlit edge (its limb). */
static void
draw_pixel_atmosphere (CelLighting *lighting, const CelContext *context)
{
  VFloat illumination = get_limb_illumination (context);
  float radius = context->shader->radius, height = context->frame->body.atmosphere.height * radius;
  float line_width = MAX (roundf (0.3f * height), 1);
  IndexedFragment inner = shade_atmosphere (RAMP_ATMOSPHERE, illumination, radius);

  if (height >= 1.8f)
    lighting->halo = draw_shape (
        (FilledShape){ v_min (2 * line_width + lighting->body_distance, lighting->bounds_distance),
                       shade_atmosphere (RAMP_HALO, illumination, radius) },
        lighting->halo);
  if (context->shader->max_radius >= radius + 1)
    lighting->shell =
        (FilledShape){ v_min (line_width + lighting->body_distance, lighting->bounds_distance), inner };
  else
    add_to_limb (lighting, (FilledShape){
                               mask_distance (illumination > 0.35f, 0.8f - lighting->body_distance), inner });
}

/* Draws a translucent band around the body (LIGHTING's halo), and a bright crescent that tapers away from the
 * sun (its limb). */
static void
draw_toon_atmosphere (CelLighting *lighting, const CelContext *context)
{
  VFloat illumination = get_limb_illumination (context),
         height_scale = 0.72f + 0.28f * v_clamp (1.5f * illumination, -1, 1);
  float height = context->frame->body.atmosphere.height * context->shader->radius;

  lighting->halo = draw_shape (
      (FilledShape){ v_min (height * height_scale + context->shader->outline_width + lighting->body_distance,
                            lighting->bounds_distance),
                     fragment_from_index (PALETTE_INDEX (RAMP_HALO, TONE_BASE)) },
      lighting->halo);
  add_to_limb (lighting, create_crescent (lighting, 0.5f * height * v_min (1.3f * illumination, v_splat (1)),
                                          PALETTE_INDEX (RAMP_ATMOSPHERE, TONE_BASE)));
}

/* Draws ORR_ATMOSPHERE_HALO_DISC into LIGHTING's halo: a disc behind the body that darkens outwards. */
static void
draw_halo_disc (CelLighting *lighting, const CelContext *context)
{
  const OrrStylizedShader *shader = context->shader;
  float relative_height = context->frame->body.atmosphere.height, height = relative_height * shader->radius;
  VFloat distance = v_min (lighting->bounds_distance,
                           lighting->bounds_distance - shader->max_radius + shader->radius + height);
  VFloat level = (int) TONE_BASE - context->interaction->hit.silhouette_distance / relative_height;

  lighting->halo =
      draw_shape ((FilledShape){ distance, fragment_from_level (RAMP_HALO, level, lighting->dither,
                                                                TONE_SHADE, TONE_BASE, height) },
                  lighting->halo);
}

void
orr_compute_cel_lighting (OrrShadingBatch *batch)
{
  CelLighting *lighting = &((StylizedBatch *) batch)->lighting;
  const OrrStylizedShader *shader = get_stylized_shader (batch);
  const OrrBody *body = &batch->scene->body;
  const SurfaceInteraction *interaction = &batch->interaction;
  CelContext context = { shader, batch->scene, batch->frames, interaction };
  FilledShape empty = { v_splat (-MAX_DISTANCE), fragment_from_index (0) };

  lighting->limb = lighting->far_rings = lighting->near_rings = lighting->shell = empty;
  lighting->halo = empty.fill;
  lighting->ring_shadow_distance = empty.signed_distance;
  lighting->dither = v_get_dither_offsets (batch->x, batch->y, shader->dither);
  if (body->has_rings)
    draw_rings (lighting, &context);
  if (!interaction->is_in_bounds)
    return;

  /* As in v_is_in_pixel_disc(), this inset makes the smallest discs rounder. */
  float inset = shader->is_pixel_style ? 0.1f : 0;
  VFloat center_distance = v_sqrt (interaction->x * interaction->x + interaction->y * interaction->y);
  VInt is_in_bounds = center_distance < body->cull_radius - batch->scene->camera.pixel_size;

  lighting->bounds_distance =
      mask_distance (is_in_bounds, shader->max_radius - inset - center_distance * shader->radius);
  lighting->body_distance =
      mask_distance (is_in_bounds, -interaction->hit.silhouette_distance * shader->radius - inset);
  if (body->has_halo_disc)
    draw_halo_disc (lighting, &context);
  if (interaction->hits_body)
    (body->material.is_lit ? light_surface : light_emissive_surface) (lighting, &context);
  if (interaction->hits_body && body->material.is_lit && body->material.params.rim > 0)
    draw_rim_light (lighting, &context);
  if (body->has_scattering)
    (shader->is_pixel_style ? draw_pixel_atmosphere : draw_toon_atmosphere) (lighting, &context);
  if (!shader->is_pixel_style && shader->outline_width > 0)
    lighting->shell =
        (FilledShape){ mask_distance (is_in_bounds, lighting->body_distance + shader->outline_width),
                       fragment_from_index (PALETTE_INDEX (RAMP_OUTLINE, 0)) };
}
