"""Maps that need a repair give the same bytes for any instruction set, tiling and thread count."""

import numpy as np
import pytest

from tests.kernel.cases import hash_outputs


def make_defective_maps(shape):
    """Each has a border and unequal edges; the heights have no-data, and the night map a blue background."""
    rng = np.random.default_rng(0)
    ramp = np.linspace(0.4, 0.9, shape[1]) + rng.normal(0, 0.01, shape)
    ramp[:, [0, -1]] = 0
    heights = (9000 * ramp - 2000).astype(np.float32)
    heights[rng.random(shape) < 0.05] = np.nan
    night = np.where(rng.random((*shape, 1)) < 0.01, (255, 230, 170), ramp[..., None] * (30, 30, 70))
    return {
        "surface_map": (255 * ramp).astype(np.uint8),
        "height_map": heights,
        "night_map": night.astype(np.uint8),
        "cloud_map": (30000 * ramp).astype(np.uint16),
    }


@pytest.mark.parametrize("style", ["realistic", "toon"])
@pytest.mark.parametrize("shape", [(1, 67), (3, 2), (151, 301), (260, 1029)])
@pytest.mark.parametrize("has_normal_map", [False, True])
def test_repaired_maps_render_deterministically(style, shape, has_normal_map):
    arguments = {"type": "terran", "style": style, "size": 65, "frames": 2, "pitch": 90, "sun_azimuth": -110}
    arguments |= make_defective_maps(shape)
    if has_normal_map:
        arguments["normal_map"] = (arguments["surface_map"][..., None] // 2 + (60, 80, 127)).astype(np.uint8)
    expected = hash_outputs("planet", arguments, isa="baseline", threads=1)
    assert isinstance(expected, dict), expected
    for options in ({"isa": "avx2", "threads": 3}, {"tile": (13, 5)}):
        assert hash_outputs("planet", arguments, **options) == expected
