/* Prints the time in ms for eight octaves of noise: Orrery's in 3D on a sphere, then GEGL's in 2D. */
#include <gegl.h>
#include <stdio.h>

#include "core/thread-pool.h"
#include "shade/noise.h"
#include "world/map-row.h"

constexpr int WIDTH = 2048;
constexpr int HEIGHT = WIDTH / 2;
constexpr int N_OCTAVES = 8;
constexpr int N_RUNS = 5;

static void
fill_row (int y, gpointer plane)
{
  const OrrFractal fractal = { 1, 2, N_OCTAVES, 0.5f };
  OrrRowGeometry row = orr_get_row_geometry (WIDTH, y);

  for (int x = 0; x < WIDTH; x += LANES)
    v_store ((float *) plane + y * WIDTH + x, v_sample_fractal (&fractal, v_get_texel_directions (&row, x)));
}

static void
fill_with_orrery (float *plane)
{
  orr_parallel_for (HEIGHT, fill_row, plane);
}

static void
fill_with_gegl (float *plane)
{
  g_autoptr (GeglNode) graph = gegl_node_new ();
  GeglNode *noise =
      gegl_node_new_child (graph, "operation", "gegl:simplex-noise", "iterations", N_OCTAVES, nullptr);

  gegl_node_blit (noise, 1, GEGL_RECTANGLE (0, 0, WIDTH, HEIGHT), babl_format ("Y float"), plane,
                  GEGL_AUTO_ROWSTRIDE, GEGL_BLIT_DEFAULT);
}

/* Returns the minimum duration of N_RUNS calls of FILL (PLANE). */
static double
measure_min_ms (void (*fill) (float *), float *plane)
{
  gint64 min_us = G_MAXINT64;

  for (int run = 0; run < N_RUNS; run++)
    {
      gint64 start = g_get_monotonic_time ();

      fill (plane);
      min_us = MIN (min_us, g_get_monotonic_time () - start);
    }
  return min_us / 1000.0;
}

int
main (int argc, char **argv)
{
  g_autofree float *plane = g_new (float, WIDTH *HEIGHT);

  gegl_init (&argc, &argv);
  printf ("%g\n", measure_min_ms (fill_with_orrery, plane));
  printf ("%g\n", measure_min_ms (fill_with_gegl, plane));
  gegl_exit ();
  return 0;
}
