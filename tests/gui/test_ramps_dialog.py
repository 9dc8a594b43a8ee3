"""The planet dialog's color ramps, operated by pointer and keyboard."""

import re

import numpy as np

from tests import argument_cases
from tests import render_harness as harness
from tests.gui import desktop as gui

ARGUMENTS = {"style": "pixel", "size": 48, "frames": 1, "seed": 11, "background": "#203040"}
ZOOM = 10
SHARED_PAGES = (None, "Style", "Animation", "Output", "Sheet")
NEW_COLOR = (255, 0, 254)
# From the top left corner of the tone editor's grid of colors.
HEX_ENTRY_OFFSET = (100, -52)
EVERYWHERE_OFFSET = (12, -19)
AUTO_BUTTON_OFFSET = (128, -19)
GRID_CELL_SIZE = 18


def wait_for_preview(desktop, frame):
    return desktop.wait_for_pixels(frame.repeat(ZOOM, 0).repeat(ZOOM, 1))


def open_page(desktop, name):
    params = harness.get_registry()["planet"]["params"]
    pages = list(dict.fromkeys(param["page"] for param in params if param["page"] not in SHARED_PAGES))
    desktop.press_keys("alt+1", *["ctrl+Next"] * pages.index(name))


def click_at(desktop, origin, offset):
    """Moves the pointer away afterwards, since a tooltip could cover the next control."""
    desktop.run_xdotool(
        "mousemove", origin[0] + offset[0], origin[1] + offset[1], "click", 1, "mousemove", 0, 0
    )


def replace_color(frame, old_color):
    return np.where((frame[..., :3] == old_color).all(-1, keepdims=True), np.uint8([*NEW_COLOR, 255]), frame)


def test_tone_and_entry_edits_recolor_exactly_their_pixels(desktop, tmp_path):
    colors = argument_cases.COLOR_LIST.split()
    palette = np.uint8([list(bytes.fromhex(color[1:])) for color in colors])
    (path := tmp_path / "colors.hex").write_text("\n".join(colors))
    arguments = ARGUMENTS | {"palette_source": "palette", "palette": argument_cases.COLOR_LIST}
    (fitted,) = harness.render("planet", **arguments)
    name, tones = re.match(r"(\S+): ([^;]*)", harness.describe_ramps("planet", **arguments)).groups()
    tone_index, entry = next((index, int(tone)) for index, tone in enumerate(tones.split()) if tone != "-")

    desktop.run_in_gimp(gui.display_planet, ARGUMENTS | {"palette_file": str(path)})
    path.unlink()
    desktop.open_dialog("planet")
    preview_right = wait_for_preview(desktop, fitted)[0] + ZOOM * ARGUMENTS["size"]

    # The first tone is selected. The grid is found by two swatches that have no selection frame.
    open_page(desktop, "Color ramps")
    first = 0 if entry >= 2 else 2
    x, y = desktop.wait_for_pixels(
        palette[None, first : first + 2].repeat(GRID_CELL_SIZE, 0).repeat(GRID_CELL_SIZE, 1),
        min_x=preview_right,
    )
    grid = (x - first * GRID_CELL_SIZE, y)

    def render_with_tone(tone):
        edited = " ".join(tone if index == tone_index else "auto" for index in range(len(tones.split())))
        return harness.render("planet", ramps=f"{name}: {edited}", **arguments)[0]

    def type_new_color():
        click_at(desktop, grid, HEX_ENTRY_OFFSET)
        desktop.press_keys("ctrl+a")
        desktop.type_text(bytes(NEW_COLOR).hex())

    type_new_color()
    wait_for_preview(desktop, render_with_tone("#" + bytes(NEW_COLOR).hex()))
    other_entry = (entry + 1) % len(colors)
    click_at(desktop, grid, (other_entry * GRID_CELL_SIZE + GRID_CELL_SIZE // 2, GRID_CELL_SIZE // 2))
    wait_for_preview(desktop, render_with_tone(str(other_entry)))
    click_at(desktop, grid, AUTO_BUTTON_OFFSET)
    wait_for_preview(desktop, fitted)
    desktop.wait_until_stable()

    click_at(desktop, grid, EVERYWHERE_OFFSET)
    type_new_color()
    expected = replace_color(fitted, palette[entry])
    wait_for_preview(desktop, expected)
    assert np.array_equal(desktop.read_frames(desktop.accept_dialog())[0], expected)
