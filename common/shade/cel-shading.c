#include "shade/cel-shading.h"

OrrColor
orr_get_outline_color (const OrrStyleArgs *style, OrrColor base)
{
  return orr_palette_find_nearest (orr_style_get_palette (style), style->outline_color.a > 0
                                                                      ? style->outline_color
                                                                      : orr_color_shade (base, -0.95f));
}
