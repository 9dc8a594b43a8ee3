#include "render/shaders/stylized/small-components.h"

constexpr float MIN_AREA = 20; /* of a component that is kept, in units of the squared minimum feature size */
constexpr int MAX_REMOVED_TEXELS = 2048; /* of one component */
/* Flags in a label, above the region index in its low byte. */
constexpr guint32 IS_KEPT = 1 << 8;
constexpr guint32 IS_VISITED = 1 << 9;

typedef struct
{
  gint16 x, y;
} TexelCoords;

/* Of the regions in the bit mask CANDIDATES, returns the region whose color is nearest to REGION's; or
 * FALLBACK if the mask is empty. */
static guint32
find_most_similar_region (const OrrMapAnalysis *analysis, guint32 region, unsigned candidates,
                          guint32 fallback)
{
  OrrOklab color = orr_oklab_from_color (analysis->regions[region].color);
  float min_distance = G_MAXFLOAT;
  guint32 nearest = fallback;

  for (int i = 0; i < analysis->n_regions; i++)
    {
      float distance = orr_oklab_distance_squared (color, orr_oklab_from_color (analysis->regions[i].color));

      if ((candidates >> i & 1) && distance < min_distance)
        {
          min_distance = distance;
          nearest = i;
        }
    }
  return nearest;
}

/* Flood-fills the component at START, and relabels it as REPLACEMENT if it has fewer than MIN_TEXELS. On a
 * user's map it takes the adjacent region of the nearest color instead, so that a painted shape does not
 * absorb the specks that touch it. In a larger component, the visited texels are flagged IS_KEPT. */
static void
remove_component_if_small (guint32 *labels, const OrrTextureSet *layout, const OrrMapAnalysis *analysis,
                           TexelCoords start, int min_texels, guint32 replacement)
{
  TexelCoords queue[MAX_REMOVED_TEXELS + 4] = { start };
  guint32 region = labels[start.y * layout->stride + start.x];
  int n_queued = 1, last_column = layout->width - 1;
  bool is_kept = false;
  unsigned adjacent_regions = 0;

  labels[start.y * layout->stride + start.x] |= IS_VISITED;
  for (int i = 0; i < n_queued && !is_kept; i++, is_kept |= n_queued >= min_texels)
    {
      int x = queue[i].x, y = queue[i].y;
      TexelCoords neighbors[] = { { x > 0 ? x - 1 : last_column, y },
                                  { x < last_column ? x + 1 : 0, y },
                                  { x, MAX (y - 1, 0) },
                                  { x, MIN (y + 1, last_column / 2) } };

      for (int side = 0; side < 4; side++)
        {
          guint32 *label = &labels[neighbors[side].y * layout->stride + neighbors[side].x];

          is_kept |= *label == (region | IS_KEPT);
          adjacent_regions |= 1U << (*label & 255);
          if (*label != region)
            continue;
          *label |= IS_VISITED;
          queue[n_queued++] = neighbors[side];
        }
    }
  if (!is_kept && !analysis->uses_biomes)
    replacement =
        find_most_similar_region (analysis, region, adjacent_regions & ~(1U << region), replacement);
  for (int i = 0; i < n_queued; i++)
    labels[queue[i].y * layout->stride + queue[i].x] = is_kept ? region | IS_KEPT : replacement;
}

void
orr_remove_small_components (guint32 *labels, const OrrTextureSet *layout, const OrrMapAnalysis *analysis,
                             float min_feature_size)
{
  float feature_texels = min_feature_size * layout->width / (2 * (float) G_PI);

  for (int y = 1; y < layout->width / 2; y++)
    {
      const guint32 *row = labels + y * layout->stride, *above = row - layout->stride;
      int min_texels =
          MIN (MIN_AREA * feature_texels * feature_texels / cosf (orr_get_row_latitude (layout->width, y)),
               MAX_REMOVED_TEXELS);

      for (int x = 1; x < layout->width; x++)
        if (row[x] != (row[x - 1] & 255) && row[x] != (above[x] & 255) && row[x] < IS_KEPT)
          remove_component_if_small (labels, layout, analysis, (TexelCoords){ x, y }, min_texels,
                                     above[x] & 255);
    }
}
