"""The confirmation dialog before a sheet export replaces or removes files."""

from pathlib import Path

import numpy as np

from tests import render_harness as harness
from tests.gimp.sheet_helpers import export_sheet, make_random_frames, read_directory, zero_transparent_pixels
from tests.gui import desktop as gui


def wait_for_window(desktop, title):
    gui.wait_until(lambda: desktop.run_xdotool("getactivewindow", "getwindowname") == title, title)


def answer_confirmation(desktop, key):
    wait_for_window(desktop, "Replace Files")
    desktop.close_dialog(key)


def write_last_used_values(desktop, file, text):
    settings = Path(desktop.profile.name, "plug-in-settings/GimpProcedureConfigRun-orrery-sheet.last")
    settings.parent.mkdir(exist_ok=True)
    settings.write_text(f'(file "{file.as_uri()}")\n{text}\n')


def test_the_dialog_and_repeat_ask_before_replacing(desktop, tmp_path):
    pixels, png, metadata = make_random_frames(1)[0], tmp_path / "a.png", tmp_path / "a.json"
    write_last_used_values(desktop, png, '(metadata "pixi")')
    png.write_text("earlier")
    desktop.run_in_gimp(gui.display_pixels, pixels)

    desktop.open_dialog("sheet")
    desktop.press_keys("alt+o")
    wait_for_window(desktop, "Replace Files")
    desktop.press_keys("Return")
    wait_for_window(desktop, "Sprite Sheet")
    assert (png.read_text(), metadata.exists(), len(desktop.list_image_ids())) == ("earlier", False, 1)

    desktop.press_keys("alt+o")
    answer_confirmation(desktop, "alt+r")
    assert np.array_equal(zero_transparent_pixels(harness.load_image(png)), zero_transparent_pixels(pixels))

    for key, is_replaced in [("Escape", False), ("alt+r", True)]:
        png.write_text("earlier")
        desktop.press_in_main_window("ctrl+f")
        answer_confirmation(desktop, key)
        assert (png.read_bytes() != b"earlier") == is_replaced


def test_the_dialog_rejects_a_foreign_file_without_asking(desktop, tmp_path):
    write_last_used_values(desktop, tmp_path / "a.png", '(metadata "pixi")')
    (tmp_path / "a.json").write_text("unrelated")
    desktop.run_in_gimp(gui.display_pixels, make_random_frames(1)[0])

    first_window = desktop.open_dialog("sheet")
    desktop.press_keys("alt+o")
    second_window = desktop.wait_for_dialog(other_than=first_window)
    assert desktop.run_xdotool("getwindowname", second_window) == "Sprite Sheet"
    assert read_directory(tmp_path) == {"a.json": b"unrelated"}


def test_the_dialog_asks_before_removing_stale_files(desktop, tmp_path):
    desktop.run_in_gimp(export_sheet, tmp_path / "a.png")
    (tmp_path / "a.png").unlink()
    write_last_used_values(desktop, tmp_path / "a.png", "")
    desktop.run_in_gimp(gui.display_pixels, make_random_frames(1)[0])

    desktop.open_dialog("sheet")
    desktop.press_keys("alt+o")
    wait_for_window(desktop, "Replace Files")
    assert (tmp_path / "a-2.png").exists()
    answer_confirmation(desktop, "alt+r")
    assert list(read_directory(tmp_path)) == ["a.png"]
