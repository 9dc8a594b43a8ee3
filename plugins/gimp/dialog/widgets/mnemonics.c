#include "dialog/widgets/mnemonics.h"

#include <string.h>

/* The bit of LETTER in an OrrMnemonics set, ignoring case; 0 unless it is an ASCII letter. */
static guint32
get_letter_mask (char letter)
{
  return g_ascii_isalpha (letter) ? 1u << (g_ascii_tolower (letter) - 'a') : 0;
}

void
orr_mnemonics_reserve (OrrMnemonics *mnemonics, const char *marked_label)
{
  const char *mark = strchr (marked_label, '_');

  mnemonics->reserved |= mark ? get_letter_mask (mark[1]) : 0;
}

/* A pointer to an ASCII letter of TEXT that is not in the bit set EXCLUDED, or nullptr. Prefers the start of
 * a word, which is easiest to guess. */
static const char *
find_letter (const char *text, guint32 excluded)
{
  const char *found = nullptr;

  for (const char *cursor = text; *cursor; cursor++)
    if (get_letter_mask (*cursor) & ~excluded)
      {
        if (cursor == text || cursor[-1] == ' ')
          return cursor;
        found = found ? found : cursor;
      }
  return found;
}

/* Marks a letter of TEXT as assigned, and returns a pointer to it; nullptr if TEXT has no unreserved letter.
 * Reuses an assigned letter only if none is free. */
static const char *
assign_letter (OrrMnemonics *mnemonics, const char *text)
{
  const char *letter = find_letter (text, mnemonics->reserved | mnemonics->assigned);

  letter = letter ? letter : find_letter (text, mnemonics->reserved);
  mnemonics->assigned |= letter ? get_letter_mask (*letter) : 0;
  return letter;
}

char *
orr_mnemonics_assign (OrrMnemonics *mnemonics, const char *label, const char *english_label)
{
  const char *letter = assign_letter (mnemonics, label);

  if (letter)
    return g_strdup_printf ("%.*s_%s", (int) (letter - label), label, letter);
  letter = assign_letter (mnemonics, english_label);
  return letter ? g_strdup_printf ("%s(_%c)", label, g_ascii_toupper (*letter)) : g_strdup (label);
}
