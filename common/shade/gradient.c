#include "shade/gradient.h"

static OrrColor
get_first_lane (VRgba c)
{
  return (OrrColor){ c.rgb.r[0], c.rgb.g[0], c.rgb.b[0], c.a[0] };
}

void
orr_gradient_init_from_stops (OrrGradient *gradient, const OrrColor *stops, int n_stops,
                              OrrGradientFlags flags)
{
  g_return_if_fail (n_stops >= 1 && n_stops <= ORR_MAX_COLORS);
  gradient->n_stops = n_stops;
  gradient->flags = flags;
  for (int i = 0; i < n_stops; i++)
    gradient->stops[i] = flags & ORR_GRADIENT_LINEAR ? orr_color_to_linear (stops[i]) : stops[i];
  gradient->stops[n_stops] = gradient->stops[flags & ORR_GRADIENT_WRAPPED ? 0 : n_stops - 1];
}

void
orr_gradient_init_from_list (OrrGradient *gradient, const GArray *colors, OrrGradientFlags flags)
{
  orr_gradient_init_from_stops (gradient, (const OrrColor *) colors->data, colors->len, flags);
}

void
orr_gradient_init_from_row (OrrGradient *gradient, const OrrPixels *pixels, int y, OrrGradientFlags flags)
{
  OrrColor stops[ORR_MAX_COLORS];
  int width = pixels->rect.width, n_stops = MIN (width, ORR_MAX_COLORS);
  /* 1 if the last stop is the last pixel; 0 if each stop starts an interval. */
  int end_offset = flags & (ORR_GRADIENT_WRAPPED | ORR_GRADIENT_STEPPED) ? 0 : 1;

  for (int i = 0; i < n_stops; i++)
    {
      int x = i ? i * (width - end_offset) / (n_stops - end_offset) : 0;
      stops[i] = orr_color_quantize (get_first_lane (pixels_load (pixels, pixels->rect.x + x, y, 1)));
    }
  orr_gradient_init_from_stops (gradient, stops, n_stops, flags);
}

OrrColor
orr_gradient_evaluate (const OrrGradient *gradient, float position)
{
  return get_first_lane (gradient_sample (gradient, v_splat (position)));
}
