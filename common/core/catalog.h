/* A catalog: the values of a text parameter, which come from data files and so cannot be a fixed list of
 * choices. Each entry belongs to one value of a choice parameter, as a planet's variant belongs to a type. */
#pragma once

#include "core/core.h"

/* A number that only an entry's file can set. A table of them ends with a nullptr name. Stored worlds depend
 * on the defaults. */
typedef struct
{
  const char *name;
  double default_value, min, max;
  const char *help; /* for the manual */
} OrrTuning;

/* Entries are immutable, and are never freed. */
typedef struct
{
  char *name;
  char *label, *description; /* in the user's language; the description may be nullptr */
  int choice;                /* the value of the catalog's choice parameter; −1 if the file gives none */
  bool is_shipped;           /* auto selects only from these; set only in the list */
  const char *generator;     /* the name of the code that the file selects */
  const OrrTuning *tunings;  /* of that generator; or nullptr */
  GError *error;             /* why the file is invalid, or nullptr */
} OrrCatalogEntry;

/* Both functions are thread-safe. */
typedef struct
{
  const char *choice_param; /* the name of the choice parameter */
  /* Every OrrCatalogEntry, in the order in which a dialog lists them. Only find() validates one fully. */
  const GPtrArray *(*list) (void);
  /* The entry NAME, in any letter case, or else that of the file whose path is NAME. Returns nullptr if there
   * is neither, or if the entry is invalid. */
  const OrrCatalogEntry *(*find) (const char *name, GError **error);
} OrrCatalog;
