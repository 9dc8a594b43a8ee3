"""The per-frame displacement of a pixel starfield's parallax layers."""

import numpy as np

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g


def test_default_drift_moves_each_pixel_layer_in_equal_steps(gimp, tmp_path):
    """The width, frames, drift and parallax are the defaults; the height only keeps the sheets small."""
    arguments = {"style": "pixel", "height": 64, "twinkle": 0.0, "separate": True, "columns": 2}
    gimp(lambda: g.run_effect("starfield", **arguments, file=tmp_path / "sky.png", bleed=0) and None)
    for name, step in ("stars-1", 1), ("stars-2", 2), ("stars-3", 4):
        sheet = harness.load_image(tmp_path / f"sky-{name}.png")
        frames = sheet.reshape(64, 64, 2, 512, 4).swapaxes(1, 2).reshape(128, 64, 512, 4)
        assert frames[..., 3].any()
        assert np.array_equal(np.roll(frames, -1, 0), np.roll(frames, -step, 2)), name
