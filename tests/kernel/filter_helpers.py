"""Test images and numpy reference functions for the filter tests."""

import numpy as np

ONE_LEVEL = 1 / 255  # of an 8-bit channel


def make_noise(height=60, width=83, seed=0):
    """Returns opaque float RGBA noise. The default width is not a multiple of any vector width."""
    pixels = np.random.default_rng(seed).random((height, width, 4), np.float32)
    pixels[..., 3] = 1
    return pixels


def make_solid(color, height=60, width=83):
    """Returns a float RGBA image of one color."""
    return np.full((height, width, 4), (*color, 1)[:4], np.float32)


def to_uint8(pixels):
    return np.rint(np.clip(pixels, 0, 1) * 255).astype(np.uint8)


def sample_clamped(pixels, x, y):
    """Returns the pixels at integer coordinates, clamped to the image."""
    height, width = pixels.shape[:2]
    return pixels[np.clip(y, 0, height - 1).astype(int), np.clip(x, 0, width - 1).astype(int)]


def assert_matches_reference(render, source, reference, min_fraction=1.0):
    """Asserts that render is within one 8-bit level of reference on min_fraction of the pixels, for both
    float and 8-bit input."""
    source = to_uint8(source)
    float_source = source.astype(np.float32) / 255
    expected = reference(float_source.astype(float))
    for actual, target in (render(float_source), expected), (render(source) / 255, np.clip(expected, 0, 1)):
        assert (np.abs(actual[..., : target.shape[-1]] - target).max(-1) <= ONE_LEVEL).mean() >= min_fraction


def compute_hash(seed, key):
    """The kernels' integer hash: two rounds of Wellons's lowbias32."""

    def mix(x):
        for shift, factor in (16, 0x7FEB352D), (15, 0x846CA68B), (16, 1):
            x = (x ^ x >> shift) * factor & 0xFFFFFFFF
        return x

    seed, key = np.asarray(seed, np.uint64), np.asarray(key, np.uint64)
    return mix(mix(seed + 0x9E3779B9 & 0xFFFFFFFF) + key * 0x9E3779B9 & 0xFFFFFFFF)


def to_unit_float(hash_value):
    """Maps the top 24 bits of hash_value to [0, 1)."""
    return (hash_value >> 8) / 2**24


def apply_tent_blur(plane, radius):
    """radius must be 2^k - 1, as in the kernels. The result is smaller by radius on each side."""
    weights = (radius + 1 - np.abs(np.arange(-radius, radius + 1))) / (radius + 1) ** 2
    for axis in 0, 1:
        plane = np.apply_along_axis(np.convolve, axis, plane, weights, "valid")
    return plane
