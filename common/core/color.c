#include "core/color.h"

float
orr_srgb_decode (float encoded)
{
  return encoded <= 0.04045f ? encoded / 12.92f : powf ((encoded + 0.055f) / 1.055f, 2.4f);
}
float
orr_srgb_encode (float linear)
{
  return linear <= 0.0031308f ? linear * 12.92f : 1.055f * powf (linear, 1 / 2.4f) - 0.055f;
}

OrrColor
orr_color_to_linear (OrrColor color)
{
  return (OrrColor){ orr_srgb_decode (color.r), orr_srgb_decode (color.g), orr_srgb_decode (color.b),
                     color.a };
}

OrrColor
orr_color_from_linear (OrrColor linear)
{
  return (OrrColor){ orr_srgb_encode (linear.r), orr_srgb_encode (linear.g), orr_srgb_encode (linear.b),
                     linear.a };
}

OrrColor
orr_color_mix (OrrColor a, OrrColor b, float t)
{
  return (OrrColor){ orr_mix (a.r, b.r, t), orr_mix (a.g, b.g, t), orr_mix (a.b, b.b, t),
                     orr_mix (a.a, b.a, t) };
}

/* Maps 0..1, clamped, to 0..65535. NaN gives 0. */
static guint
convert_to_u16 (float channel)
{
  return channel > 0 ? (guint) (MIN (channel, 1) * 65535.0 + 0.5) : 0;
}
static float
quantize_channel (float channel)
{
  return (float) convert_to_u16 (channel) / 65535;
}

OrrColor
orr_color_quantize (OrrColor color)
{
  return (OrrColor){ quantize_channel (color.r), quantize_channel (color.g), quantize_channel (color.b),
                     quantize_channel (color.a) };
}

bool
orr_color_parse (const char *text, OrrColor *color)
{
  gsize length = text[0] == '#' ? strlen (++text) : 0;
  gsize n_digits = length > 8 ? 4 : 2;
  float channels[4] = { [3] = 1 };

  if ((length != 3 * n_digits && length != 4 * n_digits) || strspn (text, "0123456789abcdefABCDEF") != length)
    return false;
  for (gsize channel = 0; channel < length / n_digits; channel++)
    {
      int value = 0;
      for (gsize i = 0; i < n_digits; i++)
        value = value * 16 + g_ascii_xdigit_value (*text++);
      channels[channel] = (float) value / (n_digits == 2 ? 255 : 65535);
    }
  *color = (OrrColor){ channels[0], channels[1], channels[2], channels[3] };
  return true;
}

void
orr_color_print (OrrColor color, GString *text)
{
  guint channels[4] = { convert_to_u16 (color.r), convert_to_u16 (color.g), convert_to_u16 (color.b),
                        convert_to_u16 (color.a) };
  bool needs_16_bits = channels[0] % 257 || channels[1] % 257 || channels[2] % 257 || channels[3] % 257;

  g_string_append_c (text, '#');
  for (int i = 0; i < (channels[3] == 65535 ? 3 : 4); i++)
    g_string_append_printf (text, "%0*x", needs_16_bits ? 4 : 2,
                            needs_16_bits ? channels[i] : channels[i] / 257);
}

OrrPackedColor
orr_color_pack (OrrColor color)
{
  return (convert_to_u16 (color.r) + 128) / 257 | (convert_to_u16 (color.g) + 128) / 257 << 8
         | (convert_to_u16 (color.b) + 128) / 257 << 16;
}

OrrColor
orr_color_unpack (OrrPackedColor color)
{
  return (OrrColor){ (color & 255) / 255.f, (color >> 8 & 255) / 255.f, (color >> 16 & 255) / 255.f, 1 };
}

bool
orr_packed_color_parse (const char *text, OrrPackedColor *color)
{
  g_autofree char *prefixed = g_strconcat (text[0] == '#' ? "" : "#", text, nullptr);
  OrrColor parsed;

  if (strlen (prefixed) != strlen ("#rrggbb") || !orr_color_parse (prefixed, &parsed))
    return false;
  *color = orr_color_pack (parsed);
  return true;
}

int
orr_color_list_find (const GArray *colors, OrrPackedColor color)
{
  for (guint i = 0; colors && i < colors->len; i++)
    if (orr_color_pack (g_array_index (colors, OrrColor, i)) == color)
      return i;
  return -1;
}

OrrColor
orr_color_sample_stops (const OrrColor *stops, int n_stops, float position)
{
  float scaled = CLAMP (position, 0, 1) * (n_stops - 1);
  int index = (int) scaled;

  return orr_color_mix (stops[index], stops[MIN (index + 1, n_stops - 1)], scaled - index);
}
