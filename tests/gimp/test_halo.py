"""The backlit atmosphere is antialiased."""

import numpy as np
import pytest

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g

BLACK = np.zeros((8, 16), np.uint8)


def measure_ripple(frame, radius):
    """The largest change between adjacent columns of the light summed across the upper limb, as a fraction of
    its mean. A smooth line has the same sum wherever it crosses the pixel grid."""
    light = harness.decode_srgb(frame[..., 1] / 255) * frame[..., 3] / 255
    x = np.arange(len(frame)) + 0.5 - len(frame) / 2
    is_near_limb = np.abs(np.hypot(*np.meshgrid(x, x)) - radius) < 6
    columns = np.abs(x) < 0.35 * radius
    sums = (light * is_near_limb)[: len(frame) // 2].sum(axis=0)[columns]
    return np.abs(np.diff(sums)).max() / sums.mean()


@pytest.mark.parametrize(
    "arguments",
    [
        {"type": "ringed-giant", "seed": 7301, "size": 400},
        {"type": "gas-giant", "seed": 1, "size": 160},
        {"type": "terran", "seed": 1, "size": 128, "atmosphere": 0.4, "clouds": 0.0, "surface_map": BLACK},
    ],
    ids=lambda arguments: arguments["type"],
)
def test_a_backlit_halo_is_a_smooth_line(gimp, arguments):
    arguments = arguments | {"frames": 1, "sun_azimuth": 180.0, "sun_elevation": 10.0}
    frame = gimp(lambda: g.read_frames(g.run_effect("planet", **arguments))[0])
    center = len(frame) // 2
    radius = center - np.argmax(frame[:center, center, 3] == 255)
    assert measure_ripple(frame, radius) < 0.14
