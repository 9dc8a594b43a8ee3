#include "core/rect.h"

OrrRect
orr_rect_intersect (OrrRect a, OrrRect b)
{
  int x = MAX (a.x, b.x), y = MAX (a.y, b.y);
  int width = MIN (a.x + a.width, b.x + b.width) - x, height = MIN (a.y + a.height, b.y + b.height) - y;

  return width > 0 && height > 0 ? (OrrRect){ x, y, width, height } : (OrrRect){ x, y, 0, 0 };
}

OrrRect
orr_rect_grow (OrrRect rect, int margin_x, int margin_y)
{
  return (OrrRect){ rect.x - margin_x, rect.y - margin_y, rect.width + 2 * margin_x,
                    rect.height + 2 * margin_y };
}

OrrRect
orr_rect_union (OrrRect a, OrrRect b)
{
  int x = MIN (a.x, b.x), y = MIN (a.y, b.y);

  return (OrrRect){ x, y, MAX (a.x + a.width, b.x + b.width) - x, MAX (a.y + a.height, b.y + b.height) - y };
}

bool
orr_rect_equal (OrrRect a, OrrRect b)
{
  return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}
