/* Assigns keyboard mnemonics at run time, in any language, because parameter labels have no underscores. */
#pragma once

#include <glib.h>

/* The mnemonics in use, as bit sets in which bit 0 is A and bit 25 is Z. */
typedef struct
{
  guint32 reserved; /* used by the dialog's fixed widgets, and never assigned */
  guint32 assigned; /* assigned; reused only if no letter is free, and GTK then cycles the focus */
} OrrMnemonics;

/* Reserves the letter after the underscore in MARKED_LABEL. */
void orr_mnemonics_reserve (OrrMnemonics *mnemonics, const char *marked_label);
/* Assigns a letter, and returns LABEL with an underscore before it. If LABEL has no usable ASCII letter,
 * appends one of ENGLISH_LABEL as “(_X)”, the convention in non-Latin scripts. */
[[nodiscard]] char *orr_mnemonics_assign (OrrMnemonics *mnemonics, const char *label,
                                          const char *english_label);
