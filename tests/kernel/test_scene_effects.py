"""Invariants shared by the orb, the gauge, the starfield, the black hole and the galaxy."""

import numpy as np
import pytest

from tests import render_harness as harness
from tests.kernel.scene_helpers import STYLES, composite_layers

SUBJECTS = {
    "orb": ("orb", {"size": 70, "bezel": 0.1, "bubbles": 2}),
    "gauge": ("gauge", {"width": 150, "height": 21, "segments": 4, "color_by": "position", "ends": "round"}),
    "starfield": ("starfield", {"width": 150, "height": 60, "drift_y": 1}),
    "black-hole": ("planet", {"type": "black-hole", "size": 140}),
    "galaxy": ("planet", {"type": "galaxy", "size": 140}),
}
PALETTE = [
    "#000000",
    "#203060",
    "#803050",
    "#008850",
    "#a85030",
    "#c0c0c8",
    "#fff0e8",
    "#ff1050",
    "#ffa000",
    "#30a8ff",
]

pytestmark = pytest.mark.parametrize("subject", SUBJECTS)


def render_subject(subject, **arguments):
    effect, base_arguments = SUBJECTS[subject]
    return harness.render(effect, **base_arguments | arguments)


def collect_colors(frames):
    """Returns the set of #rrggbb colors of the pixels with nonzero alpha."""
    return {
        f"#{r:02x}{g:02x}{b:02x}"
        for r, g, b, _ in np.unique(frames[frames[..., 3] > 0].view(np.uint32)).view(np.uint8).reshape(-1, 4)
    }


@pytest.mark.parametrize("style", STYLES)
def test_animation_loops_seamlessly(subject, style):
    frames = composite_layers(render_subject(subject, style=style, frames=75))
    differences = np.abs(frames - np.roll(frames, 1, axis=0)).mean(axis=(1, 2, 3))
    assert differences.max() > 0 and differences[0] <= 1.15 * differences[1:].max()


@pytest.mark.parametrize("style", STYLES)
def test_bytes_do_not_depend_on_tiles_threads_or_instruction_set(subject, style):
    def render_bytes(**options):
        return render_subject(
            subject, style=style, frames=3, outline=True, precision="float", **options
        ).tobytes()

    assert (
        render_bytes()
        == render_bytes(tile=(13, 7), threads=1)
        == render_bytes(isa="baseline")
        == render_bytes(isa="avx2")
    )


def test_pixel_style_has_binary_alpha_and_at_most_32_colors(subject):
    frames = render_subject(subject, style="pixel", frames=12, outline=True)
    assert set(np.unique(frames[..., 3])) <= {0, 255}
    assert 6 <= len(collect_colors(frames)) <= 32


def test_pixel_style_uses_only_palette_colors(subject):
    used_colors = collect_colors(
        render_subject(
            subject,
            style="pixel",
            frames=4,
            outline=True,
            palette_source="palette",
            palette=" ".join(PALETTE),
        )
    )
    assert used_colors <= set(PALETTE) and len(used_colors) >= 5
