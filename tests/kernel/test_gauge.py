"""The gauge generator: fill length, colors, segments and separate outputs."""

import numpy as np
import pytest

from tests import render_harness as harness
from tests.kernel.scene_helpers import STYLES, composite_layers

LEVEL_RAMP = {"level": 0, "ramp": True, "frames": 21}
PLAIN_BAR = {"width": 100, "height": 9, "border": 0, "ends": "square", "track_opacity": 0}
DEFAULT_COLOR_STOPS = [(0xDC, 0x28, 0x28), (0xF0, 0xC8, 0x28), (0x38, 0xC0, 0x40)]


def interpolate_stops(stops, positions):
    return np.stack(
        [np.interp(positions, np.linspace(0, 1, len(stops)), channel) for channel in np.transpose(stops)],
        axis=-1,
    )


@pytest.mark.parametrize("style", STYLES)
def test_fill_length_is_proportional_to_the_level(style):
    filled = (
        harness.render("gauge", style=style, **LEVEL_RAMP, **PLAIN_BAR)[..., 3].sum(axis=(1, 2)) / 255 / 9
    )
    assert np.allclose(filled, np.linspace(0, 100, 21), atol=0.01)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("ends", ["rounded", "round", "square"])
def test_no_fill_shows_when_empty_and_no_track_when_full(style, ends):
    def render_frames(**colors):
        return harness.render("gauge", style=style, ends=ends, segments=3, **LEVEL_RAMP, **colors)

    default_frames = render_frames()
    assert np.array_equal(default_frames[0], render_frames(low_color="#0000ff")[0])
    assert np.array_equal(default_frames[-1], render_frames(track_color="#ff00ff")[-1])


@pytest.mark.parametrize(
    ("stops", "source"),
    [
        (DEFAULT_COLOR_STOPS, {}),
        ([(0, 0, 255), (255, 255, 255)], {"color_source": "gradient", "gradient": "#0000ff #ffffff"}),
        ([(9, 200, 9), (0, 0, 0), (250, 0, 90), (1, 2, 250)], {"color_source": "strip"}),
    ],
)
@pytest.mark.parametrize("style", ["realistic", "toon"])
def test_the_color_follows_the_ramp_without_wrapping(stops, source, style):
    frames = harness.render(
        "gauge",
        style=style,
        strip=np.array([stops], np.uint8),
        **source,
        **LEVEL_RAMP,
        **PLAIN_BAR | {"width": 400},
    )
    assert np.abs(frames[1:, 4, 2, :3] - interpolate_stops(stops, np.linspace(0, 1, 21)[1:])).max() <= 1


def test_pixel_style_uses_the_exact_colors_of_a_short_strip():
    strip = np.array([[(200, 0, 0), (9, 9, 200), (0, 200, 0)]], np.uint8)
    frames = harness.render(
        "gauge", style="pixel", color_source="strip", strip=strip, **LEVEL_RAMP, **PLAIN_BAR
    )
    assert np.array_equal(frames[[3, 10, 20], 4, 0, :3], strip[0])


def test_color_by_position_maps_the_ramp_along_the_bar():
    frame = harness.render("gauge", level=1, frames=1, color_by="position", **PLAIN_BAR)[0]
    assert (
        np.abs(frame[4, :, :3] - interpolate_stops(DEFAULT_COLOR_STOPS, (np.arange(100) + 0.5) / 100)).max()
        <= 1
    )


def test_directions_are_mirrors_of_each_other():
    right, left, down, up = (
        harness.render("gauge", direction=direction, segments=4, frames=1)[0]
        for direction in ("right", "left", "down", "up")
    )
    assert np.array_equal(left, right[:, ::-1])
    assert np.array_equal(down, right.transpose(1, 0, 2))
    assert np.array_equal(up, down[::-1])


def measure_runs(row):
    """Returns the lengths of the nonzero runs of row, and of the gaps between them."""
    edges = np.flatnonzero(np.diff(np.pad(row > 0, 1)))
    return edges[1::2] - edges[::2], edges[2::2] - edges[1:-1:2]


@pytest.mark.parametrize("segments", [2, 7, 10, 23])
def test_segments_have_equal_lengths_and_hard_edges(segments):
    row = harness.render("gauge", level=1, frames=1, segments=segments, gap=2, **PLAIN_BAR)[0, 4, :, 3]
    cells, gaps = measure_runs(row)
    assert set(row) == {0, 255} and len(cells) == segments and np.ptp(cells) <= 1 and set(gaps) == {2}
    automatic = harness.render("gauge", level=1, frames=1, segments=segments, border=0)[0, 16, :, 3]
    assert np.ptp(measure_runs(automatic)[0]) == 0


@pytest.mark.parametrize(
    ("level", "expected_count"), [(0, 0), (0.01, 1), (0.3, 3), (0.7, 7), (0.71, 8), (1, 10)]
)
def test_whole_segments_rounds_the_level_up(level, expected_count):
    row = harness.render(
        "gauge", level=level, frames=1, segments=10, whole_segments=True, gap=1, **PLAIN_BAR | {"width": 99}
    )
    assert list(measure_runs(row[0, 4, :, 3])[0]) == [9] * expected_count


@pytest.mark.parametrize(("level", "expected_width"), [(0.001, 1), (0.999, 99)])
def test_pixel_style_distinguishes_nearly_empty_and_nearly_full(level, expected_width):
    assert (
        harness.render("gauge", style="pixel", level=level, frames=1, **PLAIN_BAR)[0, 4, :, 3] > 0
    ).sum() == expected_width


@pytest.mark.parametrize("style", STYLES)
def test_separate_outputs_composite_to_the_color_output(style):
    layers = harness.run_effect(
        "gauge", style=style, frames=3, ends="round", segments=5, separate=True
    ).outputs
    assert (
        np.abs(
            composite_layers(layers["track"], layers["fill"], layers["frame"])
            - composite_layers(layers["color"])
        ).max()
        < 2.5
    )
