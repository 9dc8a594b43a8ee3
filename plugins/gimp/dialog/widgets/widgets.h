/* Widget constructors, spacing constants and other GTK helpers that the dialog's parts share. */
#pragma once

#include <libgimp/gimpui.h>

#include "core/buffer.h"

constexpr int ORR_SPACING = 6; /* between widgets, in logical pixels */
constexpr int ORR_BORDER = 12; /* around a window's content */
/* The gray level of the preview's background, from 0 to 1. It is dark in every theme, because most results
 * are meant to be seen against space. */
constexpr double ORR_CANVAS_GRAY = 0.07;

#define ORR_NEW_SEED_LABEL N_ ("_New Seed")

/* Connects CALLBACK with DATA as its first argument and OBJECT as its last. The cast hides type errors:
 * CALLBACK must use gboolean wherever the signal does, never bool. */
#define orr_connect_swapped(object, signal, callback, data)                                                  \
  g_signal_connect_swapped (object, signal, G_CALLBACK (callback), data)

/* Adds the dialog's CSS rules to the theme. */
void orr_widgets_load_style (void);
/* Adds or removes the CSS class NAME. */
void orr_widget_set_class (GtkWidget *widget, const char *name, bool is_enabled);
/* Sets the tooltip and the accessible description. */
void orr_widget_set_tooltip (GtkWidget *widget, const char *help);
/* Frees DATA with g_free() when WIDGET is finalized, and returns DATA. A widget can own only one. */
gpointer orr_widget_take_data (GtkWidget *widget, gpointer data);

/* A button of TYPE, GtkButton or a subclass, with the icon named ICON and the tooltip HELP. */
[[nodiscard]] GtkWidget *orr_icon_button_new (GType type, const char *icon, const char *help);
/* A GtkComboBoxText that ellipsizes long text instead of widening the dialog. */
[[nodiscard]] GtkWidget *orr_combo_new (void);
/* A button with an icon and an ellipsized label, which is stored in LABEL. */
[[nodiscard]] GtkWidget *orr_chooser_button_new (const char *icon, GtkWidget **label);
[[nodiscard]] GtkWidget *orr_left_label_new (const char *text);
/* A label whose mnemonic activates CONTROL. It is added to SIZE_GROUP. */
[[nodiscard]] GtkWidget *orr_mnemonic_label_new (const char *text, GtkWidget *control,
                                                 GtkSizeGroup *size_group);
/* Packs CHILD at the start of BOX, after the earlier children. If EXPANDS, it fills the remaining space. */
void orr_box_add (GtkWidget *box, GtkWidget *child, bool expands);
/* Shows MESSAGE in a modal dialog over the window of WIDGET. */
void orr_show_error (GtkWidget *widget, const char *message);

/* A surface that shares the memory of BUFFER, which is in CAIRO_FORMAT_ARGB32 and must outlive it. */
[[nodiscard]] cairo_surface_t *orr_surface_new_for_buffer (const OrrBuffer *buffer);
