#include "shade/oklab.h"

OrrOklab
orr_oklab_from_color (OrrColor color)
{
  OrrColor c = orr_color_to_linear (color);
  float l = cbrtf (0.4122214708f * c.r + 0.5363325363f * c.g + 0.0514459929f * c.b);
  float m = cbrtf (0.2119034982f * c.r + 0.6806995451f * c.g + 0.1073969566f * c.b);
  float s = cbrtf (0.0883024619f * c.r + 0.2817188376f * c.g + 0.6299787005f * c.b);

  return (OrrOklab){ 0.2104542553f * l + 0.7936177850f * m - 0.0040720468f * s,
                     1.9779984951f * l - 2.4285922050f * m + 0.4505937099f * s,
                     0.0259040371f * l + 0.7827717662f * m - 0.8086757660f * s };
}

static float
cube (float x)
{
  return x * x * x;
}

static OrrColor
convert_oklab_to_linear (OrrOklab c)
{
  float l = cube (c.l + 0.3963377774f * c.a + 0.2158037573f * c.b);
  float m = cube (c.l - 0.1055613458f * c.a - 0.0638541728f * c.b);
  float s = cube (c.l - 0.0894841775f * c.a - 1.2914855480f * c.b);

  return (OrrColor){ 4.0767416621f * l - 3.3077115913f * m + 0.2309699292f * s,
                     -1.2684380046f * l + 2.6097574011f * m - 0.3413193965f * s,
                     -0.0041960863f * l - 0.7034186147f * m + 1.7076147010f * s, 1 };
}

static float
quantize_to_8_bits (float channel)
{
  return roundf (CLAMP (channel, 0, 1) * 255) / 255;
}

/* Gamut mapping scales the chroma down, which preserves hue and lightness. */
OrrColor
orr_oklab_to_color (OrrOklab color)
{
  constexpr float tolerance = 0.002f;
  OrrColor c = convert_oklab_to_linear (color);

  for (int i = 0;
       i < 100 && (MIN (c.r, MIN (c.g, c.b)) < -tolerance || MAX (c.r, MAX (c.g, c.b)) > 1 + tolerance); i++)
    {
      color = (OrrOklab){ color.l, color.a * 0.97f, color.b * 0.97f };
      c = convert_oklab_to_linear (color);
    }
  c = orr_color_from_linear (c);
  return (OrrColor){ quantize_to_8_bits (c.r), quantize_to_8_bits (c.g), quantize_to_8_bits (c.b), 1 };
}

float
orr_oklab_distance_squared (OrrOklab x, OrrOklab y)
{
  return (x.l - y.l) * (x.l - y.l) + 2 * ((x.a - y.a) * (x.a - y.a) + (x.b - y.b) * (x.b - y.b));
}

int
orr_oklab_find_nearest (const OrrOklab *candidates, int n_candidates, OrrOklab color)
{
  int nearest = 0;
  float min_distance = G_MAXFLOAT;

  for (int i = 0; i < n_candidates; i++)
    {
      float distance = orr_oklab_distance_squared (color, candidates[i]);

      if (distance < min_distance)
        {
          min_distance = distance;
          nearest = i;
        }
    }
  return nearest;
}
