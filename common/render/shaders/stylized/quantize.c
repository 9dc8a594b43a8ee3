#include "render/shaders/stylized/quantize.h"

constexpr float GROUP_PENALTY = 1e6f; /* added to the squared distance between different groups */

/* An entry's color, and its nearest neighbor among the other representatives. */
typedef struct
{
  OrrOklab color;
  int nearest;
  float squared_distance;
} ColorCluster;

/* Sets the nearest neighbor of CLUSTERS[INDEX], among the entries that have not been merged. */
static void
update_nearest (ColorCluster *clusters, const OrrQuantizerEntry *entries, int n_entries, int index)
{
  ColorCluster *cluster = &clusters[index];

  cluster->squared_distance = G_MAXFLOAT;
  for (int other = 0; other < n_entries; other++)
    {
      if (other == index || entries[other].representative != other)
        continue;

      float squared_distance = orr_oklab_distance_squared (cluster->color, clusters[other].color)
                               + (entries[other].group != entries[index].group ? GROUP_PENALTY : 0);
      if (squared_distance < cluster->squared_distance)
        *cluster = (ColorCluster){ cluster->color, other, squared_distance };
    }
}

/* Returns the cost of replacing the entry at INDEX by its nearest neighbor; G_MAXFLOAT if it is already
 * merged. */
static float
get_merge_cost (const ColorCluster *clusters, const OrrQuantizerEntry *entries, int index)
{
  return entries[index].representative == index ? entries[index].weight * clusters[index].squared_distance
                                                : G_MAXFLOAT;
}

void
orr_quantize_colors (OrrQuantizerEntry *entries, int n_entries, int max_colors, float min_cost)
{
  ColorCluster clusters[ORR_MAX_QUANTIZER_ENTRIES];

  g_return_if_fail (n_entries <= ORR_MAX_QUANTIZER_ENTRIES);
  for (int i = 0; i < n_entries; i++)
    {
      entries[i].representative = i;
      clusters[i].color = orr_oklab_from_color (entries[i].color);
    }
  for (int i = 0; i < n_entries; i++)
    update_nearest (clusters, entries, n_entries, i);
  for (int n_colors = n_entries; n_colors > 1; n_colors--)
    {
      int source = 0;

      for (int i = 1; i < n_entries; i++)
        if (get_merge_cost (clusters, entries, i) < get_merge_cost (clusters, entries, source))
          source = i;
      if (n_colors <= max_colors && get_merge_cost (clusters, entries, source) >= min_cost)
        return;

      int target = clusters[source].nearest;
      entries[target].weight += entries[source].weight;
      for (int i = 0; i < n_entries; i++)
        if (entries[i].representative == source)
          entries[i].representative = target;
      for (int i = 0; i < n_entries; i++)
        if (entries[i].representative == i && clusters[i].nearest == source)
          update_nearest (clusters, entries, n_entries, i);
    }
}
