"""The durations and the playback mode in a sheet's metadata."""

import json

import numpy as np
import pytest

from tests.gimp import gimp_helpers as g
from tests.gimp import registry_cases
from tests.gimp.sheet_helpers import (
    read_sheet_frames,
    export_sheet,
    make_random_frames,
    read_godot_animation,
    zero_transparent_pixels,
)

RAMPED_EFFECTS = registry_cases.select_effects_with(
    "metadata",
    registry_cases.select_effects_with("ramp", registry_cases.GENERATORS + registry_cases.LAYER_EFFECTS),
)


def export_planet(file, **arguments):
    g.run_effect("planet", type="grid", size=16, file=file, **arguments)


@pytest.mark.parametrize("metadata", ["aseprite", "pixi"])
@pytest.mark.parametrize(("frame_count", "fps"), [(60, 60), (48, 24), (50, 240), (7, 29.97)])
def test_json_durations_sum_to_the_exact_total(gimp, tmp_path, metadata, frame_count, fps):
    gimp(export_planet, tmp_path / "a.png", frames=frame_count, fps=fps, metadata=metadata, max_size=64)
    _, durations = read_sheet_frames(tmp_path / "a.json")
    assert sum(durations) == round(frame_count * 1000 / fps)
    assert abs(np.cumsum(durations) - np.arange(1, frame_count + 1) * 1000 / fps).max() <= 0.5 + 1e-6


@pytest.mark.parametrize("frame_count", [1, 2, 4, 31])
def test_a_ping_pong_cycle_has_the_exact_total(gimp, tmp_path, frame_count):
    gimp(export_sheet, tmp_path / "a.png", frame_count, fps=60, metadata="pixi", playback="ping-pong")
    _, durations = read_sheet_frames(tmp_path / "a.json")
    (keys,) = json.loads((tmp_path / "a.json").read_text())["animations"].values()
    assert len(keys) == max(2 * frame_count - 2, 1)
    assert sum(durations[int(key.rpartition("_")[2])] for key in keys) == round(len(keys) * 1000 / 60)


@pytest.mark.parametrize("fps", [60, 24, 29.97])
def test_godot_metadata_has_the_exact_frame_rate(gimp, tmp_path, fps):
    gimp(export_planet, tmp_path / "a.png", frames=6, fps=fps, metadata="godot")
    animation = read_godot_animation(tmp_path / "a.tres")
    assert (animation["speed"], {frame["duration"] for frame in animation["frames"]}) == (fps, {1})


@pytest.mark.parametrize(
    ("playback", "order", "is_looping"),
    [("loop", [0, 1, 2, 3], True), ("once", [0, 1, 2, 3], False), ("ping-pong", [0, 1, 2, 3, 2, 1], True)],
)
def test_godot_metadata_encodes_the_playback_mode(gimp, tmp_path, playback, order, is_looping):
    gimp(export_sheet, tmp_path / "a.png", 4, metadata="godot", playback=playback)
    assert np.array_equal(
        zero_transparent_pixels(read_sheet_frames(tmp_path / "a.tres")[0]),
        zero_transparent_pixels(make_random_frames(4, 9, 9)[order]),
    )
    assert read_godot_animation(tmp_path / "a.tres")["loop"] == is_looping


@pytest.mark.parametrize("effect", RAMPED_EFFECTS)
def test_a_ramp_plays_once_unless_playback_is_given(gimp, tmp_path, effect):
    ramp_to = registry_cases.get_params(effect)["ramp_to"]
    ramp = {"ramp": True, "ramp_to": ramp_to["min"] * 0.63 + ramp_to["max"] * 0.37}

    def export_and_read_loop(**arguments):
        def run_in_gimp():
            layers = [g.create_layer(registry_cases.make_test_pixels(32, 32))] * (
                effect in registry_cases.LAYER_EFFECTS
            )
            g.run_effect(
                effect,
                *layers,
                **registry_cases.get_small_arguments(
                    effect, frames=3, file=tmp_path / "a.png", metadata="godot", **arguments
                ),
            )

        gimp(run_in_gimp)
        return read_godot_animation(tmp_path / "a.tres")["loop"]

    assert not export_and_read_loop(**ramp)
    assert export_and_read_loop(**ramp, playback="loop")
    assert export_and_read_loop()
