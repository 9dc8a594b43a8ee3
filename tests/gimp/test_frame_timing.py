"""Frame durations and the playback mode, from a generator through layers to GIF, WebP and sheets."""

import gettext
import json
import re
from pathlib import Path

import numpy as np
import pytest

from tests.gimp import gimp_helpers as g
from tests.gimp import registry_cases
from tests.gimp.animation_files import decode_animation, export_animation, load_image
from tests.gimp.sheet_helpers import create_animation, read_sheet_frames, make_random_frames

FRAME_COUNTS_AND_RATES = [
    (60, 60.0),
    (30, 30.0),
    (24, 24.0),
    (7, 29.97),
    (5, 8.0),
    (11, 40.0),
    (9, 69.0),
    (2, 0.3),
]
STORED_DIRECTORY = Path(__file__).with_name("stored")


def create_loop(frame_count, fps, **arguments):
    """Inside GIMP. No two frames are equal, since WebP would merge those."""
    return g.run_effect("planet", size=24, frames=frame_count, fps=fps, **arguments)


def get_delays(image):
    return [int(re.search(r"\((\d+)ms\)", layer.get_name())[1]) for layer in g.list_layers(image)]


def pack_for_godot(image, directory):
    """Inside GIMP. Returns the exact duration of each frame in ms, and whether the animation loops."""
    g.call_procedure("orrery-sheet", image=image, file=directory / "sheet.png", metadata="godot")
    text = (directory / "sheet.tres").read_text().partition("animations = ")[2]
    (clip,) = json.loads(re.sub(r'SubResource\((".*")\)|&', r"\1", text))
    return [frame["duration"] * 1000 / clip["speed"] for frame in clip["frames"]], clip["loop"]


@pytest.mark.parametrize(("frame_count", "fps"), FRAME_COUNTS_AND_RATES)
def test_the_total_duration_is_exact(gimp, tmp_path, frame_count, fps):
    def run_in_gimp():
        image = g.save_and_reload(create_loop(frame_count, fps), tmp_path / "loop.xcf")
        export_animation(image, tmp_path / "loop.gif")
        export_animation(image, tmp_path / "loop.webp")
        return get_delays(image), pack_for_godot(image, tmp_path)[0]

    delays, sheet_durations = gimp(run_in_gimp)
    total = frame_count * 1000 / fps
    assert sum(delays) == round(total)
    assert sum(decode_animation(tmp_path / "loop.webp")[1]) == round(total)
    assert abs(sum(decode_animation(tmp_path / "loop.gif")[1]) - total) <= 5
    assert np.abs(np.cumsum(delays) - np.arange(1, frame_count + 1) * 1000 / fps).max() < 10
    assert sheet_durations == pytest.approx([1000 / fps] * frame_count, rel=1e-4)


def test_frame_rate_too_high_for_gif_is_exact_in_webp_and_sheets(gimp, tmp_path):
    def run_in_gimp():
        image = create_loop(12, 240.0, passes=True)
        export_animation(image, tmp_path / "loop.webp")
        return pack_for_godot(image, tmp_path)[0]

    assert gimp(run_in_gimp) == pytest.approx([1000 / 240] * 12, rel=1e-4)
    assert sum(decode_animation(tmp_path / "loop.webp")[1]) == 50


def test_each_loop_of_an_orb_grid_is_exact(gimp):
    delays = gimp(lambda: get_delays(g.run_effect("orb", size=16, levels=3, frames=4, fps=30.0)))
    assert np.reshape(delays, (3, 4)).sum(axis=1).tolist() == [133] * 3


def test_an_edited_duration_overrides_the_stored_one(gimp, tmp_path):
    def run_in_gimp():
        image = create_loop(4, 60.0)
        g.list_layers(image)[1].set_name("hold (500ms)")
        g.list_layers(image)[2].set_name("no duration")
        one_edited = pack_for_godot(image, tmp_path)[0]
        first_delay = get_delays(create_loop(4, 60.0))[0]
        for index, layer in enumerate(g.list_layers(image)):
            layer.set_name(f"{index} ({first_delay}ms)")
        return one_edited, first_delay, pack_for_godot(image, tmp_path)[0]

    one_edited, first_delay, all_edited = gimp(run_in_gimp)
    assert one_edited == pytest.approx([1000 / 60, 500, 100, 1000 / 60], rel=1e-4)
    assert all_edited == pytest.approx([first_delay] * 4, rel=1e-4)


def test_a_filter_on_frames_uses_their_exact_rate(gimp):
    def run_in_gimp(**arguments):
        image = create_loop(30, 60.0)
        return g.read_frames(g.run_effect("distress", *g.list_layers(image), **arguments))

    assert np.array_equal(gimp(run_in_gimp), gimp(run_in_gimp, fps=60.0))


def list_translated_names():
    """The names that GIMP's GIF, WebP and FLI loaders give frame 2 of 70 ms, in each installed language."""
    messages = ["Background (%d%s)", "Frame %d (%d%s)", "Frame %d (%dms)", "Frame %d (%ums)"]
    names = set()
    for path in Path("/usr/share/locale").glob("*/LC_MESSAGES/gimp30-std-plug-ins.mo"):
        with path.open("rb") as file:
            catalog = gettext.GNUTranslations(file)
        for message in messages:
            values = (2,) * message.startswith("Frame") + (70,) + ("ms",) * ("%s" in message)
            names.add(catalog.gettext(message) % values)
    return sorted(names)


def test_durations_are_read_in_all_of_gimps_languages(gimp, tmp_path):
    # Python's gettext skips Persian, whose %Id directive selects the locale's digits.
    names = [*list_translated_names(), "فریم ۲ (۷۰ms)"]
    assert "帧 2（70ms）" in names  # noqa: RUF001

    def run_in_gimp():
        image = create_animation(make_random_frames(len(names), 2, 2), names)
        g.call_procedure("orrery-sheet", image=image, file=tmp_path / "sheet.png", metadata="pixi")

    gimp(run_in_gimp)
    durations = read_sheet_frames(tmp_path / "sheet.json")[1]
    assert dict(zip(names, durations, strict=True)) == dict.fromkeys(names, 70)


@pytest.mark.parametrize(
    "effect",
    registry_cases.select_effects_with("ramp", registry_cases.GENERATORS + registry_cases.LAYER_EFFECTS),
)
def test_a_ramp_made_as_layers_plays_once(gimp, tmp_path, effect):
    def is_looping(**arguments):
        source = (
            [g.create_layer(registry_cases.make_test_pixels(32, 32))]
            if effect in registry_cases.LAYER_EFFECTS
            else []
        )
        image = g.run_effect(
            effect, *source, **registry_cases.get_small_arguments(effect, frames=3, **arguments)
        )
        return pack_for_godot(g.save_and_reload(image, tmp_path / "ramp.xcf"), tmp_path)[1]

    assert gimp(is_looping)
    assert not gimp(is_looping, ramp=True, ramp_to=0.25)


def test_a_ramp_applied_to_existing_frames_plays_once(gimp, tmp_path):
    def run_in_gimp():
        image = create_animation(make_random_frames(3))
        g.run_effect("sepia", *g.list_layers(image), ramp=True, ramp_to=0.25)
        return pack_for_godot(image, tmp_path)[1]

    assert not gimp(run_in_gimp)


def test_a_version_1_0_image_keeps_its_rate_and_plays_its_ramp_once(gimp, tmp_path):
    durations, is_looping = gimp(
        lambda: pack_for_godot(load_image(STORED_DIRECTORY / "1.0-passes.xcf"), tmp_path)
    )
    assert durations == pytest.approx([1000 / 60] * 3, rel=1e-4)
    assert not is_looping
