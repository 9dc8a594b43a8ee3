/* The table of sprite sheet metadata formats. It generates the choices of the "metadata" parameter
 * (sheet-params.c) and the table of writers (io/metadata/metadata.c). */
#pragma once

/* Calls ROW (NAME, LABEL) for each format. NAME is the public name of the choice, and io/metadata/NAME.c
 * defines its writer, orr_NAME_metadata_class. Append new rows, since choice indices are public too. */
/* clang-format off */
#define ORR_METADATA_FORMATS(ROW) \
  ROW (aseprite, N_ ("Aseprite JSON (Phaser)")) \
  ROW (pixi, N_ ("PixiJS JSON")) \
  ROW (godot, N_ ("Godot 4 SpriteFrames"))
/* clang-format on */

/* The choice index that writes no metadata. The rows of ORR_METADATA_FORMATS follow it, from 1. */
constexpr int ORR_METADATA_NONE = 0;
