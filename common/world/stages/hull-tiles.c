/* Draws the tiles of hull-tiles.h. A direction's barycentric coordinates in its face, times the subdivision,
 * are integers at the vertices of the triangles, which are also the centers of the hexagons. */
#include "world/stages/hull-tiles.h"
#include "shade/noise.h"
#include "simd/geometry.h"

constexpr int N_VERTICES = 12;
constexpr float EDGE_ANGLE = 1.2f; /* radians per unit of a barycentric coordinate, averaged over a face */
constexpr float SIN_60 = 0.8660254f;

/* A vector of texels in the faces that contain them. */
typedef struct
{
  VFloat weights[3]; /* barycentric, with a sum of 1 */
  V3 vertices[3];
  VUint keys[3];
} VFacePoint;

/* A vector of texels in the tiles that contain them. Lengths are in radians. */
typedef struct
{
  VFloat inset; /* from the nearest edge */
  VFloat along; /* from that edge's midpoint */
  float inradius;
  V3 center; /* not normalized */
  VUint hash;
} VTilePoint;

void
orr_hull_tiles_init (OrrHullTiles *tiles, OrrHullTileOptions options)
{
  OrrRandom random = { options.seed, 0 };
  OrrSphericalCap frame = orr_cap_new_random (&random, 1, 1, 1);
  OrrVec3 vertices[N_VERTICES];
  int n_faces = 0;

  tiles->options = options;
  for (int i = 0; i < N_VERTICES; i++)
    {
      /* The cyclic permutations of (0, ±1, ±φ). */
      float coords[] = { 0, i & 1 ? 1 : -1, i & 2 ? 1.618034f : -1.618034f };
      OrrVec3 v =
          orr_vec3_normalize ((OrrVec3){ coords[i / 4], coords[(i / 4 + 1) % 3], coords[(i / 4 + 2) % 3] });

      vertices[i] = (OrrVec3){ orr_vec3_dot (v, frame.east), orr_vec3_dot (v, frame.north),
                               orr_vec3_dot (v, frame.center) };
    }
  for (int a = 0; a < N_VERTICES; a++)
    for (int b = 0; b < a; b++)
      for (int c = 0; c < b; c++)
        {
          if (orr_vec3_dot (vertices[a], vertices[b]) < 0 || orr_vec3_dot (vertices[b], vertices[c]) < 0
              || orr_vec3_dot (vertices[c], vertices[a]) < 0)
            continue;

          OrrHullFace *face = &tiles->faces[n_faces++];
          face->center = (OrrVec3){ vertices[a].x + vertices[b].x + vertices[c].x,
                                    vertices[a].y + vertices[b].y + vertices[c].y,
                                    vertices[a].z + vertices[b].z + vertices[c].z };
          for (int i = 0; i < 3; i++)
            {
              constexpr float weight =
                  0.236068f; /* √5 − 2 makes a dual orthogonal to the other two vertices */
              int index = (int[]){ a, b, c }[i];
              OrrVec3 v = face->vertices[i].direction = vertices[index];

              face->vertices[i].key = orr_hash (options.seed, N_VERTICES + index);
              face->duals[i] = (OrrVec3){ v.x - weight * face->center.x, v.y - weight * face->center.y,
                                          v.z - weight * face->center.z };
            }
        }
}

VECTOR VFacePoint
locate_face (const OrrHullTiles *tiles, V3 p)
{
  VFloat max_cosine = {}, sum = {};
  VInt offset = {};
  VFacePoint point;

  for (int i = 0; i < HULL_N_FACES; i++)
    {
      VFloat cosine = v3_dot_uniform (p, tiles->faces[i].center);

      offset =
          v_select_int (cosine > max_cosine, v_splat_int (i * sizeof (OrrHullFace) / sizeof (float)), offset);
      max_cosine = v_max (cosine, max_cosine);
    }
  for (int i = 0; i < 3; i++)
    {
      VQuad vertex = v_gather_quad (&tiles->faces[0].vertices[i], offset),
            dual = v_gather_quad (&tiles->faces[0].duals[i], offset);

      point.vertices[i] = v3_from_quad (vertex);
      point.keys[i] = vertex.word[3];
      sum += point.weights[i] = v_max (v3_dot (p, v3_from_quad (dual)), v_splat (1e-6f));
    }
  for (int i = 0; i < 3; i++)
    point.weights[i] /= sum;
  return point;
}

/* Sets TILE's center and hash from its integer barycentric COORDS in the face of POINT. */
VECTOR void
identify_tile (VTilePoint *tile, const VFacePoint *point, const VFloat coords[3])
{
  for (int i = 0; i < 3; i++)
    {
      tile->center = v3_add (tile->center, v3_scale (point->vertices[i], coords[i]));
      tile->hash += point->keys[i] * (VUint) v_round (coords[i]);
    }
  ORR_HASH_MIX (tile->hash);
}

VECTOR VTilePoint
locate_hexagon (const VFacePoint *point, int subdivision)
{
  VFloat coords[3], errors[3], excess = v_splat (-subdivision);
  float spacing = EDGE_ANGLE / subdivision;

  for (int i = 0; i < 3; i++)
    {
      excess += coords[i] = v_floor (point->weights[i] * (float) subdivision + 0.5f);
      errors[i] = v_abs (point->weights[i] * (float) subdivision - coords[i]);
    }

  /* Rounding may change the sum. The coordinate with the largest error restores it. */
  VInt is_first = (errors[0] > errors[1]) & (errors[0] > errors[2]),
       is_second = ~is_first & (errors[1] > errors[2]);
  VInt is_corrected[] = { is_first, is_second, ~(is_first | is_second) };
  VFloat min = v_splat (1), max = -min;
  for (int i = 0; i < 3; i++)
    {
      coords[i] -= v_select_or_zero (is_corrected[i], excess);
      min = v_min (min, point->weights[i] * (float) subdivision - coords[i]);
      max = v_max (max, point->weights[i] * (float) subdivision - coords[i]);
    }

  VTilePoint tile = { (1 - max + min) * (spacing / 2), v_abs (max + min) * (spacing * SIN_60), spacing / 2 };
  identify_tile (&tile, point, coords);
  return tile;
}

VECTOR VTilePoint
locate_triangle (const VFacePoint *point, int subdivision)
{
  VFloat coords[3], fractions[3], min = v_splat (1), max = {};
  float spacing = EDGE_ANGLE / subdivision;

  for (int i = 0; i < 3; i++)
    fractions[i] = v_fract (point->weights[i] * (float) subdivision);

  VInt is_inverted = fractions[0] + fractions[1] + fractions[2] > 1.5f;
  for (int i = 0; i < 3; i++)
    {
      VFloat weight = v_select (is_inverted, 1 - fractions[i], fractions[i]);

      min = v_min (min, weight);
      max = v_max (max, weight);
      /* Three times the centroid is an integer. */
      coords[i] = 3 * v_floor (point->weights[i] * (float) subdivision)
                  + v_select (is_inverted, v_splat (2), v_splat (1));
    }

  VTilePoint tile = { min * (spacing * SIN_60), (2 * max + min - 1) * (spacing / 2), spacing * SIN_60 / 3 };
  identify_tile (&tile, point, coords);
  return tile;
}

/* Positive on about FRACTION of the tiles, which form clusters. It rises to about 1 inside a cluster. */
VECTOR VFloat
get_openness (const VTilePoint *tile, const OrrHullTileOptions *options)
{
  VFloat cluster = v_sample_noise (v3_scale_uniform (v3_normalize (tile->center), 1.3f), options->seed);

  return cluster + 0.6f * (v_from_byte (tile->hash, 0) - 0.5f) + 1.1f * (options->open_fraction - 0.5f);
}

/* Lays out SAMPLE's plating parallel to each edge of TILE, with the tile's symmetry. */
VECTOR void
align_plating (VHullSample *sample, const VTilePoint *tile)
{
  v_hull_set_grid (sample, tile->along, tile->inset, tile->hash);
}

/* Adds a honeycomb to SAMPLE: capped cells at different heights, and open cells that descend to a lit core.
 */
VECTOR void
add_hexagons (VHullSample *sample, const VFacePoint *point, const OrrHullTileOptions *options)
{
  VTilePoint tile = locate_hexagon (point, options->hexagon_subdivision),
             comb = locate_hexagon (point, options->hexagon_subdivision * 5);
  float inradius = tile.inradius, texel_size = sample->texel_size;
  VFloat openness = get_openness (&tile, options), depth = tile.inset * (1 / inradius);
  VFloat well = v_select_or_zero (openness > 0, v_hull_get_coverage (sample, 0.22f * inradius - tile.inset)),
         cap = v_select_or_zero (openness <= 0, v_hull_get_coverage (sample, 0.3f * inradius - tile.inset));
  VFloat wall = v_get_line_coverage (comb.inset, v_splat (0.13f * comb.inradius), texel_size);
  VFloat brightness = v_saturate (0.45f + 1.8f * openness), bevel = v_linearstep (0.03f, 0.2f, depth);
  VFloat comb_light = (1 - wall)
                      * v_mix (v_splat (0.7f), 0.3f + 0.8f * v_from_byte (comb.hash, 1),
                               v_saturate (comb.inset * (0.7f / texel_size)));

  align_plating (sample, &tile);
  sample->panel_input.lit_fraction *= 1 - well;
  sample->height += bevel * (0.25f * v_from_byte (tile.hash, 2) + 0.12f) * MIN (inradius * 8, 1) - 0.25f
                    - 0.3f * well * v_sqrt (v_saturate (depth)) - 0.05f * cap;
  sample->tone += bevel * (0.3f * (v_from_byte (tile.hash, 2) - 0.5f) + 0.2f * (1 - cap));
  sample->accent = v_select_or_zero (v_from_byte (tile.hash, 3) > 0.8f, cap);
  sample->shadow = 0.9f * well;
  sample->light +=
      well * brightness * (comb_light * (0.08f + 1.0f * v_square (v_smoothstep (0.05f, 0.95f, depth))));
  sample->halo += v_select_or_zero (openness > 0, brightness * v_smoothstep (0, 0.25f, depth));
  sample->circuit_distance =
      v_select (openness > 0, v_max_zero ((0.75f - 0.35f * brightness) * inradius - tile.inset),
                sample->circuit_distance);
  v_hull_add_channel (
      sample, tile.inset, 0.06f * inradius,
      0.02f
          + 0.25f
                * v_smoothstep (0, 0.6f,
                                v_sample_noise (v3_scale_uniform (sample->direction, 1.3f), options->seed)));
  sample->shadow = v_max (sample->shadow, 0.5f * v_hull_get_coverage (sample, tile.inset - 0.12f * inradius));
}

/* Adds geodesic armor to SAMPLE: faceted triangles, with a node at each vertex and lit gaps between the faces
 * of the icosahedron. An open triangle exposes a truss. */
VECTOR void
add_triangles (VHullSample *sample, const VFacePoint *point, const OrrHullTileOptions *options)
{
  VTilePoint tile = locate_triangle (point, options->triangle_subdivision),
             truss = locate_triangle (point, options->triangle_subdivision * 4),
             node = locate_hexagon (point, options->triangle_subdivision);
  float inradius = tile.inradius;
  VFloat openness = get_openness (&tile, options),
         face_inset =
             v_min (point->weights[0], v_min (point->weights[1], point->weights[2])) * (EDGE_ANGLE * SIN_60);
  VFloat node_distance = node.inradius * 0.8f - node.inset,
         outside_node = v_hull_get_coverage (sample, -node_distance);
  VFloat opening =
      v_select_or_zero (openness > 0, v_hull_get_coverage (sample, 0.16f * inradius - tile.inset))
      * outside_node;
  VFloat strut = v_get_line_coverage (truss.inset, v_splat (0.16f * truss.inradius), sample->texel_size);
  VFloat bevel = v_saturate (tile.inset * (0.7f / sample->texel_size)) * outside_node,
         edge_distance = v_max (tile.inset, -node_distance);

  align_plating (sample, &tile);
  sample->panel_input.lit_fraction *= 1 - opening;
  sample->height +=
      (v_min (tile.inset, v_splat (0.55f * inradius)) * 5.5f * (1 - opening) + 0.1f * strut * opening)
          * outside_node
      - 0.3f;
  sample->tone += bevel * (0.08f + 0.25f * (v_from_byte (tile.hash, 2) - 0.5f)) - 0.15f * (1 - outside_node);
  sample->accent =
      v_select_or_zero (v_from_byte (tile.hash, 3) > 0.72f,
                        v_hull_get_coverage (sample, v_abs (tile.inset - 0.32f * inradius) - 0.1f * inradius))
      * (1 - opening);
  sample->shadow = opening * (1 - 0.25f * strut);
  sample->light += opening * (1 - strut) * (0.015f + 0.5f * v_square (tile.inset * (1 / inradius)))
                   * v_saturate (0.3f + 3 * openness);
  sample->circuit_distance = v_min (v_max (face_inset, -node_distance), v_abs (node_distance) + face_inset);
  /* Each facet is divided into smaller plates. */
  sample->tone +=
      (0.16f * (v_from_byte (truss.hash, 0) - 0.5f) * v_saturate (truss.inset * (0.7f / sample->texel_size))
       - 0.2f * v_get_line_coverage (truss.inset, v_splat (0.001f), sample->texel_size))
      * outside_node;
  v_hull_add_channel (sample, edge_distance, 0.045f * inradius, v_splat (0));
  v_hull_add_channel (sample, node_distance, 0.05f * inradius, v_splat (0));
  v_hull_add_channel (sample, v_max (face_inset, -node_distance), 0.013f, v_splat (0.9f));
  sample->light += v_hull_get_coverage (sample, node_distance + 0.13f * node.inradius) * 0.9f;
}

void
v_hull_add_tiles (VHullSample *sample, const OrrHullTiles *tiles)
{
  const OrrHullTileOptions *options = &tiles->options;

  if (options->hexagon_subdivision == 0 && options->triangle_subdivision == 0)
    return;

  VFacePoint point = locate_face (tiles, sample->direction);
  if (options->hexagon_subdivision > 0)
    add_hexagons (sample, &point, options);
  else
    add_triangles (sample, &point, options);
}
