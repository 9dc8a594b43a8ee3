/* The includes that nearly every file needs: translation, errors, limits, allocation and scalar math. */
#pragma once

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/error.h"
#include "core/limits.h"
#include "core/memory.h"
#include "core/scalar-math.h"
