"""The sepia filter, against a numpy reference."""

import numpy as np
import pytest

from tests import render_harness as harness
from tests.kernel.filter_helpers import assert_matches_reference, make_noise


@pytest.mark.parametrize("amount", [0.3, 1])
def test_matches_the_reference(amount):
    def compute_reference(pixels):
        color = pixels[..., :3]
        return color * (1 - amount) + (color @ [0.299, 0.587, 0.114])[..., None] * [1.2, 1, 0.8] * amount

    assert_matches_reference(
        lambda source: harness.render("sepia", source, amount=amount)[0], make_noise(), compute_reference
    )


def test_default_ramp_goes_from_amount_1_to_0():
    frames = harness.render("sepia", make_noise(), frames=5, ramp=True)
    for frame, amount in zip(frames, [1, 0.75, 0.5, 0.25, 0], strict=True):
        assert np.array_equal(frame, harness.render("sepia", make_noise(), amount=amount)[0])
