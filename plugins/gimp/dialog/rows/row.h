/* The dialog row that edits one parameter. */
#pragma once

#include "dialog/model/editor.h"
#include "dialog/widgets/mnemonics.h"
#include "dialog/widgets/widgets.h"

typedef struct OrrRow OrrRow;

/* The state of a row, owned by BOX. */
struct OrrRow
{
  OrrEditor *editor;
  const OrrParam *param;
  GtkWidget *box;
  GtkWidget *auto_button; /* lets the effect derive the value (ORR_PARAM_AUTO); or nullptr */
  const char *label;      /* with its mnemonic; valid only while the row is built */

  /* Set by the orr_row_build_*() function. */
  GtkWidget *control;
  GtkWidget *labeled_control;   /* optional: a widget that holds both CONTROL and its label */
  GtkWidget *button;            /* optional, after the control */
  void (*update) (OrrRow *row); /* sets the widgets from the editor */

  /* Private to each type of row. */
  GtkWidget *aux_widget; /* a label or a resource chooser */
  OrrColor auto_color;   /* the last color that auto resolved to */
};

/* The state that the rows of one notebook page share. The size groups align their labels and Auto buttons. */
typedef struct
{
  OrrMnemonics mnemonics;
  GtkSizeGroup *labels;
  GtkSizeGroup *auto_buttons; /* nullptr unless one of the rows has an Auto button */
} OrrRowGroup;

/* Whether PARAM has ORR_PARAM_AUTO and is not a choice or a catalog, which list auto as a value. */
bool orr_row_has_auto_button (const OrrParam *param);
/* Returns a row that edits PARAM and follows the changes of EDITOR. Assigns it a mnemonic from GROUP. */
[[nodiscard]] GtkWidget *orr_row_new (OrrEditor *editor, const OrrParam *param, OrrRowGroup *group);

/* These create the widgets for one type of parameter, for orr_row_new(). */
void orr_row_build_bool (OrrRow *row);
void orr_row_build_slider (OrrRow *row);
void orr_row_build_seed (OrrRow *row);
void orr_row_build_choice (OrrRow *row);
void orr_row_build_catalog (OrrRow *row);
void orr_row_build_text (OrrRow *row);
void orr_row_build_color (OrrRow *row);
void orr_row_build_color_list (OrrRow *row);
void orr_row_build_layer (OrrRow *row);
void orr_row_build_file (OrrRow *row);
void orr_row_build_palette_file (OrrRow *row);
void orr_row_build_ramps (OrrRow *row);
