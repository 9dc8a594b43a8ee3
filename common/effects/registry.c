/* Defines the OrrKernels of one instruction set: its effects and its background compositor. */
#include "effects/registry.h"
#include "core/dispatch.h"

/* Composites RECT of PIXELS over BACKGROUND, in place and in linear light. */
static void
composite_background (const OrrPixels *pixels, OrrRect rect, OrrColor background)
{
  VRgba backdrop =
      rgba_premultiply ((VRgba){ rgb_splat (orr_color_to_linear (background)), v_splat (background.a) });

  ORR_EACH_SPAN (rect, x, y, n_pixels)
    pixels_store_linear (pixels, x, y, n_pixels,
                         rgba_over (pixels_load_linear (pixels, x, y, n_pixels), backdrop));
}

#define ADDRESS_OF(name) &orr_##name##_effect,
static const OrrEffect *const effects[] = { ORR_EFFECT_LIST (ADDRESS_OF) nullptr };

extern const OrrKernels orr_isa_kernels PER_ISA (orr_kernels);
/* The table that core/dispatch.h selects at run time. PER_ISA gives it this instruction set's symbol. */
const OrrKernels orr_isa_kernels = { G_STRINGIFY (ORR_ISA), effects, composite_background };
