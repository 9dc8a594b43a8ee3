/* The hourly colors of the built-in sky presets. */
#include "effects/day-night/skies.h"

constexpr int N_HOURS = 24;

/* Colors as 0xRRGGBB, indexed by preset, by light (0 is ambient, 1 is the sun or moon) and by hour from
 * midnight. At noon the two lights add up to about white. */
static const guint32
    hourly_colors[][2]
                 [N_HOURS] = {
                   [ORR_SKY_TEMPERATE] = { { 0x2a3a80, 0x2a3a80, 0x2a3a80, 0x2c3c84, 0x34448e, 0x4c5aa6,
                                             0x787cb4, 0x9490bb, 0x9ba2c6, 0x9daacb, 0x9faecd, 0xa0b0ce,
                                             0xa0b0ce, 0xa0b0ce, 0xa0aecc, 0x9fa9c8, 0x9c9fc2, 0x968eb8,
                                             0x7c7ab0, 0x4c5ca8, 0x3a4694, 0x2e3e86, 0x2a3a80, 0x2a3a80 },
                                           { 0x48609a, 0x48609a, 0x445a92, 0x3a4c78, 0x384064, 0x6c5450,
                                             0xd8986c, 0xe0b084, 0xdcc29c, 0xd7c5a6, 0xd4c5aa, 0xd2c4aa,
                                             0xd2c4aa, 0xd2c4aa, 0xd5c4a6, 0xdac39c, 0xe3bd88, 0xeeb674,
                                             0xf0984c, 0x88603c, 0x444c68, 0x3a4c78, 0x445a92, 0x48609a } },
                   [ORR_SKY_DESERT] = { { 0x2e2e66, 0x2e2e66, 0x2e2e66, 0x30306a, 0x3c3674, 0x64488a,
                                          0x8c6690, 0x94809a, 0x96909f, 0x9898a4, 0x9a9ca6, 0x9c9ea8,
                                          0x9c9ea8, 0x9c9ea8, 0x9c9ca4, 0x9c969e, 0x9c8c96, 0x987a8c,
                                          0x8a5a84, 0x64407c, 0x423470, 0x323068, 0x2e2e66, 0x2e2e66 },
                                        { 0x52609a, 0x52609a, 0x4e5c94, 0x465284, 0x40406a, 0x8a4a48,
                                          0xe48c50, 0xf0b474, 0xf0ca90, 0xeed4a2, 0xeed8ac, 0xeedab0,
                                          0xeedab0, 0xeedab0, 0xf0d6a6, 0xf2ce94, 0xf6c07a, 0xfaa652,
                                          0xf47428, 0xa43c2c, 0x4a3456, 0x465284, 0x4e5c94, 0x52609a } },
                   [ORR_SKY_WINTER] = { { 0x2c4468, 0x2c4468, 0x2c4468, 0x2c4468, 0x2e466c, 0x364c78,
                                          0x4c5c94, 0x747cb4, 0x949ec8, 0xa6b4d6, 0xaebedc, 0xb2c2de,
                                          0xb2c4e0, 0xb2c2de, 0xacbada, 0xa0aad0, 0x8c8ec0, 0x6868a8,
                                          0x46508a, 0x344874, 0x2e466c, 0x2c4468, 0x2c4468, 0x2c4468 },
                                        { 0x466c84, 0x466c84, 0x466c84, 0x42667e, 0x3e5c74, 0x384c64,
                                          0x4c4460, 0xa0707c, 0xc49c90, 0xc2ac9c, 0xbab2a4, 0xb6b2a6,
                                          0xb4b2a6, 0xb6b2a4, 0xbeb09c, 0xcaa890, 0xce8e7c, 0x8c5668,
                                          0x40405c, 0x384c64, 0x3e5c74, 0x42667e, 0x466c84, 0x466c84 } },
                   [ORR_SKY_ALIEN] = { { 0x44286c, 0x44286c, 0x42286c, 0x3e2c70, 0x363878, 0x345488,
                                         0x487c9c, 0x6c94ac, 0x8c9cba, 0xa09ec4, 0xaca0ca, 0xb2a0ce,
                                         0xb4a0d0, 0xb4a0d0, 0xb29cce, 0xac94ca, 0xa088c4, 0x8e74ba,
                                         0x745aac, 0x5c4098, 0x4e3080, 0x462a72, 0x44286c, 0x44286c },
                                       { 0x287868, 0x287868, 0x287464, 0x286c60, 0x2c6458, 0x588c58,
                                         0xa4c068, 0xbcd088, 0xc0d49c, 0xbed4a6, 0xbcd4aa, 0xbad4ac,
                                         0xbad4ac, 0xbcd2ac, 0xc2ccaa, 0xcec0a6, 0xdeaca0, 0xee8c98,
                                         0xf05c8c, 0xa8386c, 0x48405c, 0x286c60, 0x287464, 0x287868 } },
                 };

static void
init_hourly_gradient (OrrGradient *gradient, const guint32 colors[N_HOURS])
{
  OrrColor stops[N_HOURS];

  for (int hour = 0; hour < N_HOURS; hour++)
    stops[hour] = (OrrColor) ORR_RGB (colors[hour]);
  orr_gradient_init_from_stops (gradient, stops, N_HOURS, ORR_GRADIENT_WRAPPED);
}

void
orr_sky_init_gradients (OrrSkyPreset sky, OrrGradient *ambient, OrrGradient *sun)
{
  if (sky == ORR_SKY_GRADIENTS)
    sky = ORR_SKY_TEMPERATE;
  init_hourly_gradient (ambient, hourly_colors[sky][0]);
  init_hourly_gradient (sun, hourly_colors[sky][1]);
}
