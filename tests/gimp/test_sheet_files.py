"""A sheet's files are written atomically, and its PNG stream is valid."""

import os
import signal
import threading
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gimp.session import Session
from tests.gimp.sheet_helpers import (
    create_animation,
    read_sheet_frames,
    export_sheet,
    make_random_frames,
    read_directory,
)
from tests.locales import build_locale_environment


def export_two_pages(file, size=9, **arguments):
    """Inside GIMP: exports two pages and their metadata."""
    export_sheet(file, size=size, **{"metadata": "pixi", "overwrite": True} | arguments)


@pytest.fixture
def directory(tmp_path):
    """A directory that already contains a.png and a.json."""
    path = tmp_path / "sheets"
    path.mkdir()
    for name in ("a.png", "a.json"):
        (path / name).write_text("earlier")
    return path


def test_replacing_keeps_links_and_permissions(gimp, directory, tmp_path):
    (directory / "a.png").chmod(0o640)
    (directory / "a.json").rename(tmp_path / "elsewhere.json")
    (directory / "a.json").symlink_to("../elsewhere.json")
    gimp(export_two_pages, directory / "a.png")
    assert sorted(read_directory(directory)) == ["a-2.json", "a-2.png", "a.json", "a.png", "a.png.orrery"]
    assert (directory / "a.json").is_symlink() and (directory / "a.png").stat().st_mode & 0o777 == 0o640
    assert len(read_sheet_frames(directory / "a.json")[0]) == 2


@pytest.mark.parametrize(
    ("name", "create_obstacle", "expected_message"),
    [
        ("a.png", lambda directory: (directory / "a-2.json").mkdir(), "a-2.json.*directory"),
        ("a.png", lambda directory: (directory / "a.json").chmod(0o444), "a.json.*denied"),
        ("a.png", lambda directory: (directory / "a-2.json").symlink_to("gone/a.json"), "a-2.json.*No such"),
        ("a.png", lambda directory: (directory / "a-2.png").symlink_to("a.png"), "symbolic link.*a.png"),
        ("missing/a.png", None, "No such"),
        ("a.json", None, "End its name"),
    ],
)
def test_rejected_export_changes_no_file(gimp, directory, name, create_obstacle, expected_message):
    if create_obstacle:
        create_obstacle(directory)
    before = read_directory(directory)
    with pytest.raises(harness.EffectError, match=expected_message):
        gimp(export_two_pages, directory / name)
    assert read_directory(directory) == before


def test_a_full_disk_changes_no_file(directory):
    before = read_directory(directory)
    limited_session = Session(prefix=["sh", "-c", 'trap "" XFSZ; exec prlimit --fsize=3000000 "$@"', "-"])
    with limited_session as gimp, pytest.raises(harness.EffectError, match="a-2.png.*too large"):
        gimp(export_two_pages, directory / "a.png", 800)
    assert read_directory(directory) == before


def find_writing_children(directory, parent_pid):
    """Yields the IDs of the children of parent_pid that have a non-empty file open in directory."""
    for child in Path(f"/proc/{parent_pid}/task/{parent_pid}/children").read_text().split():
        try:
            files = Path(f"/proc/{child}/fd").iterdir()
            if any(file.readlink().parent == directory and file.stat().st_size for file in files):
                yield int(child)
        except FileNotFoundError:
            continue


def test_a_killed_write_changes_no_file(directory):
    def kill_when_writing(parent_pid):
        deadline = time.monotonic() + 60
        while (
            not (writer_pids := list(find_writing_children(directory, parent_pid)))
            and time.monotonic() < deadline
        ):
            time.sleep(0.005)
        os.kill(writer_pids[0], signal.SIGKILL)

    before = read_directory(directory)
    with Session() as gimp:
        kill_thread = threading.Thread(target=kill_when_writing, args=[gimp(lambda: os.getppid())])
        kill_thread.start()
        with pytest.raises(harness.EffectError):
            gimp(
                lambda: g.call_procedure(
                    "orrery-sheet",
                    image=create_animation(make_random_frames(2, 1500, 1500)),
                    file=directory / "a.png",
                    metadata="pixi",
                    compression="small",
                    overwrite=True,
                )
            )
        kill_thread.join()
    assert read_directory(directory) == before


def test_a_german_locale_keeps_the_decimal_point(tmp_path):
    with Session(build_locale_environment("en", tmp_path)) as gimp:
        gimp(export_two_pages, tmp_path / "a.png", metadata="godot", fps=12.5)
    assert '"speed": 12.5' in (tmp_path / "a.tres").read_text()
    assert read_sheet_frames(tmp_path / "a.tres")[1] == [80, 80]


@pytest.mark.parametrize("compression", ["fast", "small"])
@pytest.mark.parametrize("content", ["noisy", "smooth", "flat"])
def test_png_of_many_strips_is_lossless(gimp, tmp_path, content, compression):
    """Decodes with Pillow, and with GIMP, which also verifies the zlib checksum."""
    y, x = np.mgrid[:701, :403]
    pixels = {
        "noisy": (make_random_frames(1, 403, 701)[0] // 4 + (x + y)[..., None]).astype(np.uint8),
        "smooth": np.dstack([x, y, x * y // 900, x + y]).astype(np.uint8),
        "flat": np.tile(make_random_frames(1, 31, 701)[0], (1, 13, 1)),
    }[content]
    gimp(
        lambda: (
            g.call_procedure(
                "orrery-sheet",
                image=create_animation([pixels]),
                file=tmp_path / "a.png",
                bleed=0,
                compression=compression,
            )
            and None
        )
    )
    with Image.open(tmp_path / "a.png") as written:
        written.verify()
    assert np.array_equal(harness.load_image(tmp_path / "a.png"), pixels)
    assert np.array_equal(
        gimp(lambda: g.read_frames(g.call_procedure("file-png-load", file=tmp_path / "a.png"))[0]), pixels
    )
