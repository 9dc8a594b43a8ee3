/* Helpers for the fault injectors, which tests preload into the plug-in with LD_PRELOAD. */
#pragma once

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

/* The definition of `function` that the preloaded one hides. */
#define NEXT_DEFINITION(function) ((typeof (function) *) dlsym (RTLD_NEXT, #function))

/* Aborts if the test has not set the environment variable `name`. */
static inline const char *
get_required_env (const char *name)
{
  const char *value = getenv (name);

  if (!value)
    abort ();
  return value;
}

/* Returns the number in the file $ORRERY_FAULT_FILE, which selects the call to fail, or -1 if the file is
 * missing or empty. */
static inline long
read_fault_file (void)
{
  char line[64];
  FILE *file = fopen (get_required_env ("ORRERY_FAULT_FILE"), "r");

  if (!file)
    return -1;

  bool has_line = fgets (line, sizeof line, file) != nullptr;

  (void) fclose (file);
  return has_line ? strtol (line, nullptr, 10) : -1;
}

/* Tells the test that the run has reached the selected call. */
static inline void
remove_fault_file (void)
{
  (void) remove (get_required_env ("ORRERY_FAULT_FILE"));
}
