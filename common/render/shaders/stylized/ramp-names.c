#include "render/shaders/stylized/ramp-names.h"

constexpr float SEA_THRESHOLD = 0.5f; /* of a region's mean specular value */
/* In Oklab. A world's lightest biome is ice if it is this light and this gray. */
constexpr float MIN_ICE_LIGHTNESS = 0.78f;
constexpr float MAX_ICE_CHROMA = 0.07f;

static_assert (ORR_MAX_REGIONS <= ORR_MAX_RAMP_NUMBER && MAX_LANES <= ORR_MAX_RAMP_TONES);

/* Consecutive palette indices, from dark to light, that form a ramp. */
typedef struct
{
  OrrRampMaterial material;
  int first_index, n_indices;
} IndexRange;

static const IndexRange surface_ranges[] = {
  { ORR_RAMP_CLOUD, PALETTE_INDEX (RAMP_CLOUD, 0), TONES_PER_RAMP },
  { ORR_RAMP_GLOW, PALETTE_INDEX (RAMP_EMISSION, EMISSION_EMBER), EMISSION_NIGHT - EMISSION_EMBER },
  { ORR_RAMP_LIGHTS, PALETTE_INDEX (RAMP_EMISSION, EMISSION_NIGHT), TONES_PER_RAMP - EMISSION_NIGHT },
  { ORR_RAMP_LIGHTNING, PALETTE_INDEX (RAMP_ACCENT, ACCENT_LIGHTNING), 1 },
  { ORR_RAMP_AIR, PALETTE_INDEX (RAMP_ATMOSPHERE, 0), TONES_PER_RAMP },
  { ORR_RAMP_RIM, PALETTE_INDEX (RAMP_ACCENT, ACCENT_RIM), 1 },
  { ORR_RAMP_HALO, PALETTE_INDEX (RAMP_HALO, 0), TONES_PER_RAMP },
  { ORR_RAMP_PLUME, PALETTE_INDEX (RAMP_ACCENT, ACCENT_JET), ACCENT_RIM - ACCENT_JET },
  { ORR_RAMP_RINGS, PALETTE_INDEX (RAMP_RING, 0), TONES_PER_RAMP },
  { ORR_RAMP_OUTLINE, PALETTE_INDEX (RAMP_OUTLINE, 0), TONES_PER_RAMP },
};

static const IndexRange volume_ranges[] = {
  { ORR_RAMP_GAS, ORR_VOLUME_TONES_INDEX, MAX_LANES },
  { ORR_RAMP_ACCENT, ORR_VOLUME_ACCENT_INDEX, 1 },
  { ORR_RAMP_OUTLINE, PALETTE_INDEX (RAMP_OUTLINE, 0), 1 },
};

/* Adds the ramp of RANGE and NUMBER to PALETTE, unless none of its ENTRIES has a weight. */
static void
add_ramp (OrrPalette *palette, const OrrQuantizerEntry *entries, IndexRange range, int number)
{
  int n_tones = 0;

  for (int index = range.first_index + range.n_indices - 1; index >= range.first_index; index--)
    if (entries[index].weight > 0)
      palette->indices[range.material][number][n_tones++] = index;
  if (n_tones > 0)
    orr_ramp_set_ensure (&palette->ramps, range.material, number)->n_tones = n_tones;
}

static bool
is_ice (const OrrWorld *world, int biome)
{
  OrrOklab color = orr_oklab_from_color (world->biomes[biome].color);

  for (int other = 0; other < world->n_biomes; other++)
    if (other != biome && orr_oklab_from_color (world->biomes[other].color).l >= color.l)
      return false;
  return world->n_biomes > 1 && color.l > MIN_ICE_LIGHTNESS && hypotf (color.a, color.b) < MAX_ICE_CHROMA;
}

/* Returns the biome whose color REGION has, among those that are not in the bit mask TAKEN. */
static int
find_region_biome (const OrrWorld *world, const OrrRegion *region, unsigned taken)
{
  OrrOklab colors[ORR_MAX_BIOMES];

  for (int i = 0; i < ORR_MAX_BIOMES; i++)
    colors[i] = taken >> i & 1 || i >= world->n_biomes ? (OrrOklab){ taken >> i & 1 ? 1e6f : 1e3f }
                                                       : orr_oklab_from_color (world->biomes[i].color);
  return orr_oklab_find_nearest (colors, ORR_MAX_BIOMES, orr_oklab_from_color (region->color));
}

/* WORLD is nullptr if the regions come from a user's map. */
static OrrRampMaterial
classify_region (const OrrMaterial *material, const OrrRegion *region, const OrrWorld *world, int biome)
{
  if (!material->is_lit)
    return ORR_RAMP_SURFACE;
  if (material->params.brdf == ORR_BRDF_GAS)
    return ORR_RAMP_BAND;
  if (material->params.pattern == ORR_PATTERN_PANELS || material->params.brdf == ORR_BRDF_REGOLITH)
    return ORR_RAMP_LAND;
  if (world && is_ice (world, biome))
    return ORR_RAMP_ICE;
  return region->specular > SEA_THRESHOLD ? ORR_RAMP_SEA : ORR_RAMP_LAND;
}

/* A region is numbered by its biome, which the generator fixes, and not by its rank, which depends on the
 * seed and the size. A user's map has no biomes, so its regions are numbered in order. */
void
orr_name_surface_ramps (OrrPalette *palette, const OrrQuantizerEntry entries[PALETTE_SIZE],
                        const OrrBody *body, const OrrMapAnalysis *analysis)
{
  const OrrWorld *world = analysis->uses_biomes ? body->material.maps->world : nullptr;
  unsigned taken = 0;

  for (int i = 0; i < analysis->n_regions; i++)
    {
      int biome = world ? find_region_biome (world, &analysis->regions[i], taken) : i;
      OrrRampMaterial material = classify_region (&body->material, &analysis->regions[i], world, biome);

      taken |= 1u << biome;
      add_ramp (palette, entries,
                (IndexRange){ material, PALETTE_INDEX (RAMP_FIRST_REGION + i, 0), TONES_PER_RAMP },
                material < ORR_N_NUMBERED_MATERIALS ? biome + 1 : 0);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (surface_ranges); i++)
    add_ramp (palette, entries, surface_ranges[i], 0);
}

void
orr_name_volume_ramps (OrrPalette *palette, const OrrQuantizerEntry entries[PALETTE_SIZE])
{
  for (gsize i = 0; i < G_N_ELEMENTS (volume_ranges); i++)
    add_ramp (palette, entries, volume_ranges[i], 0);
}
