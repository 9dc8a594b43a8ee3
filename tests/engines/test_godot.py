"""Loads exported sheets and kits in Godot 4. $GODOT is the path of its executable."""

import json
import os
import re
import shutil
import subprocess

import pytest

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gimp.sheet_helpers import read_directory

SCRIPT_DIRECTORY = harness.SOURCE_ROOT / "tests/engines/godot"
TIMEOUT_SECONDS = 180
pytestmark = pytest.mark.skipif("GODOT" not in os.environ, reason="GODOT does not name a Godot 4 executable")


@pytest.fixture
def project_directory(tmp_path):
    for name in ("project.godot", "save.gd", "play.gd"):
        shutil.copy(SCRIPT_DIRECTORY / name, tmp_path)
    return tmp_path


def run_godot(project_directory, *options):
    command = [os.environ["GODOT"], "--headless", "--path", project_directory, *options]
    return subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT_SECONDS, check=True).stdout


def export_sheet(file, **arguments):
    g.run_effect("planet", size=16, frames=4, fps=60, columns=4, file=file, metadata="godot", **arguments)


def export_sheet_and_kit(directory, seed):
    export_sheet(directory / "sheet.png", seed=seed)
    g.run_effect("planet-kit", size=32, seed=seed, file=directory / "kit.html")


def read_uids(directory):
    """Returns each file's own UID, which is the first one in it."""
    files = {name: data for name, data in read_directory(directory).items() if not name.endswith(".png")}
    return {name: match[0] for name, data in files.items() if (match := re.search(rb"uid://\w+", data))}


@pytest.mark.parametrize(
    ("playback", "expected"),
    [("loop", [0, 1, 2, 3, 0, 1, 2, 3]), ("once", [0, 1, 2, 3]), ("ping-pong", [0, 1, 2, 3, 2, 1, 0, 1])],
)
def test_godot_plays_each_mode(gimp, project_directory, playback, expected):
    gimp(export_sheet, project_directory / "sheet.png", playback=playback)
    run_godot(project_directory, "--import")
    output = run_godot(project_directory, "--fixed-fps", "60", "--script", "play.gd")
    result = json.loads(re.search("^result (.*)", output, re.MULTILINE)[1])
    assert [x // 16 for x in result["positions"][:8]] == expected
    assert result["speed"] == 60


def test_uids_survive_an_export_over_files_that_godot_saved(gimp, project_directory):
    art_directory = project_directory / "art"
    art_directory.mkdir()
    gimp(export_sheet_and_kit, art_directory, 1)
    run_godot(project_directory, "--import")
    run_godot(project_directory, "--editor", "--script", "save.gd")
    uids, before = read_uids(art_directory), read_directory(art_directory)
    assert {"kit.tscn", "sheet.tres", "kit-surface.png.import", "kit.gdshader.uid"} <= uids.keys()
    assert b"res://art/" in before["kit.tscn"] and b"res://art/" in before["sheet.tres"]

    gimp(export_sheet_and_kit, art_directory, 2)
    run_godot(project_directory, "--import")
    assert read_uids(art_directory) == uids
    assert read_directory(art_directory)["kit.tscn"] != before["kit.tscn"]
