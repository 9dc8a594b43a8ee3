/* Generates and samples the fractures of an ice shell (fractures.h). */
#include "world/stages/fractures.h"
#include "world/antialias.h"

constexpr float MAX_WIDTH = 0.021f;     /* of the first fracture, in radians */
constexpr int STAIN_WIDTH_FACTOR = 5;   /* the width of the stain, in fracture widths */
constexpr float STRIPE_SPACING = 0.24f; /* radians */

/* The arc through CAP's center whose circle has an axis at HEADING, in radians from east, and is OFFSET from
 * the sphere's center. Its extent and width are 0. */
static OrrFracture
make_arc (const OrrSphericalCap *cap, float heading, float offset)
{
  float east = cosf (heading) * sqrtf (1 - offset * offset),
        north = sinf (heading) * sqrtf (1 - offset * offset);
  OrrVec3 axis = { cap->east.x * east + cap->north.x * north + cap->center.x * offset,
                   cap->east.y * east + cap->north.y * north + cap->center.y * offset,
                   cap->east.z * east + cap->north.z * north + cap->center.z * offset };

  return (OrrFracture){ .axis = axis, .center = cap->center, .offset = offset };
}

OrrFracture
orr_fracture_new_random (OrrRandom *random, float max_offset)
{
  OrrSphericalCap cap = orr_cap_new_random (random, 1, 1, 1);
  float heading = orr_random_range (random, 0, (float) G_PI);
  OrrFracture fracture = make_arc (&cap, heading, orr_random_range (random, -max_offset, max_offset));

  fracture.extent = orr_random_range (random, 0.12f, 0.7f);
  return fracture;
}

void
orr_fractures_init (OrrFractures *fractures, OrrRandom *random)
{
  fractures->n_arcs = N_FRACTURES;
  for (int i = 0; i < N_FRACTURES; i++)
    {
      fractures->arcs[i] = orr_fracture_new_random (random, 0.55f);
      /* The width decreases with the index, so that few fractures are wide. */
      fractures->arcs[i].width = MAX_WIDTH / sqrtf (1 + i * 1.1f);
    }
}

void
orr_fractures_reduce (OrrFractures *fractures, int n_arcs, float width_factor)
{
  fractures->n_arcs = n_arcs;
  for (int i = 0; i < n_arcs; i++)
    fractures->arcs[i].width *= width_factor;
}

void
orr_fractures_set_stripes (OrrFractures *fractures, const OrrSphericalCap *region, int n_stripes,
                           OrrRandom *random)
{
  float heading = orr_random_range (random, 0, (float) G_PI);

  for (int i = 0; i < n_stripes; i++)
    {
      OrrFracture *stripe = &fractures->arcs[i];

      *stripe = make_arc (region, heading + orr_random_range (random, -0.07f, 0.07f), 0.25f);
      stripe->offset +=
          (i - (n_stripes - 1) / 2.f + orr_random_range (random, -0.12f, 0.12f)) * STRIPE_SPACING;
      stripe->extent = orr_random_range (random, 0.26f, 0.38f);
      stripe->width = MAX_WIDTH * orr_random_range (random, 0.9f, 1.15f);
    }
  fractures->n_arcs = MAX (fractures->n_arcs, n_stripes);
}

VFractureSample
v_fractures_sample (const OrrFractures *fractures, V3 p, float texel_size)
{
  VFractureSample sample = {};

  for (const OrrFracture *fracture = fractures->arcs; fracture < fractures->arcs + fractures->n_arcs;
       fracture++)
    {
      float influence_width = STAIN_WIDTH_FACTOR * fracture->width + 2 * texel_size;
      VFloat distance = v_abs (v3_dot_uniform (p, fracture->axis) - fracture->offset);

      if (!v_any (distance < influence_width))
        continue;

      VFloat width = v_fracture_get_taper (fracture, p) * fracture->width;
      VFloat crack = v_get_line_coverage (distance, width * 0.6f, texel_size);
      /* Ridges that are too close to resolve fade out. */
      VFloat ridge =
          v_get_line_coverage (distance - width * 1.2f - texel_size * 0.5f, width * 0.6f, texel_size)
          * v_linearstep (0, texel_size, width);

      sample.crack = v_max (sample.crack, crack);
      sample.ridge = v_max (sample.ridge * (1 - crack), ridge);
      sample.height = sample.height * (1 - crack) + (ridge - crack * 0.25f) * width;
      sample.stain += v_square (v_max_zero (1 - distance * (1 / influence_width))) * width
                      * (STAIN_WIDTH_FACTOR / influence_width);
    }
  return sample;
}
