"""Runs each example script with the command in its header comment."""

import contextlib
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests import render_harness as harness
from tests.gimp.session import run_script_fu
from tests.gimp.sheet_helpers import read_sheet_frames, make_random_frames, zero_transparent_pixels


@pytest.fixture(scope="module")
def output_directory(tmp_path_factory):
    """The working directory in which one GIMP process has run all the example scripts."""
    directory, image = tmp_path_factory.mktemp("examples"), Image.fromarray(make_random_frames(1)[0, ..., :3])
    (directory / "pictures").mkdir()
    image.save(directory / "pictures/a b.png")
    image.quantize(16).save(directory / "pictures/indexed.PNG")
    image.save(directory / "pictures/photo.jpg")
    (directory / "pictures/notes.txt").write_text("not an image")
    scripts = [
        Path(shutil.copy(script, directory))
        for script in (harness.SOURCE_ROOT / "data/examples").glob("*.scm")
    ]
    with contextlib.chdir(directory):
        process = run_script_fu(" ".join(re.search("-b '(.*)'", script.read_text())[1] for script in scripts))
    assert process.returncode == 0, process.stderr
    return directory


def test_planet_example_exports_a_sheet(output_directory):
    cells, durations = read_sheet_frames(output_directory / "planet.json")
    assert np.array_equal(
        zero_transparent_pixels(cells),
        zero_transparent_pixels(harness.render("planet", seed=7, tilt=15, size=128, frames=64)),
    )
    assert durations == [40] * 64


def test_seed_example_exports_50_distinct_stills(output_directory):
    assert len({path.read_bytes() for path in (output_directory / "stills").iterdir()}) == 50
    last = harness.render("planet", seed=50, type="desert", size=128, frames=1)[0]
    assert np.array_equal(
        zero_transparent_pixels(harness.load_image(output_directory / "stills/desert-50.png")),
        zero_transparent_pixels(last),
    )


def test_batch_example_filters_every_image_in_a_directory(output_directory):
    assert sorted(path.name for path in (output_directory / "faded").iterdir()) == [
        "a b.png",
        "indexed.PNG",
        "photo.jpg",
    ]
    for name in ("a b.png", "indexed.PNG"):
        expected = harness.render(
            "sepia", harness.load_image(output_directory / "pictures" / name), amount=0.8
        )[0]
        assert np.array_equal(harness.load_image(output_directory / "faded" / name), expected)
