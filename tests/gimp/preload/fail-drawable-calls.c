/* Fault injector: from the Nth call of these libgimp functions on, all return null, as they do once the
 * drawable has been deleted. The fault file holds N, counted from 1. */
#include "preload.h"

void *gimp_drawable_get_format (void *drawable);
void *gimp_drawable_get_buffer (void *drawable);
void *gimp_drawable_get_shadow_buffer (void *drawable);

static void *
call_or_fail (void *(*real_function) (void *), void *drawable)
{
  static long call_count, first_failing_call;
  static int nesting_depth;

  if (call_count == 0)
    first_failing_call = read_fault_file ();
  /* Calls from inside libgimp never fail, since the plug-in cannot check their results. */
  if (nesting_depth == 0 && ++call_count >= first_failing_call)
    {
      remove_fault_file ();
      return nullptr;
    }

  nesting_depth++;
  void *result = real_function (drawable);
  nesting_depth--;
  return result;
}

void *
gimp_drawable_get_format (void *drawable)
{
  return call_or_fail (NEXT_DEFINITION (gimp_drawable_get_format), drawable);
}

void *
gimp_drawable_get_buffer (void *drawable)
{
  return call_or_fail (NEXT_DEFINITION (gimp_drawable_get_buffer), drawable);
}

void *
gimp_drawable_get_shadow_buffer (void *drawable)
{
  return call_or_fail (NEXT_DEFINITION (gimp_drawable_get_shadow_buffer), drawable);
}
