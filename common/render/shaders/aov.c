/* The shader for the arbitrary output variables (AOVs). Batches and the shader's steps are defined in
 * render/shader.h. */
#include "render/shaders/aov.h"
#include "render/composite.h"
#include "render/surface.h"

typedef struct
{
  OrrShader parent;
  OrrScene scene;       /* without the environment, which no AOV shows */
  float normal_y_scale; /* 0.5 if green points up, and −0.5 if it points down */
} AovShader;

typedef struct
{
  OrrShadingBatch parent;
  VRgba values[ORR_MAX_BATCH_FRAMES]; /* premultiplied; linear colors, or encoded normals */
} AovBatch;

/* Maps the components of the view-space NORMAL from −1..1 to 0..1. */
VECTOR VRgb
encode_normal (const OrrShadingBatch *batch, V3 normal)
{
  float y_scale = ((const AovShader *) batch->shader)->normal_y_scale;

  return (VRgb){ normal.x * 0.5f + 0.5f, normal.y * y_scale + 0.5f, normal.z * 0.5f + 0.5f };
}

/* Each of the next four sets VALUES to one color for each frame, with straight alpha. */

/* Sets VALUES, for each frame of BATCH, to the linear albedo with straight alpha. */
static void
shade_albedo (const OrrShadingBatch *batch, VRgba *values)
{
  FilteredTexel texels[ORR_MAX_BATCH_FRAMES];

  sample_reflectance (batch, texels);
  for (int i = 0; i < batch->n_frames; i++)
    values[i] = (VRgba){ decode_reflectance (batch, i, texels[i]).albedo, batch->interaction.hit.coverage };
}

/* Like shade_albedo(), for the encoded view-space normal, including relief. */
static void
shade_normals (const OrrShadingBatch *batch, VRgba *values)
{
  const OrrMaterial *material = &batch->scene->body.material;
  const SurfaceInteraction *interaction = &batch->interaction;
  FilteredTexel albedo_texels[ORR_MAX_BATCH_FRAMES], slope_texels[ORR_MAX_BATCH_FRAMES];
  bool has_relief = material->has_relief;

  if (has_relief)
    {
      sample_surface (batch, ORR_TEXTURE_ALBEDO_SPECULAR, albedo_texels);
      sample_surface (batch, ORR_TEXTURE_SLOPE_HEIGHT_BIOME, slope_texels);
    }
  for (int i = 0; i < batch->n_frames; i++)
    {
      V3 normal = interaction->hit.normal;

      if (has_relief)
        {
          VSlope slope =
              decode_slopes (slope_texels[i], material->params.relief, unpack_texel (albedo_texels[i]).a);
          normal = v3_normalize (v3_subtract (normal, v3_add (v3_scale (interaction->east, slope.east),
                                                              v3_scale (interaction->north, slope.north))));
        }
      values[i] = (VRgba){ encode_normal (batch, normal), interaction->hit.coverage };
    }
}

/* Like shade_albedo(), for the sum of the glow map, the night map and an emissive body's surface. */
static void
shade_emission (const OrrShadingBatch *batch, VRgba *values)
{
  const OrrMaterial *material = &batch->scene->body.material;
  VFloat gain = v_splat (get_emission_gain (batch));
  VRgb emissions[ORR_MAX_BATCH_FRAMES];

  if (material->is_lit)
    for (int i = 0; i < batch->n_frames; i++)
      values[i] = (VRgba){ .a = batch->interaction.hit.coverage };
  else
    shade_albedo (batch, values);
  for (OrrTextureSlot slot = ORR_TEXTURE_EMISSION_CLOUD; slot <= ORR_TEXTURE_NIGHT_EMISSION; slot++)
    if (material->textures->texels[slot] && orr_sample_emission (batch, slot, emissions))
      for (int i = 0; i < batch->n_frames; i++)
        values[i].rgb = rgb_add (values[i].rgb, rgb_scale (emissions[i], gain));
}

/* Like shade_albedo(), for the clouds' albedo and opacity. */
static void
shade_clouds (const OrrShadingBatch *batch, VRgba *values)
{
  const OrrBody *body = &batch->scene->body;
  VFloat opacities[ORR_CLOUD_SAMPLE_COUNT];
  bool has_clouds = body->has_clouds;

  if (has_clouds)
    orr_sample_cloud_opacity (batch, &batch->interaction.cloud_footprint, opacities);
  for (int i = 0; i < batch->n_frames; i++)
    values[i] = (VRgba){ rgb_splat (body->clouds.albedo),
                         has_clouds ? opacities[i] * batch->interaction.cloud_hit.coverage : v_splat (0) };
}

static void (*const shade_functions[ORR_N_AOVS]) (const OrrShadingBatch *batch, VRgba *values) = {
  [ORR_AOV_ALBEDO] = shade_albedo,
  [ORR_AOV_NORMAL] = shade_normals,
  [ORR_AOV_EMISSION] = shade_emission,
  [ORR_AOV_CLOUDS] = shade_clouds,
};

/* Composites the rings with each frame's premultiplied VALUES. In the cloud output they only occlude. */
static void
add_rings (const OrrShadingBatch *batch, VRgba *values)
{
  const RingHit *hit = &batch->interaction.ring;
  OrrVec3 pole = batch->frames->body.basis.y;
  VRgb color = {};

  if (batch->output == ORR_AOV_ALBEDO)
    color = get_ring_albedo (&batch->scene->body.rings, hit);
  else if (batch->output == ORR_AOV_NORMAL)
    color = encode_normal (batch, v3_scale_uniform (v3_splat (pole), copysignf (1, pole.z)));
  for (int i = 0; i < batch->n_frames; i++)
    if (batch->output == ORR_AOV_CLOUDS)
      values[i] = rgba_premultiply (
          (VRgba){ rgba_unpremultiply (values[i]).rgb,
                   values[i].a * (1 - v_select_or_zero (hit->position.z > 0, hit->opacity)) });
    else
      values[i] = composite_rings (hit, values[i], rgba_premultiply ((VRgba){ color, hit->opacity }));
}

static void
shade (OrrShadingBatch *batch)
{
  VRgba *values = ((AovBatch *) batch)->values;
  bool hits_body = batch->interaction.hits_body;

  if (hits_body)
    shade_functions[batch->output](batch, values);
  for (int i = 0; i < batch->n_frames; i++)
    values[i] = hits_body ? rgba_premultiply (values[i]) : (VRgba){};
  if (batch->scene->body.has_rings)
    add_rings (batch, values);
}

static void
resolve (OrrShadingBatch *batch)
{
  for (int i = 0; i < batch->n_frames; i++)
    {
      VRgba value = rgba_unpremultiply (((AovBatch *) batch)->values[i]);

      value.rgb = rgb_saturate (value.rgb);
      if (batch->scene->style.style == ORR_STYLE_PIXEL)
        value.a = v_select_or_zero (value.a >= 0.5f, v_splat (1));
      if (batch->output != ORR_AOV_NORMAL)
        value.rgb = rgb_encode (value.rgb, batch->targets[i].depth);
      pixels_store (&batch->targets[i], batch->x, batch->y, batch->n_pixels, value);
    }
}

static const OrrShaderClass aov_class = { .batch_size = sizeof (AovBatch),
                                          .shade = shade,
                                          .resolve = resolve };

OrrShader *
orr_aov_shader_new (const OrrScene *scene, bool normal_y_is_down)
{
  AovShader *shader = g_new (AovShader, 1);

  *shader = (AovShader){ { &aov_class, &shader->scene }, *scene, normal_y_is_down ? -0.5f : 0.5f };
  shader->scene.environment = nullptr;
  return &shader->parent;
}
