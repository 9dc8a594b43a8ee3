#include <glib/gi18n-lib.h>
#include <stdckdint.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

#include "core/error.h"
#include "core/memory.h"

constexpr int VECTOR_ALIGNMENT = 64;
constexpr int HUGE_PAGE_BYTES = 2 << 20;

/* The pointer from g_try_malloc() is stored immediately before the aligned block. */
gpointer
orr_alloc (gsize n_bytes, GError **error)
{
  gsize alignment = n_bytes >= HUGE_PAGE_BYTES ? HUGE_PAGE_BYTES : VECTOR_ALIGNMENT;
  gsize n_total_bytes;
  bool overflows = ckd_add (&n_total_bytes, n_bytes, sizeof (gpointer) + alignment + ORR_ALLOC_PADDING);
  guint8 *allocation = overflows ? nullptr : g_try_malloc (n_total_bytes);

  if (!allocation)
    {
      g_autofree char *size_text = g_format_size (n_bytes);
      g_set_error (
          error, ORR_ERROR, ORR_ERROR_MEMORY,
          _ ("Out of memory while asking for %s. Use a smaller size or fewer frames, or close other images."),
          size_text);
      return nullptr;
    }
  guint8 *block = allocation + sizeof allocation;
  block += -(guintptr) block & (alignment - 1);
  ((gpointer *) block)[-1] = allocation;
#ifdef MADV_HUGEPAGE
  /* With small pages, the page faults of a large texture would take longer than filling it. */
  if (n_bytes >= HUGE_PAGE_BYTES)
    madvise (block, n_bytes, MADV_HUGEPAGE);
#endif
  return block;
}

void
orr_free (gpointer block)
{
  if (block)
    g_free (((gpointer *) block)[-1]);
}
