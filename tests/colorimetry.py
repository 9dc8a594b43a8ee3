"""CIELAB by its published formulas, as a reference for tests that compare colors."""

import numpy as np

from tests import render_harness as harness

SRGB_TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def convert_to_lab(colors):
    """Converts sRGB colors in 0..255, along the last axis, to CIELAB under D65."""
    xyz = harness.decode_srgb(np.asarray(colors) / 255) @ SRGB_TO_XYZ.T / SRGB_TO_XYZ.sum(1)
    x, y, z = np.moveaxis(np.where(xyz > (6 / 29) ** 3, np.cbrt(xyz), xyz * 841 / 108 + 4 / 29), -1, 0)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], -1)


def compute_mean_pairwise_distance(colors):
    """Returns the mean CIE76 distance over all pairs of sRGB colors."""
    lab = convert_to_lab(colors)
    return np.linalg.norm(lab[:, None] - lab[None], axis=2).sum() / (len(lab) * (len(lab) - 1))
