/* The GError domain of Orrery. Cancellation is reported as G_IO_ERROR_CANCELLED instead. */
#pragma once

#include <glib.h>

#define ORR_ERROR (orr_error_quark ())

typedef enum : int
{
  ORR_ERROR_ARGUMENT, /* an argument is invalid or has no effect */
  ORR_ERROR_LIMIT,    /* a size or a count exceeds its maximum */
  ORR_ERROR_MEMORY,   /* an allocation failed */
  ORR_ERROR_FILE,     /* a file cannot be read, parsed or written */
} OrrError;

GQuark orr_error_quark (void);
