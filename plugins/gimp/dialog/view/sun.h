/* The draggable sun marker, for an effect that has “sun-azimuth” and “sun-elevation”. It uses an azimuthal
 * equidistant projection: the sun is at the canvas's center when it is behind the viewer, on a circle when it
 * shines from the side, and at twice that radius when it is behind the subject. */
#pragma once

#include "dialog/view/view.h"

/* Whether the effect has both parameters, active and with known values. The other functions require this. */
bool orr_sun_is_movable (const OrrView *view);
/* Sets the azimuth and the elevation from the canvas position X, Y, in logical pixels. */
void orr_sun_move_to (OrrView *view, double x, double y);
/* Adds RIGHT_DEGREES to the azimuth, which wraps around, and UP_DEGREES to the elevation, which is
 * clamped. */
void orr_sun_rotate (OrrView *view, double right_degrees, double up_degrees);
/* Draws the marker, and the side-lighting circle during a drag. Leaves CR translated. */
void orr_sun_draw (const OrrView *view, cairo_t *cr);
