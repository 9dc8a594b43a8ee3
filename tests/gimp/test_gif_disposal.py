"""Each cell of a sheet made from a GIF equals the frame that Pillow decodes."""

import itertools
import subprocess

import numpy as np
import pytest
from PIL import Image

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gimp.animation_files import decode_animation, encode_gif, export_animation, load_image
from tests.gimp.session import CONSOLE_COMMAND
from tests.gimp.sheet_helpers import create_animation, make_random_frames, zero_transparent_pixels

SIZE = (300, 150)  # more than one tile in each direction
BOUNDS = [(0, 0, 300, 150), (0, 0, 270, 140), (100, 20, 150, 100), (5, 60, 120, 80), (200, 0, 100, 70)]


def write_gif(path, disposals, bounds=BOUNDS, **options):
    """Overlapping frames of noise, with transparent pixels."""
    rng = np.random.default_rng(1)
    frames = [
        (x, y, rng.integers(0, 4, (height, width), np.uint8), disposal)
        for (x, y, width, height), disposal in zip(bounds, disposals, strict=True)
    ]
    path.write_bytes(encode_gif(SIZE, frames, **options))
    return path


def decode_frames(path):
    return zero_transparent_pixels(decode_animation(path)[0])


def pack_cells(image, **arguments):
    """Inside GIMP: packs image into a sheet, and returns its cells."""
    sheet = g.call_procedure("orrery-sheet", image=image, columns=1, **arguments)
    return zero_transparent_pixels(
        g.read_pixels(sheet.get_layers()[0]).reshape(-1, image.get_height(), image.get_width(), 4)
    )


# Pillow, unlike browsers, takes method 0 to repeat the previous method, so 0 never follows 2 or 3 here.
@pytest.mark.parametrize(
    "disposals",
    [
        *((method,) * 5 for method in range(4)),
        *((0, *pair, 1, 1) for pair in itertools.product((1, 2, 3), repeat=2)),
        (1, 0, 2, 3, 2),
        (3, 1, 3, 2, 1),
    ],
    ids=str,
)
def test_cells_equal_the_decoded_frames(gimp, tmp_path, disposals):
    path = write_gif(tmp_path / "input.gif", disposals)
    assert np.array_equal(gimp(lambda: pack_cells(load_image(path))), decode_frames(path))


def test_a_gif_saved_by_pillow_gives_whole_frames(gimp, tmp_path):
    frames = np.full((3, 32, 32, 4), (0, 0, 255, 255), np.uint8)
    for index, frame in enumerate(frames):
        frame[12:18, 2 + 8 * index : 8 + 8 * index, :3] = 255, 0, 0
    first, *others = (Image.fromarray(frame[..., :3]) for frame in frames)
    first.save(tmp_path / "input.gif", save_all=True, append_images=others)
    assert np.array_equal(gimp(lambda: pack_cells(load_image(tmp_path / "input.gif"))), frames)


@pytest.mark.parametrize(("is_looping", "is_renamed"), [(False, False), (True, True)])
def test_a_gif_is_recognized_in_an_xcf(gimp, tmp_path, is_looping, is_renamed):
    path = write_gif(tmp_path / "input.gif", (0, 0, 2, 1, 1), is_looping=is_looping)

    def run_in_gimp():
        image = load_image(path)
        image.convert_rgb()
        if is_renamed:
            g.list_layers(image)[0].set_name("Frame 1 (70ms)")
        return pack_cells(g.save_and_reload(image, tmp_path / "edited.xcf"))

    assert np.array_equal(gimp(run_in_gimp), decode_frames(path))


def test_a_gif_opened_by_the_user_is_recognized_after_renaming(tmp_path):
    """Unlike gimp-file-load, opening a file from the command line or the menu records it as imported."""
    path = write_gif(tmp_path / "input.gif", (0, 0, 2, 1, 1))
    script = f"""(let ((image (vector-ref (car (gimp-get-images)) 0)))
                   (gimp-item-set-name (vector-ref (car (gimp-image-get-layers image)) 4) "Frame 1")
                   (orrery-sheet #:image image #:columns 1 #:file "{tmp_path}/sheet.png"))"""
    command = [*CONSOLE_COMMAND, path, "--batch-interpreter=plug-in-script-fu-eval", "--batch", script]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    cells = harness.load_image(tmp_path / "sheet.png").reshape(5, *SIZE[::-1], 4)
    assert np.array_equal(zero_transparent_pixels(cells), decode_frames(path))


def test_a_skipped_frame_still_contributes_to_later_ones(gimp, tmp_path):
    path = write_gif(tmp_path / "input.gif", (1, 1, 2, 1, 1))

    def run_in_gimp():
        image = load_image(path)
        for layer in g.list_layers(image)[1:3]:
            layer.set_visible(False)
        return pack_cells(image, skip_hidden=True)

    assert np.array_equal(gimp(run_in_gimp), decode_frames(path)[[0, 3, 4]])


def test_webp_frames_are_not_accumulated(gimp, tmp_path):
    """GIMP's WebP loader writes no disposal tags either, but its layers are whole frames."""
    path = tmp_path / "input.webp"

    def run_in_gimp():
        export_animation(create_animation(make_random_frames(3)), path)
        return pack_cells(load_image(path))

    assert np.array_equal(gimp(run_in_gimp), decode_frames(path))
