/* A parameter's is_sensitive condition is an opaque predicate, so the changes that satisfy it are found by
 * search. A message therefore cannot disagree with the condition that it describes. */
#include "core/activation.h"

constexpr int MAX_EDITS = 3;
constexpr int N_BISECTION_STEPS = 40;

/* A change to one argument. VALUE is a number or a choice's index. For a buffer, a color list or a file, 1
 * supplies a placeholder and 0 omits the argument. */
typedef struct
{
  const OrrParam *param;
  double value;
} ArgumentEdit;

/* The state of a search for up to MAX_EDITS edits of ARGS that activate TARGET. */
typedef struct
{
  const OrrParam *target;
  const OrrArgs *args;
  OrrArgs *scratch;      /* a shallow copy of ARGS, which owns nothing */
  OrrArgs *placeholders; /* a non-null value for each buffer, color list and file */
  GArray *candidates;    /* of ArgumentEdit: all edits to try */
  GArray *prerequisites; /* of ArgumentEdit: the candidates that each activate some parameter alone */
  ArgumentEdit edits[MAX_EDITS];
  int n_edits;
} ActivationSearch;

/* Whether the value of PARAM is a color list, a buffer, a text or a file, which may be nullptr. */
static bool
has_pointer_field (const OrrParam *param)
{
  return param->type > ORR_PARAM_COLOR;
}

/* Like orr_param_is_active(), for arguments whose auto values are already RESOLVED. */
static bool
is_active_in_resolved (const OrrParam *param, const OrrArgs *resolved)
{
  return !param->is_sensitive || param->is_sensitive (resolved);
}

bool
orr_param_is_active (const OrrParam *param, const OrrArgs *args)
{
  g_autoptr (OrrArgs) resolved = param->is_sensitive ? orr_args_resolve (args) : nullptr;

  return is_active_in_resolved (param, resolved);
}

/* Returns search->args with search->edits applied, resolved. The result is valid until the next call. */
static const OrrArgs *
resolve_edited (const ActivationSearch *search)
{
  OrrArgs *args = memcpy (search->scratch, search->args, search->args->effect->args_size);

  for (const ArgumentEdit *edit = search->edits; edit < search->edits + search->n_edits; edit++)
    if (has_pointer_field (edit->param))
      ORR_PARAM_VALUE (gpointer, edit->param, args) =
          edit->value != 0 ? ORR_PARAM_VALUE (gpointer, edit->param, search->placeholders) : nullptr;
    else
      orr_param_set_number (edit->param, args, edit->value, nullptr);
  if (args->effect->resolve)
    args->effect->resolve (args);
  return args;
}

/* Whether search->edits activate the target. Each edited parameter must be active too, or applying the edits
 * would only cause another error. */
static bool
is_solution (const ActivationSearch *search)
{
  const OrrArgs *resolved = resolve_edited (search);
  bool is_active = is_active_in_resolved (search->target, resolved);

  for (const ArgumentEdit *edit = search->edits; is_active && edit < search->edits + search->n_edits; edit++)
    is_active = (has_pointer_field (edit->param) && edit->value == 0)
                || is_active_in_resolved (edit->param, resolved);
  return is_active;
}

/* Like is_solution(), with VALUE substituted in the edit at EDIT_INDEX. */
static bool
is_solution_with (ActivationSearch *search, int edit_index, double value)
{
  double previous = search->edits[edit_index].value;

  search->edits[edit_index].value = value;

  bool result = is_solution (search);
  search->edits[edit_index].value = previous;
  return result;
}

static void
add_candidate (ActivationSearch *search, const OrrParam *param, double value)
{
  ArgumentEdit edit = { param, value };

  g_array_append_val (search->candidates, edit);
}

/* Gives the pointer parameter PARAM an arbitrary valid value in search->placeholders. */
static void
add_placeholder (ActivationSearch *search, const OrrParam *param)
{
  g_autoptr (OrrBuffer) buffer =
      param->type == ORR_PARAM_BUFFER ? orr_buffer_new (1, 1, ORR_U8, nullptr) : nullptr;

  if (!buffer)
    {
      orr_param_set_text (param, search->placeholders, "#000000", nullptr);
      return;
    }
  memset (buffer->pixels.data, 0xff, orr_get_pixel_size (ORR_U8));
  orr_param_set_buffer (param, search->placeholders, buffer);
}

/* Adds the edits of PARAM to search->candidates: every value of a choice; a number's minimum, maximum and
 * auto; or supplying an omitted pointer argument and omitting a supplied one. */
static void
add_candidates (ActivationSearch *search, const OrrParam *param)
{
  if (has_pointer_field (param))
    {
      add_placeholder (search, param);
      add_candidate (search, param, orr_param_is_default (param, search->args));
    }
  else if (param->type == ORR_PARAM_CHOICE)
    for (int i = 0; param->choices[i].name; i++)
      add_candidate (search, param, i);
  /* Another seed may activate something by chance, which is no remedy. */
  else if (orr_param_is_number (param) && param->type != ORR_PARAM_SEED)
    {
      add_candidate (search, param, param->max);
      add_candidate (search, param, param->min);
      if (param->flags & ORR_PARAM_AUTO)
        add_candidate (search, param, orr_param_get_pspec_min (param));
    }
}

/* Fills search->prerequisites from search->candidates. Overwrites search->edits. */
static void
find_prerequisites (ActivationSearch *search)
{
  g_autoptr (OrrArgs) original = orr_args_resolve (search->args);

  search->n_edits = 1;
  for (guint i = 0; i < search->candidates->len; i++)
    {
      search->edits[0] = g_array_index (search->candidates, ArgumentEdit, i);

      const OrrArgs *edited = resolve_edited (search);
      bool activates = false;
      ORR_EACH_PARAM (param, edited->effect)
        activates =
            activates || (is_active_in_resolved (param, edited) && !is_active_in_resolved (param, original));
      if (activates)
        g_array_append_val (search->prerequisites, search->edits[0]);
    }
}

/* Chooses search->edits from EDIT_INDEX on by depth-first search. Returns true if they are a solution. */
static bool
find_edits (ActivationSearch *search, int edit_index)
{
  if (edit_index == search->n_edits)
    return is_solution (search);

  const GArray *options = edit_index == search->n_edits - 1 ? search->candidates : search->prerequisites;
  for (guint i = 0; i < options->len; i++)
    {
      search->edits[edit_index] = g_array_index (options, ArgumentEdit, i);
      if (find_edits (search, edit_index + 1))
        return true;
    }
  return false;
}

/* Returns a clause that lists every choice with which the edit at EDIT_INDEX gives a solution. */
static char *
describe_choice (ActivationSearch *search, int edit_index)
{
  const OrrParam *param = search->edits[edit_index].param;
  g_autoptr (GString) names = g_string_new (nullptr);

  for (int i = 0; param->choices[i].name; i++)
    if (is_solution_with (search, edit_index, i))
      g_string_append_printf (names, "%s%s", names->len ? ", " : "", param->choices[i].name);
  /* TRANSLATORS: this and the following clauses complete "Leave it out, or %s." */
  return g_strdup_printf (_ ("set “%s” to one of: %s"), param->name, names->str);
}

/* Bisects the value of the edit at EDIT_INDEX between PASSING, which gives a solution, and FAILING, which
 * does not. Returns the failing value nearest to the boundary, rounded to 4 decimals. */
static double
find_threshold (ActivationSearch *search, int edit_index, double passing, double failing)
{
  bool is_integer = search->edits[edit_index].param->type != ORR_PARAM_DOUBLE;

  for (int i = 0; i < N_BISECTION_STEPS; i++)
    {
      double middle = is_integer ? floor ((passing + failing) / 2) : (passing + failing) / 2;
      *(is_solution_with (search, edit_index, middle) ? &passing : &failing) = middle;
    }
  return round (failing * 1e4) / 1e4;
}

/* Returns a clause that gives the range in which the numeric edit at EDIT_INDEX gives a solution. */
static char *
describe_number (ActivationSearch *search, int edit_index)
{
  const OrrParam *param = search->edits[edit_index].param;
  bool passes_min = is_solution_with (search, edit_index, param->min),
       passes_max = is_solution_with (search, edit_index, param->max);

  if (passes_min && passes_max)
    return g_strdup_printf (_ ("change “%s”"), param->name);
  if (passes_max)
    return g_strdup_printf (_ ("set “%s” above %g"), param->name,
                            find_threshold (search, edit_index, param->max, param->min));
  if (passes_min)
    return g_strdup_printf (_ ("set “%s” below %g"), param->name,
                            find_threshold (search, edit_index, param->min, param->max));
  return g_strdup_printf (_ ("omit “%s”"), param->name);
}

/* Returns a new translated clause, such as "turn “outline” on", for the edit at EDIT_INDEX. */
static char *
describe_edit (ActivationSearch *search, int edit_index)
{
  const OrrParam *param = search->edits[edit_index].param;
  bool is_set = search->edits[edit_index].value != 0;

  if (has_pointer_field (param))
    return g_strdup_printf (is_set ? _ ("give “%s”") : _ ("omit “%s”"), param->name);
  if (param->type == ORR_PARAM_BOOL)
    return g_strdup_printf (is_set ? _ ("turn “%s” on") : _ ("turn “%s” off"), param->name);
  return (param->type == ORR_PARAM_CHOICE ? describe_choice : describe_number) (search, edit_index);
}

/* Appends CLAUSE to TEXT, after CONJUNCTION unless TEXT is empty, and frees CLAUSE. */
static void
append_clause (GString *text, const char *conjunction, char *clause)
{
  g_string_append_printf (text, "%s%s", text->len ? conjunction : "", clause);
  g_free (clause);
}

/* Appends a clause for each parameter whose edit activates the target by itself. */
static void
describe_single_edits (ActivationSearch *search, GString *text)
{
  const OrrParam *described = nullptr;

  search->n_edits = 1;
  for (guint i = 0; i < search->candidates->len; i++)
    {
      search->edits[0] = g_array_index (search->candidates, ArgumentEdit, i);
      if (search->edits[0].param == described || !is_solution (search))
        continue;
      described = search->edits[0].param;
      /* TRANSLATORS: joins alternative clauses. */
      append_clause (text, _ ("; or "), describe_edit (search, 0));
    }
}

/* Appends the clauses of the first shortest combination of edits that activates the target. */
static void
describe_combined_edits (ActivationSearch *search, GString *text)
{
  find_prerequisites (search);
  for (search->n_edits = 2; search->n_edits <= MAX_EDITS && text->len == 0; search->n_edits++)
    if (find_edits (search, 0))
      for (int i = 0; i < search->n_edits; i++)
        /* TRANSLATORS: joins clauses that are all required. */
        append_clause (text, _ ("; and "), describe_edit (search, i));
}

char *
orr_param_describe_activation (const OrrParam *param, const OrrArgs *args, OrrParamFilter filter)
{
  g_autofree OrrArgs *scratch = g_malloc (args->effect->args_size);
  g_autoptr (OrrArgs) placeholders = orr_args_new (args->effect);
  g_autoptr (GArray) candidates = g_array_new (false, false, sizeof (ArgumentEdit));
  g_autoptr (GArray) prerequisites = g_array_new (false, false, sizeof (ArgumentEdit));
  ActivationSearch search = { param, args, scratch, placeholders, candidates, prerequisites };
  GString *text = g_string_new (nullptr);

  ORR_EACH_PARAM (other, args->effect)
    if (other != param && (!filter || filter (other)))
      add_candidates (&search, other);
  describe_single_edits (&search, text);
  if (text->len == 0)
    describe_combined_edits (&search, text);
  return g_string_free (text, text->len == 0);
}
