"""End-to-end checks of an installed Orrery. Only `dev check-install` runs the one that opens a window."""

import contextlib
import json
import os
import sys
from pathlib import Path
from unittest import mock

import numpy as np
from PIL import Image

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gimp.session import Session, run_script_fu
from tests.gui.desktop import Desktop, wait_until
from tests.locales import build_locale_environment

GERMAN_STARFIELD = "Sternenfeld"
SCRIPT = """
(let* ((image (car (gimp-file-load RUN-NONINTERACTIVE "red.png")))
       (layer (vector-ref (car (gimp-image-get-layers image)) 0)))
  (orrery-planet #:preset "blue-marble" #:size 64 #:frames 9 #:file "planet.png" #:metadata "aseprite")
  (orrery-sepia #:image image #:drawables (vector layer) #:editable TRUE)
  (gimp-file-save RUN-NONINTERACTIVE image "live.xcf"))
"""


@contextlib.contextmanager
def use_home_directory(home):
    """Switches to home and a German locale, and unsets the variables that point GIMP to the build
    directory."""
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "GIMP", "GEGL"))
    }
    variables = inherited | build_locale_environment("de", home) | {"HOME": str(home)}
    with mock.patch.dict(os.environ, variables, clear=True), contextlib.chdir(home):
        yield


def check_sheet(home):
    """Checks that SCRIPT exported nine distinct frames, each opaque at its center and transparent at a
    corner."""
    frames = json.loads((home / "planet.json").read_text())["frames"]
    cells = (
        harness.load_image(home / "planet.png").reshape(3, 64, 3, 64, 4).swapaxes(1, 2).reshape(9, 64, 64, 4)
    )
    assert len(frames) == len({cell.tobytes() for cell in cells}) == 9
    assert (cells[:, 32, 32, 3] == 255).all() and (cells[:, 0, 0, 3] == 0).all()


def inspect_saved_filter():
    """Inside GIMP: returns the operation name in live.xcf, two translated labels and the filtered color."""
    image = g.call_procedure("gimp-file-load", file="live.xcf")
    (live_filter,) = image.get_layers()[0].get_filters()
    operation = live_filter.get_operation_name()
    title = g.Gegl.Operation.get_key("orrery:day-night", "title")
    label = g.Gimp.get_pdb().lookup_procedure("orrery-starfield").get_menu_label()
    image.flatten()
    return operation, title, label, g.read_frames(image)[0][0, 0, :3]


def check_batch_mode(home):
    """Runs SCRIPT in the installed plug-in, and checks its sheet, its editable filter and the
    translations."""
    Image.new("RGB", (8, 8), (200, 0, 0)).save(home / "red.png")
    process = run_script_fu(SCRIPT)
    assert process.returncode == 0 and "orrery" not in process.stderr.lower(), process.stderr
    check_sheet(home)
    with Session() as gimp:
        operation, title, label, color = gimp(inspect_saved_filter)
    assert (operation, title, label) == ("orrery:sepia", "Tag und Nacht", GERMAN_STARFIELD + "...")
    assert np.allclose(color, 0.299 * 200 * np.array([1.2, 1.0, 0.8]), atol=1)


def check_menu(home):
    """Checks that GIMP's action search finds the German menu entry, and that its dialog has the German
    title."""
    (profile,) = home.glob(".config/GIMP/3.*")
    gimprc = (harness.SOURCE_ROOT / "build-aux/gimprc").read_text()
    with (
        mock.patch.dict(os.environ, {"GIMP3_DIRECTORY": str(profile)}),
        mock.patch.object(harness, "get_registry", dict),
        Desktop(gimprc=gimprc) as desktop,
    ):
        desktop.press_in_main_window("slash")
        wait_until(
            lambda: desktop.get_active_window() not in ("", desktop.main_window), "the action search dialog"
        )
        desktop.type_text(GERMAN_STARFIELD)
        desktop.run_xdotool("sleep", 2, "key", "Down", "Return")
        assert desktop.run_xdotool("getwindowname", desktop.wait_for_dialog()) == GERMAN_STARFIELD


def main():
    directory = Path(sys.argv[1])
    with use_home_directory(directory):
        check_batch_mode(directory)
        check_menu(directory)
    print(f"{directory.name}: the sheet, the editable filter and the German menu work")
