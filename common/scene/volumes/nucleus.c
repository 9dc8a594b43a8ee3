#include "scene/volumes/nucleus.h"
#include "scene/volumes/tone-fields.h"
#include "shade/worley.h"
#include "world/generators/comet.h"

constexpr int MAX_TEXTURE_SIZE = 1024;
constexpr int MAX_MARCH_STEPS = 48;
constexpr int N_SHADOW_STEPS = 3;
constexpr int MAX_CRATER_LAYERS = 9;
constexpr float MARCH_STEP_PIXELS =
    6;                               /* the step of a grazing ray; a longer one makes the silhouette jagged */
constexpr float MAX_HEIGHT = 0.13f;  /* of the terrain, as a fraction of the lobes' radius */
constexpr float NECK_WIDTH = 0.063f; /* the range of radii over which the lobes blend */
/* The fraction of a texture that the octahedron covers. The rest is a border for bilinear filtering. */
constexpr float OCTAHEDRON_SCALE = 0.94f;

typedef struct
{
  guint32 seed;
  const OrrLobe *lobes;
  float craters;
  int n_crater_layers;
  OrrFractal lumps, frost;
} NucleusModel;

/* Returns the texture coordinates of DIRECTION, which need not be of unit length. */
VECTOR VFloatPair
encode_octahedral (V3 direction)
{
  VFloat scale = 1 / (v_abs (direction.x) + v_abs (direction.y) + v_abs (direction.z) + 1e-9f);
  VFloat x = direction.x * scale, y = direction.y * scale, fold = v_max_zero (-direction.z * scale);

  return (VFloatPair){ 0.5f + (x + v_flip_sign (fold, x)) * (0.5f * OCTAHEDRON_SCALE),
                       0.5f + (y + v_flip_sign (fold, y)) * (0.5f * OCTAHEDRON_SCALE) };
}

/* The inverse of encode_octahedral(). In the border, it continues across the octahedron's edges. */
VECTOR V3
decode_octahedral (VFloat u, VFloat v)
{
  VFloat x = (2 * u - 1) / OCTAHEDRON_SCALE, y = (2 * v - 1) / OCTAHEDRON_SCALE;
  VFloat z = 1 - v_abs (x) - v_abs (y);

  return v3_normalize ((V3){ v_select (z < 0, v_flip_sign (1 - v_abs (y), x), x),
                             v_select (z < 0, v_flip_sign (1 - v_abs (x), y), y),
                             z + 2 * (v_max_zero (v_abs (x) - 1) + v_max_zero (v_abs (y) - 1)) });
}

/* Returns the distance from the origin, along the unit DIRECTION, to the surface of LOBE. */
VECTOR VFloat
get_lobe_radius (V3 direction, OrrLobe lobe)
{
  VFloat along = direction.x * lobe.center_x;

  return along + v_sqrt (along * along + (lobe.radius * lobe.radius - lobe.center_x * lobe.center_x));
}

/* The OrrTexelFunc of OrrNucleus.shape. DATA is a NucleusModel. */
static VUint
generate_shape_texel (gconstpointer data, VFloat u, VFloat v)
{
  const NucleusModel *model = data;
  V3 direction = decode_octahedral (u, v);
  VFloat major = get_lobe_radius (direction, model->lobes[0]),
         minor = get_lobe_radius (direction, model->lobes[1]);
  VFloat radius = 0.5f * (major + minor + v_sqrt (v_square (major - minor) + NECK_WIDTH * NECK_WIDTH));
  V3 position = v3_scale (direction, radius);
  VFloat height = v_sample_fractal (&model->lumps, position) * 0.13f;
  VFloat albedo = 0.5f + 0.16f * v_sample_fractal (&model->frost, position);

  for (int i = 0; i < model->n_crater_layers; i++)
    {
      VDisc crater = v_sample_disc (direction, 1.1f * powf (1.32f, i), 0.46f, orr_hash (model->seed, i));
      VInt exists = v_get_disc_random (crater, 0) < model->craters * (i < 3 ? 1.3f : 0.35f);
      VFloat bowl = v_smoothstep (0.75f, 0.35f, crater.normalized_distance),
             rim = v_smoothstep (1, 0.7f, crater.normalized_distance);

      height += v_select_or_zero (exists, (0.06f * rim - 0.24f * bowl) * crater.radius);
      albedo += v_select_or_zero (exists, 0.07f * rim - 0.17f * bowl);
    }
  return texture_2d_pack_rg16 (v_min (radius * (1 + v_min (height, v_splat (MAX_HEIGHT))), v_splat (0.99f)),
                               albedo);
}

/* Returns the height of POSITION, in body space, above the surface; negative inside. */
VECTOR VFloat
get_altitude (const OrrNucleus *nucleus, V3 position)
{
  VFloatPair uv = encode_octahedral (position);

  return v_sqrt (v3_dot (position, position))
         - texture_2d_sample_rg16 (&nucleus->shape, uv.first, uv.second).first;
}

/* The OrrTexelFunc of OrrNucleus.normals: the altitude's gradient, by central differences. DATA is the
 * OrrNucleus. */
static VUint
generate_normal_texel (gconstpointer data, VFloat u, VFloat v)
{
  const OrrNucleus *nucleus = data;
  V3 direction = decode_octahedral (u, v),
     position = v3_scale (direction, 1 - get_altitude (nucleus, direction));
  float step = 2.5f / nucleus->shape.width;
  VFloat differences[3];

  for (int axis = 0; axis < 3; axis++)
    {
      V3 offset = v3_splat ((OrrVec3){ axis == 0 ? step : 0, axis == 1 ? step : 0, axis == 2 ? step : 0 });

      differences[axis] = get_altitude (nucleus, v3_add (position, offset))
                          - get_altitude (nucleus, v3_subtract (position, offset));
    }

  V3 normal = v3_normalize ((V3){ differences[0], differences[1], differences[2] });
  return rgba_to_bytes (
      (VRgba){ { 0.5f + 0.5f * normal.x, 0.5f + 0.5f * normal.y, 0.5f + 0.5f * normal.z } });
}

bool
orr_nucleus_init (OrrNucleus *nucleus, const OrrVolumeParams *params, float radius, GError **error)
{
  const OrrWorldParams *world = params->world;
  bool is_stylized = params->style->style != ORR_STYLE_REALISTIC;
  /* The toon and pixel styles show only features that are several pixels wide. */
  float sample_spacing = is_stylized ? CLAMP (3 / radius, 0.14f, 0.3f) : MIN (1.2f / radius, 0.3f);
  float separation = world->tunings[ORR_COMET_LOBES];
  int size = CLAMP (radius * 3, 48, MAX_TEXTURE_SIZE);
  NucleusModel model = {
    orr_hash (world->seed, 10),
    nucleus->lobes,
    world->craters,
    CLAMP (2 - 2.6f * log2f (3.5f * sample_spacing), 3, MAX_CRATER_LAYERS),
    orr_fractal_limit_octaves (orr_fractal_new_keyed (world->seed, 11, 1.2f, 6, 0.4f), sample_spacing),
    orr_fractal_limit_octaves (orr_fractal_new_keyed (world->seed, 12, 2, 5, 0.65f), sample_spacing),
  };

  nucleus->lobes[0] = (OrrLobe){ orr_mix (0.15f, 0.39f, separation), orr_mix (0.7f, 0.5f, separation) };
  nucleus->lobes[1] = (OrrLobe){ orr_mix (-0.22f, -0.37f, separation), orr_mix (0.6f, 0.42f, separation) };
  nucleus->pixel_size = 1 / radius;
  nucleus->edge_width = 1.5f / radius + (is_stylized ? 0.04f : 0);
  nucleus->pole = orr_basis_new (orr_mix (-50, 50, orr_hash_unit (orr_hash (world->seed, 13))),
                                 params->appearance->pitch);
  return orr_texture_2d_init (&nucleus->shape, size, size, generate_shape_texel, &model, error)
         && orr_texture_2d_init (&nucleus->normals, size, size, generate_normal_texel, nucleus, error);
}

void
orr_nucleus_clear (OrrNucleus *nucleus)
{
  orr_texture_2d_clear (&nucleus->shape);
  orr_texture_2d_clear (&nucleus->normals);
}

/* Returns the interval of z, from the viewer's end, in which the rays through X, Y are within a pixel of the
 * lobes' bounding spheres. It is empty, with first < second, for a ray that misses both. */
VECTOR VFloatPair
get_ray_interval (const OrrNucleus *nucleus, const OrrBasis *basis, VFloat x, VFloat y)
{
  VFloatPair interval = { v_splat (-1), v_splat (1) };

  for (int i = 0; i < 2; i++)
    {
      OrrVec3 center = orr_vec3_scale (basis->x, nucleus->lobes[i].center_x * (1 + MAX_HEIGHT));
      float radius = (nucleus->lobes[i].radius + NECK_WIDTH / 4) * (1 + MAX_HEIGHT) + nucleus->pixel_size;
      VFloat squared_half_chord = radius * radius - v_square (x - center.x) - v_square (y - center.y);
      VFloat half_chord =
          v_select (squared_half_chord > 0, v_sqrt (v_max_zero (squared_half_chord)), v_splat (-2));

      interval = (VFloatPair){ v_max (interval.first, center.z + half_chord),
                               v_min (interval.second, center.z - half_chord) };
    }
  return interval;
}

/* Sphere-traces the rays ORIGIN + z × TO_VIEWER, in body space, over the INTERVAL of get_ray_interval().
 * Returns the lowest altitude, down to −edge_width. Sets *HIT_Z to the coordinate along TO_VIEWER of
 * the first intersection, or else of the lowest point. */
VECTOR VFloat
march_rays (const OrrNucleus *nucleus, V3 origin, V3 to_viewer, VFloatPair interval, VFloat *hit_z)
{
  VFloat z = interval.first, previous_z = z, previous_altitude = v_splat (1), min_altitude = v_splat (1);
  float min_step = CLAMP (MARCH_STEP_PIXELS * nucleus->pixel_size, 0.015f, 0.05f);
  VInt is_active = interval.first > interval.second;

  *hit_z = z;
  for (int i = 0; i < MAX_MARCH_STEPS && v_any (is_active); i++)
    {
      VFloat altitude = get_altitude (nucleus, v3_add (origin, v3_scale (to_viewer, z)));
      VInt is_lower = is_active & (altitude < min_altitude);
      VFloat overshoot = v_max_zero (-altitude) / v_max (previous_altitude - altitude, v_splat (1e-6f));

      *hit_z = v_select (is_lower & (min_altitude > 0), v_mix (z, previous_z, overshoot), *hit_z);
      min_altitude = v_select (is_lower, altitude, min_altitude);
      previous_z = z;
      previous_altitude = altitude;
      z -= v_abs (altitude) + min_step;
      is_active &= (z > interval.second) & (min_altitude > -nucleus->edge_width);
    }
  return v_max (min_altitude, v_splat (-nucleus->edge_width));
}

/* Returns the visible fraction of the sun, in the direction TO_SUN from POSITION. */
VECTOR VFloat
get_sun_visibility (const OrrNucleus *nucleus, V3 position, V3 to_sun)
{
  VFloat visibility = v_splat (1);
  float distance = 0.08f;

  for (int i = 0; i < N_SHADOW_STEPS; i++, distance *= 2.5f)
    visibility = v_min (visibility,
                        0.8f
                            + get_altitude (nucleus, v3_add (position, v3_scale_uniform (to_sun, distance)))
                                  * (4 / distance));
  return v_saturate (visibility);
}

VNucleusHit
orr_nucleus_intersect (const OrrNucleus *nucleus, const OrrBasis *basis, VFloat x, VFloat y)
{
  VFloatPair interval = get_ray_interval (nucleus, basis, x, y);

  if (!v_any (interval.first > interval.second))
    return (VNucleusHit){ v_splat (OUTSIDE_DISTANCE) };

  V3 origin = v_basis_to_body (basis, (V3){ x, y, v_splat (0) }),
     to_viewer = v_basis_to_body (basis, v3_splat ((OrrVec3){ 0, 0, 1 })),
     to_sun = v_basis_to_body (basis, v3_splat (ORR_COMET_SUN_DIRECTION));
  VFloat z;
  VFloat distance = -march_rays (nucleus, origin, to_viewer, interval, &z) / nucleus->pixel_size;
  VInt is_near =
      (distance > -1) & (interval.first > interval.second) & (x * x + y * y < 1 + nucleus->pixel_size);

  if (!v_any (is_near))
    return (VNucleusHit){ v_splat (OUTSIDE_DISTANCE) };

  V3 position = v3_add (origin, v3_scale (to_viewer, z));
  VFloatPair uv = encode_octahedral (position);
  VRgb texel = texture_2d_sample_rgba8 (&nucleus->normals, uv.first, uv.second).rgb;
  V3 normal = { 2 * texel.r - 1, 2 * texel.g - 1, 2 * texel.b - 1 };
  VFloat sunlight = v_saturate (v3_dot (normal, to_sun)) * get_sun_visibility (nucleus, position, to_sun);

  return (VNucleusHit){
    v_select (is_near, distance, v_splat (OUTSIDE_DISTANCE)), v_select_or_zero (is_near, sunlight),
    v_select_or_zero (is_near, v_saturate (1 - v3_dot (normal, to_viewer))),
    v_select_or_zero (is_near, texture_2d_sample_rg16 (&nucleus->shape, uv.first, uv.second).second)
  };
}
