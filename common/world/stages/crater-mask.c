/* Selects well-separated craters for the biome map (crater-mask.h). */
#include "world/stages/crater-mask.h"

constexpr float MIN_GAP = 0.14f; /* between the rims of two craters, in radians */

/* Whether CRATER is at least MIN_GAP from every crater in MASK. */
static bool
is_separated (const OrrCraterMask *mask, const OrrSphericalCap *crater)
{
  for (const OrrSphericalCap *other = mask->caps; other < mask->caps + mask->n_caps; other++)
    if (other->center.x * crater->center.x + other->center.y * crater->center.y
            + other->center.z * crater->center.z
        > cosf (other->radius + crater->radius + MIN_GAP))
      return false;
  return true;
}

void
orr_crater_mask_select (OrrCraterMask *mask, const OrrCraters *craters, float min_radius, int max_count)
{
  for (int i = craters->n_large_craters - 1; i >= 0 && mask->n_caps < max_count; i--)
    {
      const OrrSphericalCap *crater = &craters->caps[i];

      if (crater->radius > min_radius && is_separated (mask, crater))
        mask->caps[mask->n_caps++] = orr_cap_new (crater->latitude, crater->longitude, crater->radius, 1.1f);
    }
}
