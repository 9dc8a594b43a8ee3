"""dudv-map and dudv-warp, against numpy references."""

import numpy as np
import pytest

from tests import render_harness as harness

ENCODINGS = ["8-bit", "12-bit", "16-bit"]


def compute_reference_map(size, tilt=0, pitch=0):
    """Returns each pixel's u and v relative to the texture's center, and its distance from the center in
    radii."""
    down, right = (np.mgrid[:size, :size] + 0.5) * 2 / size - 1
    distance = np.hypot(right, down)
    untilted = (right - 1j * down) * np.exp(1j * np.radians(tilt))
    unpitched = (np.sqrt(np.maximum(1 - distance**2, 0)) + 1j * untilted.imag) * np.exp(
        1j * np.radians(pitch)
    )
    u = np.arctan2(untilted.real, unpitched.real) / (2 * np.pi)
    return u, -np.arcsin(unpitched.imag.clip(-1, 1)) / np.pi, distance


def decode_uv(pixels, encoding):
    red, green, blue, _ = np.moveaxis(pixels.astype(int), 2, 0)
    if encoding == "12-bit":
        return (red * 16 + blue // 16) / 4095 - 0.5, (green * 16 + blue % 16) / 4095 - 0.5
    if encoding == "16-bit":
        return red / 65535 - 0.5, green / 65535 - 0.5
    return (red / 255 * 2 - 1) / 4, (green / 255 * 2 - 1) / 2


def sample_bilinear(texture, u, v, wrap_y=False):
    height, width = texture.shape[:2]
    x, y = u * width - 0.5, v * height - 0.5
    total = 0
    for column, row in [(np.floor(x) + i, np.floor(y) + j) for i in (0, 1) for j in (0, 1)]:
        rows = row % height if wrap_y else row.clip(0, height - 1)
        weight = (1 - abs(x - column)) * (1 - abs(y - row))
        total = total + texture[rows.astype(int), column.astype(int) % width] * weight[..., None]
    return total


def make_noise(width, height, dtype=np.uint8):
    max_value = np.iinfo(dtype).max
    return harness.as_rgba(np.random.default_rng(width).integers(0, max_value + 1, (height, width, 3), dtype))


def render_warp(texture, dudv_map, **arguments):
    return harness.render("dudv-warp", texture, map=dudv_map, **arguments)


@pytest.mark.parametrize(
    ("encoding", "tilt", "pitch", "max_code"),
    [("8-bit", 25, 0, 255), ("12-bit", -40, 30, 4095), ("16-bit", 170, -90, 65535)],
)
def test_the_map_is_the_orthographic_projection(encoding, tilt, pitch, max_code):
    pixels = harness.render("dudv-map", size=100, encoding=encoding, tilt=tilt, pitch=pitch)[0]
    (u, v), (exact_u, exact_v, distance) = (
        decode_uv(pixels, encoding),
        compute_reference_map(100, tilt, pitch),
    )
    is_inside, coverage = distance < 0.99, pixels[..., 3] / np.iinfo(pixels.dtype).max
    assert abs((u - exact_u + 0.5) % 1 - 0.5)[is_inside].max() < 0.7 / max_code
    assert abs(v - exact_v)[is_inside].max() < 0.7 / max_code
    assert coverage.sum() == pytest.approx(np.pi * 50**2, rel=1e-3)


def test_8_bit_encoding_rejects_a_pitch():
    with pytest.raises(harness.EffectError, match="12-bit"):
        harness.render("dudv-map", pitch=10)


def test_warp_requires_a_map():
    with pytest.raises(harness.EffectError, match="map"):
        harness.render("dudv-warp", make_noise(4, 4))


def test_12_bit_encoding_has_a_sixth_of_the_8_bit_error():
    y, x = np.mgrid[:512, :1024]
    grid = harness.as_rgba(np.where((x % 32 < 2) | (y % 32 < 2), 0, 255).astype(np.uint8))
    u, v, distance = compute_reference_map(512)
    exact = sample_bilinear(grid, u + 0.5, v + 0.5)

    def compute_error(encoding, **arguments):
        dudv_map = harness.render("dudv-map", encoding=encoding)[0]
        actual = render_warp(grid, dudv_map, encoding=encoding, **arguments)[0]
        return abs(actual - exact)[distance < 0.996, :3].mean()

    error_8_bit, error_smoothed, error_12_bit, error_16_bit = (
        compute_error("8-bit", smoothing=0),
        *map(compute_error, ENCODINGS),
    )
    print(f"mean error: {error_8_bit=:.3f} {error_smoothed=:.3f} {error_12_bit=:.3f} {error_16_bit=:.3f}")
    assert error_12_bit <= min(error_8_bit, error_smoothed) / 6
    assert error_16_bit < error_12_bit / 6 and error_smoothed < error_8_bit


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("wrap_y", [False, True])
def test_warp_samples_the_encoded_coordinates(encoding, wrap_y):
    texture, dudv_map = (
        make_noise(23, 11),
        make_noise(37, 19, np.uint16 if encoding == "16-bit" else np.uint8),
    )
    u, v = decode_uv(dudv_map, encoding)
    actual = render_warp(
        texture, dudv_map, encoding=encoding, smoothing=0, velocity_x=-3.3, velocity_y=0.8, wrap_y=wrap_y
    )
    assert abs(actual[0] - sample_bilinear(texture, u - 3.3, v + 0.8, wrap_y)).max() < 0.6


def test_smoothing_averages_four_taps_at_a_2_px_offset():
    texture, dudv_map = make_noise(23, 11), make_noise(37, 19)
    padded = np.pad(decode_uv(dudv_map, "8-bit"), ((0, 0), (2, 2), (2, 2)), "edge")
    u, v = np.mean([padded[:, y : y + 19, x : x + 37] for y in (0, 4) for x in (0, 4)], axis=0)
    assert abs(render_warp(texture, dudv_map)[0] - sample_bilinear(texture, u + 0.5, v + 0.5)).max() < 0.6


def test_smoothing_leaves_no_seam_at_the_antimeridian():
    wave = (127.5 + 127 * np.cos(np.linspace(0, 2 * np.pi, 256))).astype(np.uint8)[None]
    dudv_map = harness.render("dudv-map", size=128, encoding="16-bit", pitch=90)[0]
    plain, smoothed = (
        render_warp(wave, dudv_map, encoding="16-bit", smoothing=radius)[0] for radius in (0, 2)
    )
    assert abs(plain.astype(int) - smoothed)[8:44, 56:72].max() <= 2


def test_color_of_transparent_pixels_has_no_effect():
    texture, dudv_map = make_noise(16, 8), harness.render("dudv-map", size=48)[0].copy()
    texture[:] = np.where(texture[..., :1] < 128, [255, 0, 0, 255], [0, 255, 0, 0])
    actual = render_warp(texture, dudv_map)[0]
    dudv_map[dudv_map[..., 3] == 0] = 255, 0, 0, 0
    assert actual[actual[..., 3] > 0, 1].max() == 0
    assert np.array_equal(render_warp(texture, dudv_map)[0], actual)


def test_frames_spin_left_to_right_and_loop():
    texture, dudv_map = make_noise(32, 16), harness.render("dudv-map", size=40)[0]
    for i, frame in enumerate(render_warp(texture, dudv_map, frames=4, interpolation="nearest")):
        assert np.array_equal(
            frame, render_warp(np.roll(texture, 8 * i, 1), dudv_map, interpolation="nearest")[0]
        )
    ramped = render_warp(texture, dudv_map, frames=3, ramp=True, velocity_x=0, ramp_to=0.5)
    assert np.array_equal(ramped[1], render_warp(texture, dudv_map, velocity_x=0.25)[0])
