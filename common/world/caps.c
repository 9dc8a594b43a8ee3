/* Constructs spherical caps, and indexes them by map row (caps.h). */
#include "world/caps.h"
#include "shade/noise.h"

OrrSphericalCap
orr_cap_new (float latitude, float longitude, float radius, float influence_factor)
{
  float sin_latitude = sinf (latitude), cos_latitude = cosf (latitude), sin_longitude = sinf (longitude),
        cos_longitude = cosf (longitude);

  return (OrrSphericalCap){ { sin_longitude * cos_latitude, sin_latitude, cos_longitude * cos_latitude },
                            { cos_longitude, 0, -sin_longitude },
                            { -sin_longitude * sin_latitude, cos_latitude, -cos_longitude * sin_latitude },
                            latitude,
                            longitude,
                            radius,
                            2 * asinf (MIN (radius * influence_factor / 2, 0.7f)) };
}

OrrSphericalCap
orr_cap_new_random (OrrRandom *random, float max_sin_latitude, float radius, float influence_factor)
{
  float latitude = asinf (orr_random_range (random, -max_sin_latitude, max_sin_latitude));

  return orr_cap_new (latitude, orr_random_range (random, -G_PI, G_PI), radius, influence_factor);
}

VFloat
v_cap_sample_streaks (VTangentCoords coords, float frequency, guint32 seed)
{
  VFloat scale = frequency / (coords.distance + 1e-3f);

  return v_sample_noise ((V3){ coords.east * scale, coords.north * scale, coords.distance * 0.07f }, seed);
}

/* Half the range of longitudes that CAP influences at the given latitude, in radians. */
static float
get_half_width (const OrrSphericalCap *cap, double sin_latitude, double cos_latitude)
{
  double cosine =
      (cos (cap->influence_radius) - sin_latitude * cap->center.y) / MAX (cos_latitude * cap->north.y, 1e-9);

  return acos (CLAMP (cosine, -1, 1));
}

/* Adds cap CAP_NUMBER to the sectors that overlap columns LEFT to RIGHT, which are clipped to the row. */
static void
mark_sectors (OrrCapRowIndex *cap_index, int cap_number, float left, float right)
{
  if (right < 0 || left >= cap_index->width)
    return;

  int last_sector = orr_cap_get_sector (cap_index->width, MIN (right, cap_index->width - 1));
  for (int sector = orr_cap_get_sector (cap_index->width, MAX (left, 0)); sector <= last_sector; sector++)
    cap_index->bits[cap_number / 64][sector] |= G_GUINT64_CONSTANT (1) << cap_number % 64;
}

void
orr_cap_row_index_init (OrrCapRowIndex *cap_index, const OrrSphericalCap *caps, int n_caps, int width, int y)
{
  double latitude = orr_get_row_latitude (width, y), sin_latitude = sin (latitude),
         cos_latitude = cos (latitude);

  cap_index->width = width;
  cap_index->n_words = orr_divide_up (n_caps, 64);
  memset (cap_index->bits, 0, cap_index->n_words * sizeof cap_index->bits[0]);
  for (int i = 0; i < n_caps; i++)
    {
      if (fabs (latitude - caps[i].latitude) >= caps[i].influence_radius)
        continue;

      float center_x = (remainderf (caps[i].longitude / (2 * (float) G_PI), 1) + 0.5f) * width;
      float half_width = get_half_width (&caps[i], sin_latitude, cos_latitude) / orr_get_texel_angle (width);
      for (int wrap_offset = -width; wrap_offset <= width; wrap_offset += width)
        mark_sectors (cap_index, i, center_x + wrap_offset - half_width, center_x + wrap_offset + half_width);
    }
}
