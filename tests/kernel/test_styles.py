"""The planet's toon and pixel styles."""

import numpy as np
import pytest
from PIL import Image

from tests import render_harness as harness

ROUND_TYPES = ["terran", "ocean", "desert", "ice", "lava", "machine", "moon", "gas-giant", "grid"]
TYPES = [*ROUND_TYPES, "asteroid", "ringed-giant", "star", "toy"]
STYLES = ["toon", "pixel"]
MAX_FLICKER_FRACTION = {
    "lava": 0.01,
    "machine": 0.01,
    "asteroid": 0.015,
    "ringed-giant": 0.0003,
    "toy": 0.0042,
}
SURFACE_ONLY = {"clouds": 0, "atmosphere": 0, "plumes": 0, "rim": 0, "lumps": 0, "tilt": 0, "pitch": 0}


def render_planet(style="pixel", **arguments):
    return harness.render("planet", style=style, **{"size": 64, "frames": 1} | arguments)


def pack_rgba(frames):
    """Returns each RGBA pixel as one uint32."""
    return np.ascontiguousarray(frames).view(np.uint32)[..., 0]


def collect_colors(frames):
    """Returns the set of packed colors of the pixels with nonzero alpha."""
    return set(np.unique(pack_rgba(frames)[frames[..., 3] > 0]))


def find_edge(mask):
    """Returns the pixels of mask that have a 4-connected neighbor outside it."""
    padded = np.pad(mask, 1)
    return mask & ~(padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:])


def measure_isolated_fraction(frames):
    """Returns the fraction of opaque pixels whose color differs from that of all eight neighbors."""
    packed = pack_rgba(frames)
    shifts = [(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1) if y or x]
    has_equal_neighbor = np.any([packed == np.roll(packed, shift, (1, 2)) for shift in shifts], axis=0)
    return (~has_equal_neighbor)[packed != 0].mean()


def measure_flicker_fraction(frames):
    """Returns the fraction of opaque pixels that change color for exactly one frame."""
    current = pack_rgba(frames)
    before, after = np.roll(current, 1, 0), np.roll(current, -1, 0)
    return ((current != before) & (before == after))[current != 0].mean()


def quantize_to_32_colors(frames):
    """The baseline for pixel art: realistic frames converted to 32 indexed colors and binary alpha."""
    strip = Image.fromarray(frames[..., :3].reshape(-1, frames.shape[2], 3))
    indexed = strip.quantize(32, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    return np.asarray(indexed.convert("RGBA")).reshape(frames.shape) * (frames[..., 3:] > 127)


@pytest.mark.parametrize("planet_type", TYPES)
def test_pixel_style_has_at_most_32_colors_and_binary_alpha_and_fits_in_the_frame(planet_type):
    for seed, size in enumerate([16, 23, 32, 64, 100, 256]):
        frames = render_planet(type=planet_type, seed=seed, size=size, frames=6, outline=seed % 2 == 1)
        assert 4 <= len(collect_colors(frames)) <= 32
        assert set(np.unique(frames[..., 3])) == {0, 255}
        assert not frames[:, [0, -1], :, 3].any() and not frames[:, :, [0, -1], 3].any()


@pytest.mark.parametrize("planet_type", TYPES)
def test_toon_style_fits_in_the_frame(planet_type):
    for seed, size in enumerate([24, 64, 150]):
        frames = render_planet("toon", type=planet_type, seed=seed, size=size, frames=4, outline=seed > 0)
        alpha = frames[..., 3]
        assert max(alpha[:, [0, -1]].max(), alpha[:, :, [0, -1]].max()) <= 8


def test_color_limit_holds_across_a_terraform_ramp_with_all_features():
    frames = render_planet(
        size=128, frames=24, terraform=0, ramp=True, ramp_to=1, rings=1, plumes=1, sun_spin=1
    )
    assert len(collect_colors(frames)) <= 32
    first_pixels, last_pixels = (frame[frame[..., 3] > 0].astype(int) for frame in (frames[0], frames[-1]))
    assert (last_pixels[:, 2] - last_pixels[:, 0]).mean() > (
        first_pixels[:, 2] - first_pixels[:, 0]
    ).mean() + 5


@pytest.mark.parametrize("planet_type", TYPES)
def test_pixel_style_uses_only_palette_colors(planet_type):
    rng = np.random.default_rng(TYPES.index(planet_type))
    for color_count in (2, 4, 40):
        palette = rng.integers(0, 256, (color_count, 3), np.uint8)
        text = ",".join("#" + color.tobytes().hex() for color in palette)
        frames = render_planet(
            type=planet_type, frames=4, palette_source="palette", palette=text, outline=True
        )
        assert collect_colors(frames) <= collect_colors(harness.as_rgba(palette[None]))
        assert len(collect_colors(frames)) > 1


@pytest.mark.parametrize("planet_type", ROUND_TYPES)
def test_silhouette_is_round_symmetric_and_constant(planet_type):
    for seed, size in enumerate([16, 17, 24, 32, 47, 64, 100]):
        frames = render_planet(
            type=planet_type, seed=seed, size=size, frames=3, plumes=0, outline=seed % 3 == 0
        )
        mask = frames[..., 3] > 0
        disc = mask[0]
        assert (mask == disc).all()
        assert (disc == disc[::-1]).all() and (disc == disc.T).all()
        widths = disc.sum(1)[disc.any(1)]
        assert disc.sum() == pytest.approx(np.pi * len(widths) ** 2 / 4, rel=0.09)
        assert widths[0] >= 3


@pytest.mark.parametrize("planet_type", TYPES)
def test_pixel_style_has_few_isolated_or_flickering_pixels(planet_type):
    """The surface moves half a pixel per frame, so only features thinner than a pixel can flicker."""
    for seed in (1, 2):
        arguments = {"type": planet_type, "seed": seed, "size": 48, "frames": 288}
        if planet_type == "toy":  # Its limit lies between the two styles' flicker in this variant.
            arguments["variant"] = "storybook"
        stylized, quantized = (
            render_planet(dither=0, **arguments),
            quantize_to_32_colors(render_planet("realistic", **arguments)),
        )
        assert measure_isolated_fraction(stylized) < 0.005 < measure_isolated_fraction(quantized) / 5
        assert (
            measure_flicker_fraction(stylized)
            < MAX_FLICKER_FRACTION.get(planet_type, 0.005)
            < measure_flicker_fraction(quantized)
        )


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("planet_type", TYPES)
def test_animation_loops_seamlessly(planet_type, style):
    frames = pack_rgba(render_planet(style, type=planet_type, seed=3, size=40, frames=48))
    steps = (frames != np.roll(frames, 1, 0)).mean((1, 2))
    assert 0 < steps[0] <= 1.15 * steps[1:].max()


def test_dither_is_fixed_in_screen_space():
    plain = np.full((8, 16, 3), 140, np.uint8)
    frames = render_planet(surface_map=plain, frames=5, dither=0.8, **SURFACE_ONLY)
    assert (frames == frames[0]).all()
    undithered = render_planet(surface_map=plain, dither=0, **SURFACE_ONLY)
    assert collect_colors(frames) == collect_colors(undithered)
    assert 0.05 < (pack_rgba(frames[0]) != pack_rgba(undithered[0])).mean() < 0.4


def test_pixel_outline_follows_the_silhouette_edge():
    for planet_type in TYPES:
        frame = render_planet(type=planet_type, outline=True, outline_color="#ff00fe")[0]
        is_outline = (frame == (255, 0, 254, 255)).all(-1)
        assert (is_outline >= find_edge(frame[..., 3] > 0)).all()
        assert is_outline.sum() < 2 * find_edge(frame[..., 3] > 0).sum() or planet_type == "ringed-giant"


@pytest.mark.parametrize("style", STYLES)
def test_surface_map_keeps_its_colors_and_positions(style):
    colors = np.array([(200, 40, 40), (40, 160, 60), (240, 220, 90), (50, 70, 190)], np.uint8)
    quarters = np.repeat(colors, 64, 0)[None].repeat(128, 0)
    frames = render_planet(style, surface_map=quarters, lighting=0, longitude=45, frames=4, **SURFACE_ONLY)
    assert np.abs(frames[:, 32, 32, :3].astype(int) - colors[[2, 1, 0, 3]]).max() <= 2


def test_pixel_style_preserves_the_earth_land_mask():
    arguments = {
        "surface_map": harness.load_image(harness.XPLANET_IMAGES / "earth.jpg"),
        "size": 100,
        "frames": 4,
        "lighting": 0,
    } | SURFACE_ONLY
    stylized, realistic = (render_planet(style, **arguments).astype(int) for style in ("pixel", "realistic"))
    is_sea = [
        (frames[..., 2] > frames[..., 1] + 10)[stylized[..., 3] > 0] for frames in (stylized, realistic)
    ]
    assert (is_sea[0] == is_sea[1]).mean() > 0.92


def test_earth_desert_is_not_quantized_to_white():
    arguments = {
        "surface_map": harness.load_image(harness.XPLANET_IMAGES / "earth.jpg"),
        "size": 96,
        "longitude": 10,
    } | SURFACE_ONLY
    sahara = render_planet(**arguments)[0, 26:38, 32:60].astype(int)
    assert (sahara[..., 0] > sahara[..., 2] + 30).mean() > 0.9
    assert sahara[..., :3].min(-1).max() < 200


@pytest.mark.parametrize("seed", range(1, 6))
def test_star_brightness_decreases_from_center_to_corona(seed):
    frame = render_planet(type="star", seed=seed, size=96, diameter=60, plumes=0)[0]
    light = frame[..., :3].mean(-1) * (frame[..., 3] > 0)
    distance = np.hypot(*(np.indices((96, 96)) - 47.5))
    radius_ranges = [(0, 15), (25, 29), (31, 33), (35, 38)]
    assert (
        np.diff(
            [
                light[(distance >= min_radius) & (distance < max_radius)].mean()
                for min_radius, max_radius in radius_ranges
            ]
        )
        < -15
    ).all()


def test_toon_edges_match_a_supersampled_disc():
    paint = np.full((8, 16, 3), 140, np.uint8)
    alpha = render_planet("toon", surface_map=paint, size=80, diameter=71.3, **SURFACE_ONLY)[0, ..., 3] / 255
    y, x = (np.indices((80 * 16, 80 * 16)) + 0.5) / 16 - 40
    assert np.abs(alpha - (np.hypot(x, y) < 71.3 / 2).reshape(80, 16, 80, 16).mean((1, 3))).max() < 0.13


def test_toon_style_has_solid_colors_and_is_resolution_independent():
    small, large = (render_planet("toon", size=size, diameter=size * 0.9)[0] for size in (256, 1024))
    counts = np.sort(np.unique(pack_rgba(large), return_counts=True)[1])
    assert counts[-64:].sum() > 0.96 * counts.sum()
    downsampled = large.reshape(256, 4, 256, 4, 4).mean((1, 3))
    assert (np.abs(small - downsampled).max(-1) > 24)[small[..., 3] == 255].mean() < 0.015


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    ("name", "values", "context"),
    [
        ("lighting", (0.5, 1), {}),
        ("sun_azimuth", (-50, 20), {}),
        ("sun_color", ("#ffffff", "#ff8040"), {}),
        ("sun_spin", (0, 1), {}),
        ("ambient", (0.1, 0.5), {}),
        ("clouds", (0.8, 1.4), {}),
        ("cloud_color", ("#ffffff", "#404040"), {}),
        ("cloud_height", (1, 6), {}),
        ("cloud_shadows", (0.3, 1), {}),
        ("cloud_drift", (0, 30), {}),
        ("lightning", (0, 2), {"sun_azimuth": 170, "clouds": 2}),
        ("glow", (0.5, 2), {"type": "lava"}),
        ("glow_fade", (0, 1), {"type": "lava"}),
        ("relief", (0.5, 3), {"type": "desert"}),
        ("glint", (0.5, 2), {"type": "ocean"}),
        ("rim", (0, 2), {"type": "moon"}),
        ("atmosphere", (0.3, 3), {"diameter": 70}),
        ("air_color", ("#74acff", "#ff60a0"), {}),
        ("rings", (0.5, 1.5), {"diameter": 36}),
        ("ring_color", ("#d8c8ac", "#6080ff"), {"rings": 1}),
        ("lumps", (0.1, 0.6), {}),
        ("plumes", (0.5, 2), {"type": "ice", "diameter": 64}),
        ("plume_color", ("#ffffff", "#30ff30"), {"type": "star"}),
        ("flow", (0, 20), {"type": "gas-giant"}),
        ("terraform", (0.3, 1), {}),
    ],
)
def test_arguments_affect_the_stylized_output(style, name, values, context):
    first, second = (render_planet(style, size=96, frames=3, **context, **{name: value}) for value in values)
    assert (pack_rgba(first) != pack_rgba(second)).sum() >= 12


@pytest.mark.parametrize("style", STYLES)
def test_night_side_faces_away_from_the_sun_and_shows_the_night_map(style):
    lights = np.zeros((64, 128, 3), np.uint8)
    lights[28:36] = (255, 0, 0)
    gray = np.full((8, 16, 3), 140, np.uint8)
    frame = render_planet(
        style, surface_map=gray, night_map=lights, sun_azimuth=90, sun_elevation=0, **SURFACE_ONLY
    )[0]
    frame = frame.astype(int)
    assert frame[16, 48, 1] > frame[16, 16, 1] + 50
    assert frame[32, 16, 0] > frame[32, 16, 2] + 50 > frame[32, 48, 0] - frame[32, 48, 2] + 50


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("planet_type", ["terran", "ice", "ringed-giant", "star", "toy"])
def test_bytes_do_not_depend_on_tiles_or_passes(planet_type, style):
    arguments = {"type": planet_type, "size": 150, "frames": 3, "outline": True, "sun_azimuth": -100}
    whole = render_planet(style, threads=1, **arguments)
    assert (render_planet(style, tile=(37, 19), **arguments) == whole).all()
    assert (render_planet(style, passes=True, **arguments) == whole).all()


@pytest.mark.parametrize("planet_type", ["ice", "lava"])
def test_plumes_do_not_depend_on_tiles(planet_type):
    arguments = {"type": planet_type, "seed": 5, "size": 201, "frames": 4}
    assert (render_planet(tile=(37, 19), **arguments) == render_planet(**arguments)).all()


def measure_largest_component_fraction(mask):
    """Returns the fraction of the pixels of mask that are in its largest 8-connected component."""
    labels = np.pad(mask * np.arange(1, mask.size + 1).reshape(mask.shape), 1)
    while True:
        neighbors = [np.roll(labels, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1)]
        propagated = np.max(neighbors, axis=0) * (labels > 0)
        if (propagated == labels).all():
            return np.bincount(labels[labels > 0]).max() / mask.sum()
        labels = propagated


@pytest.mark.parametrize("size", [32, 64])
@pytest.mark.parametrize(
    ("planet_type", "variant"),
    [("terran", "earthlike"), ("desert", "martian"), ("lava", "cracked-crust"), ("gas-giant", "jovian")],
)
def test_small_sprite_brightness_correlates_with_lambert_shading(planet_type, variant, size):
    frames = render_planet(
        type=planet_type,
        variant=variant,
        size=size,
        diameter=size - 4,
        frames=6,
        sun_azimuth=-60,
        sun_elevation=0,
        atmosphere=0,
        plumes=0,
    )
    y, x = (np.indices((size, size)) + 0.5 - size / 2) / (size / 2 - 2)
    z = np.sqrt(np.maximum(1 - x * x - y * y, 0))
    lambert = np.maximum(z * np.cos(np.radians(60)) - x * np.sin(np.radians(60)), 0)
    is_opaque = frames[..., 3] > 0
    luma = frames[..., :3] @ [0.3, 0.59, 0.11]
    correlation = np.corrcoef(luma[is_opaque], np.broadcast_to(lambert, luma.shape)[is_opaque])[0, 1]
    assert correlation > (0.4 if planet_type == "lava" else 0.6)


@pytest.mark.parametrize("seed", range(3))
def test_circuit_lines_are_connected_at_32_pixels(seed):
    frames = render_planet(
        type="machine",
        variant="circuitry",
        seed=seed,
        size=32,
        frames=6,
        glow_color="#00ff00",
        low_color="#404040",
        mid_color="#505050",
        high_color="#606060",
    ).astype(int)
    is_line = frames[..., 1] > frames[..., 2] + 50
    assert 0.05 < is_line.mean() < 0.3
    assert np.mean([measure_largest_component_fraction(mask) for mask in is_line]) > 0.8


@pytest.mark.parametrize("style", STYLES)
def test_generated_clouds_have_lit_tops_and_shaded_undersides(style):
    arguments = SURFACE_ONLY | {"clouds": 1, "sun_azimuth": 0, "sun_elevation": 0, "evolution": 0}
    black = np.zeros((8, 16, 3), np.uint8)
    frames = render_planet(style, variant="earthlike", surface_map=black, size=160, frames=4, **arguments)
    red = frames[:, 35:125, 35:125, 0].astype(int)
    is_cloud = red > 150
    # The second pixel inside an edge is beyond its antialiasing.
    is_solid = is_cloud[:, 1:-2] & is_cloud[:, 2:-1]
    tops, undersides = red[:, 2:-1][is_solid & ~is_cloud[:, :-3]], red[:, 1:-2][is_solid & ~is_cloud[:, 3:]]
    assert tops.size > 100
    assert np.median(tops) > np.median(undersides) + 30


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    ("planet_type", "variant"),
    [("terran", "earthlike"), ("lava", "cracked-crust"), ("star", "main-sequence"), ("gas-giant", "jovian")],
)
def test_evolution_without_spin_loops_and_does_not_flicker(planet_type, variant, style):
    arguments = {"type": planet_type, "variant": variant, "spin": 0, "plumes": 0, "atmosphere": 0}
    frames = render_planet(style, frames=96, **arguments)
    packed = pack_rgba(frames)
    steps = (packed != np.roll(packed, 1, 0)).mean((1, 2))
    weaker = pack_rgba(render_planet(style, frames=4, evolution=0.1, **arguments))
    assert (packed[0] == weaker[0]).all()
    assert (packed[24] != weaker[1])[packed[0] != 0].mean() > 0.015
    # Only about 30 pixels change in a step, so the counts are noisy.
    assert steps[0] <= 1.5 * steps[1:].max()
    assert style == "toon" or measure_flicker_fraction(frames) < 0.002


def get_luma(frames):
    return frames[..., :3] @ [0.3, 0.59, 0.11]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("variant", ["lava-rivers", "cracked-crust", "hadean"])
def test_lava_changes_by_over_10_levels_in_a_quarter_loop(variant, style):
    frames = render_planet(style, type="lava", variant=variant, size=100, frames=4, spin=0, plumes=0)
    difference = np.abs(frames[1].astype(int) - frames[0])[frames[0, ..., 3] == 255]
    assert difference[:, :3].mean() > 10


def test_glowing_belts_are_brightest_on_the_night_side():
    arguments = SURFACE_ONLY | {"sun_azimuth": -90, "sun_elevation": 0, "evolution": 0}
    frames = render_planet(type="gas-giant", variant="brown-dwarf", frames=4, **arguments)
    is_hot = frames[..., 0] > 235
    assert is_hot[:, :, 32:].sum() > 3 * is_hot[:, :, :32].sum() + 50


@pytest.mark.parametrize("variant", ["rayed", "ringed-basin", "two-faced"])
def test_moon_markings_keep_their_contrast(variant):
    colors = {"low_color": "#101010", "mid_color": "#707070", "high_color": "#ffffff"}
    frames = render_planet(type="moon", variant=variant, frames=4, lighting=0, sea_level=0, **colors)
    luma = get_luma(frames)[frames[..., 3] > 0]
    is_marking = luma < 30 if variant == "two-faced" else luma > 240
    assert is_marking.mean() > 0.03


def test_gray_moon_has_shading_and_an_outline_in_a_saturated_palette():
    palette = "#df108c,#848799,#e057ef,#3336f2"
    (frame,) = render_planet(type="moon", palette_source="palette", palette=palette, outline=True)
    is_outline = find_edge(frame[..., 3] > 0)
    assert (frame[is_outline] == (0x33, 0x36, 0xF2, 255)).all()
    assert len(collect_colors(frame[~is_outline])) > 1
