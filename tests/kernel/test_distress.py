"""The distress filter, against a numpy reference."""

import numpy as np
import pytest

from tests import render_harness as harness
from tests.kernel.filter_helpers import (
    ONE_LEVEL,
    assert_matches_reference,
    sample_clamped,
    make_solid,
    compute_hash,
    make_noise,
    to_unit_float,
)

ALL_COMPONENTS_OFF = {"tint": 0, "static": 0, "vignette": 0, "wobble": 0}


def compute_reference(pixels, factor, time, tint=1, static=1, vignette=1, wobble=1, wobble_x=1, wobble_y=1):
    height, width = pixels.shape[:2]
    rows, columns = np.mgrid[:height, :width]
    u, v = (columns + 0.5) / width, (rows + 0.5) / height
    x = columns + width * 0.02 * factor * wobble * wobble_x * np.sin(50 * u + 10 * time)
    y = rows + height * 0.02 * factor * wobble * wobble_y * np.cos(40 * v + 10 * time)
    color = sum(
        sample_clamped(pixels, left, top)[..., :3] * ((1 - abs(x - left)) * (1 - abs(y - top)))[..., None]
        for left in (np.floor(x), np.floor(x) + 1)
        for top in (np.floor(y), np.floor(y) + 1)
    )
    color = color * (1 + factor * tint * np.array([1, -0.5, -0.5]))
    static_noise = to_unit_float(
        compute_hash(compute_hash(compute_hash(compute_hash(0, round(time * 60)), 0), rows), columns)
    )
    color += (static_noise[..., None] - color) * factor * static / 4
    edge = factor * vignette * np.hypot(u - 0.5, v - 0.5)
    return color * np.maximum(0, 1 - edge[..., None] * [0.5, 1.2, 1.2])


@pytest.mark.parametrize(
    "components",
    [
        {},
        {"wobble_x": 0.3, "wobble_y": 0},
        {"vignette": 4},
        *(ALL_COMPONENTS_OFF | {component: 1} for component in ALL_COMPONENTS_OFF),
    ],
    ids=str,
)
def test_matches_the_reference(components):
    assert_matches_reference(
        lambda source: harness.render("distress", source, factor=0.8, time=0.4, **components)[0],
        make_noise(120, 203),
        lambda pixels: compute_reference(pixels, 0.8, 0.4, **components),
    )


@pytest.mark.parametrize(("frames", "cycles"), [(4, 1), (30, 2)])
def test_a_loop_rounds_the_wobble_to_whole_cycles(frames, cycles):
    components = ALL_COMPONENTS_OFF | {"wobble": 1}
    for i, frame in enumerate(harness.render("distress", make_noise(), frames=frames, **components)):
        expected = compute_reference(make_noise(), 0.5, 2 * np.pi * cycles * i / frames / 10, **components)
        assert np.abs(frame[..., :3] - expected).max() < ONE_LEVEL


def test_static_is_uniform_and_uncorrelated_between_frames_and_seeds():
    arguments = ALL_COMPONENTS_OFF | {"static": 4, "factor": 1}
    fields = [
        *harness.render("distress", make_solid((0, 0, 0)), frames=2, **arguments),
        *harness.render("distress", make_solid((0, 0, 0)), seed=1, **arguments),
    ]
    fields = np.reshape(fields, (3, -1, 4))[..., 0]
    assert np.allclose(fields.mean(1), 0.5, atol=0.02)
    assert np.allclose(np.corrcoef(fields), np.eye(3), atol=0.06)


def test_static_lines_set_the_noise_cell_size():
    field = harness.render(
        "distress", make_solid((0, 0, 0), 60, 80), static_lines=15, **ALL_COMPONENTS_OFF | {"static": 1}
    )[0]
    assert np.array_equal(field, field[::4, ::4].repeat(4, 0).repeat(4, 1))
    assert len(np.unique(field[..., 0])) > 290


def test_crisp_wobble_uses_nearest_neighbor_sampling():
    displaced = harness.render("distress", make_noise(), crisp=True, **ALL_COMPONENTS_OFF | {"wobble": 2})[0]
    assert np.isin(displaced, make_noise()).all() and not np.array_equal(displaced, make_noise())
