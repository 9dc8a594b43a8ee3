/* Aligned allocation that reports failure, for memory whose size depends on the user's arguments. */
#pragma once

#include <glib.h>

/* Vector loads may read this many bytes past the end of an orr_alloc() block. */
constexpr int ORR_ALLOC_PADDING = 256;

/* Returns an uninitialized block that is aligned for any vector, or nullptr with ORR_ERROR_MEMORY. */
[[nodiscard]] gpointer orr_alloc (gsize n_bytes, GError **error);
/* BLOCK comes from orr_alloc(), or is nullptr. */
void orr_free (gpointer block);

/* The cleanup function of orr_autofree. VARIABLE is the address of the pointer to free. */
static inline void
orr_free_cleanup (gpointer variable)
{
  orr_free (*(gpointer *) variable);
}
/* Like g_autofree, for a block from orr_alloc(). */
#define orr_autofree __attribute__ ((cleanup (orr_free_cleanup)))
