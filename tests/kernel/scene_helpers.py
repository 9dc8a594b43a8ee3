"""Helpers for the orb, gauge, starfield and deep-sky tests."""

import numpy as np

STYLES = ["realistic", "toon", "pixel"]


def composite_layers(*layers):
    """Composites layers, bottom first, in encoded sRGB as a game engine does. Returns premultiplied
    0..255."""
    result = 0
    for layer in layers:
        alpha = layer[..., 3:] / 255
        result = np.concatenate([layer[..., :3] * alpha, 255 * alpha], axis=-1) + result * (1 - alpha)
    return result
