"""orrery-sheet on an image with render passes, including after the user edits its layers."""

from pathlib import Path

import numpy as np
import pytest

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gimp import registry_cases
from tests.gimp.animation_files import load_image
from tests.gimp.sheet_helpers import read_sheet_frames, zero_transparent_pixels

PLANET = {"size": 24, "frames": 3, "passes": True}
STORED_DIRECTORY = Path(__file__).with_name("stored")


def pack_sheets(image, **arguments):
    """Inside GIMP: packs image, and returns each sheet's cells by sheet name."""
    pages = g.call_procedure("orrery-sheet", image=image, columns=1, **arguments).get_layers()
    return {
        page.get_name(): zero_transparent_pixels(g.read_pixels(page).reshape(-1, 24, 24, 4)) for page in pages
    }


def get_frame(image, number):
    return next(layer for layer in image.get_layers() if layer.get_name().startswith(f"Frame {number} "))


def load_legacy_image(name="1.0-passes.xcf"):
    """Inside GIMP: an image that version 1.0 saved, and the pixels of its layers by sheet name."""
    image, frames, outputs = load_image(STORED_DIRECTORY / name), [], {}
    for layer in g.list_layers(image):
        if layer.get_name().startswith(("Frame", "color")):
            frames.append(g.read_pixels(layer))
        else:
            members = layer.get_children()[::-1] if layer.is_group() else [layer]
            outputs[layer.get_name()] = np.stack([g.read_pixels(member) for member in members])
    return image, {"color": np.stack(frames)} | outputs


def create_image(version):
    """Inside GIMP: returns an image with passes from version "1.0" or "current", and its pixels by output
    name."""
    if version == "1.0":
        return load_legacy_image()
    return g.run_effect("planet", **PLANET), harness.run_effect("planet", **PLANET).outputs


def assert_sheets_equal(packed, outputs, indices):
    assert list(packed) == list(outputs) == ["color", "unlit", "normal", "glow", "clouds"]
    for name, frames in outputs.items():
        assert np.array_equal(packed[name], zero_transparent_pixels(frames[indices])), name


@pytest.mark.parametrize("frame_count", [1, 3])
def test_each_pass_gets_its_files_after_an_xcf_round_trip(gimp, tmp_path, frame_count):
    planet = PLANET | {"frames": frame_count}

    def run_in_gimp():
        image = g.save_and_reload(g.run_effect("planet", **planet), tmp_path / "p.xcf")
        g.call_procedure("orrery-sheet", image=image, file=tmp_path / "p.png", metadata="aseprite")

    gimp(run_in_gimp)
    for name, frames in harness.run_effect("planet", **planet).outputs.items():
        cells, _ = read_sheet_frames(tmp_path / ("p.json" if name == "color" else f"p-{name}.json"))
        assert np.array_equal(zero_transparent_pixels(cells), zero_transparent_pixels(frames))


@pytest.mark.parametrize("version", ["current", "1.0"])
def test_passes_follow_frames_that_are_moved_copied_or_skipped(gimp, version):
    def run_in_gimp():
        image, outputs = create_image(version)
        image.lower_item_to_bottom(get_frame(image, 3))
        get_frame(image, 3).set_visible(True)
        get_frame(image, 2).set_visible(False)
        image.insert_layer(get_frame(image, 1).copy(), None, 0)
        return pack_sheets(image, skip_hidden=True), outputs

    assert_sheets_equal(*gimp(run_in_gimp), [2, 0, 0])


@pytest.mark.parametrize("version", ["current", "1.0"])
@pytest.mark.parametrize("pattern", ["World 2 frame {number}", "{letter}", "Frame {reversed_number}"])
def test_passes_follow_renamed_frames(gimp, tmp_path, version, pattern):
    def run_in_gimp():
        image, outputs = create_image(version)
        frames = [get_frame(image, number) for number in (1, 2, 3)]
        for index, frame in enumerate(frames):
            frame.set_name(pattern.format(number=index + 1, letter="abc"[index], reversed_number=3 - index))
        image.raise_item_to_top(frames[0])
        return pack_sheets(g.save_and_reload(image, tmp_path / "renamed.xcf")), outputs

    assert_sheets_equal(*gimp(run_in_gimp), [1, 2, 0])


@pytest.mark.parametrize("version", ["current", "1.0"])
def test_passes_follow_renamed_frames_in_a_duplicated_image(gimp, version):
    def run_in_gimp():
        original, outputs = create_image(version)
        image = original.duplicate()
        for number in (1, 2, 3):
            get_frame(image, number).set_name(f"World 2 frame {number} (40ms)")
        return pack_sheets(image), outputs

    assert_sheets_equal(*gimp(run_in_gimp), [0, 1, 2])


def test_renaming_or_showing_passes_changes_no_sheet(gimp):
    def run_in_gimp():
        image, outputs = create_image("current")
        for group in image.get_layers():
            for layer in group.get_children():
                layer.set_name("renamed")
                layer.set_visible(not layer.get_visible())
        return pack_sheets(image), outputs

    assert_sheets_equal(*gimp(run_in_gimp), [0, 1, 2])


def test_edits_apply_to_their_own_output(gimp):
    def run_in_gimp():
        image, outputs = create_image("current")
        image.get_layer_by_name("normal 1").set_visible(True)
        get_frame(image, 1).set_opacity(0)
        g.run_effect("sepia", image.get_layer_by_name("unlit 1"), editable=True)
        g.write_raw_pixels(get_frame(image, 2).get_mask(), np.repeat(np.uint8([0, 255]), 24 * 12))
        image.get_layer_by_name("normal 3").set_visible(True)
        g.create_layer(np.full((2, 2, 4), 255, np.uint8), image, parent=get_frame(image, 3))
        return pack_sheets(image), outputs

    packed, outputs = gimp(run_in_gimp)
    expected = {name: frames.copy() for name, frames in outputs.items()}
    expected["color"][0] = expected["color"][1, :12] = 0
    expected["color"][2, :2, :2] = 255
    expected["unlit"][0] = harness.render("sepia", outputs["unlit"][0])[0]
    for name, frames in expected.items():
        assert registry_cases.compute_difference(packed[name], frames).max() <= 1, name


def test_a_version_1_0_still_keeps_its_passes(gimp):
    def run_in_gimp():
        image, outputs = load_legacy_image("1.0-still-passes.xcf")
        return pack_sheets(image), outputs

    assert_sheets_equal(*gimp(run_in_gimp), [0])


def test_a_copied_version_1_0_pass_has_its_own_name_and_its_groups_filter(gimp):
    def run_in_gimp():
        image, _ = load_legacy_image()
        copy = image.get_layer_by_name("unlit").copy()
        image.insert_layer(copy, None, 0)
        copy.set_name("old/print")
        g.run_effect("sepia", copy, editable=True)
        return pack_sheets(image)

    packed = gimp(run_in_gimp)
    expected = [harness.render("sepia", cell)[0] for cell in packed["unlit"]]
    assert registry_cases.compute_difference(packed["old-print"], np.stack(expected)).max() <= 1


def test_a_pass_in_another_image_is_a_frame(gimp):
    def run_in_gimp():
        normal = g.run_effect("planet", **PLANET | {"frames": 1}).get_layer_by_name("normal")
        image = g.create_image(24, 24)
        for _ in range(2):
            image.insert_layer(g.Gimp.Layer.new_from_drawable(normal, image), None, 0)
        return {name: len(cells) for name, cells in pack_sheets(image).items()}

    assert gimp(run_in_gimp) == {"Sheet": 2}


def test_missing_or_duplicate_pass_is_reported(gimp):
    def get_error_message(is_duplicate):
        image = g.run_effect("planet", **PLANET)
        layer = image.get_layer_by_name("glow 2")
        if is_duplicate:
            image.insert_layer(layer.copy(), layer.get_parent(), 0)
        else:
            image.remove_layer(layer)
        return registry_cases.capture_error(lambda: g.call_procedure("orrery-sheet", image=image))

    assert "“Frame 2 (40ms)(replace)” has no layer for the output “glow”" in gimp(get_error_message, False)
    assert "“Frame 2 (40ms)(replace)” has two layers for the output “glow”" in gimp(get_error_message, True)


def test_invalid_passes_of_a_version_1_0_image_are_reported(gimp, tmp_path):
    def get_error_message(change):
        image, _ = load_legacy_image()
        if change == "frame":
            g.create_layer(registry_cases.make_test_pixels(24, 24), image, name="Frame 9")
        elif change == "name":
            image.get_layer_by_name("glow").set_name("Normal")
        else:
            for _ in range(4):
                image.insert_layer(image.get_layer_by_name("glow").copy(), None, 0)
        return registry_cases.capture_error(
            lambda: g.call_procedure("orrery-sheet", image=image, file=tmp_path / "p.png")
        )

    assert "“unlit” has no layer with the number of “Frame 9”" in gimp(get_error_message, "frame")
    assert "both be “p-Normal.png”" in gimp(get_error_message, "name")
    assert "limit of 7" in gimp(get_error_message, "count")
    assert not list(tmp_path.iterdir())
