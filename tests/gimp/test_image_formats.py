"""Effects on images of any precision, color model, profile and size, and on non-finite pixels."""

import numpy as np
import pytest

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gimp import registry_cases

PRECISIONS = ["U16_NON_LINEAR", "U16_LINEAR", "HALF_PERCEPTUAL", "FLOAT_LINEAR"]
IMAGE_PARAMS = [
    (effect, name, param["data"])
    for effect in registry_cases.GENERATORS + registry_cases.LAYER_EFFECTS
    for name, param in registry_cases.get_params(effect, "buffer").items()
]


def create_adobe_rgb_profile(linear=False):
    profile = g.Gimp.ColorProfile.new_rgb_adobe()
    return profile.new_linear_from_color_profile() if linear else profile


def create_adobe_rgb_layer(pixels, precision="U16_NON_LINEAR"):
    """Inside GIMP: returns a layer of a new Adobe RGB image, with the sRGB pixels converted to that space."""
    image = g.create_image(*pixels.shape[1::-1], precision)
    assert image.set_color_profile(create_adobe_rgb_profile(linear="NON" not in precision))
    return g.create_layer(pixels, image)


def assert_nearly_equal(actual, expected):
    """Allows outliers in 2% of the pixels, where rounding can flip a threshold or a comparison."""
    assert np.percentile(registry_cases.compute_difference(actual, expected), 98) <= 1.5


@pytest.mark.parametrize("effect", registry_cases.LAYER_EFFECTS)
def test_every_precision_matches_the_8_bit_result(gimp, effect):
    precisions = PRECISIONS if effect in registry_cases.COLOR_LAYER_EFFECTS else ["U16_NON_LINEAR"]
    results = gimp(
        lambda: [
            registry_cases.apply_effect(
                effect, g.create_layer(registry_cases.make_test_pixels(), precision=precision)
            )
            for precision in precisions
        ]
    )
    expected = harness.render(
        effect, registry_cases.make_test_pixels(), **registry_cases.get_small_arguments(effect)
    )[0]
    for result in results:
        assert_nearly_equal(result, expected)


@pytest.mark.parametrize(
    "precision", [name.replace("PERCEPTUAL", "LINEAR") for name in PRECISIONS] + ["U32_LINEAR"]
)
def test_new_frames_keep_the_source_precision(gimp, precision):
    ramp = harness.as_rgba(np.linspace(0.25, 0.5, 1000, dtype=np.float32)[None])

    def run_in_gimp():
        image = g.run_effect("sepia", g.create_layer(ramp, precision=precision), frames=2)
        assert image.get_precision() == getattr(g.Gimp.Precision, precision)
        return g.read_frames(image, np.float32)[0]

    assert registry_cases.compute_difference(gimp(run_in_gimp), harness.render("sepia", ramp)[0]).max() < 0.15


@pytest.mark.parametrize("effect", registry_cases.COLOR_LAYER_EFFECTS)
def test_non_finite_pixels_do_not_propagate(gimp, effect):
    clean = (registry_cases.make_test_pixels(400, 300) / 255).astype(np.float32)
    non_finite = clean.copy()
    non_finite[150, 200:204, :3] = np.array([np.nan, np.inf, -5, 1e30])[:, None]
    results = gimp(
        lambda: [
            registry_cases.apply_effect(effect, g.create_layer(pixels), np.float32)
            for pixels in (clean, non_finite)
        ]
    )
    assert (results[0] != results[1]).any(axis=2).mean() < 0.02


@pytest.mark.parametrize("alpha", [True, False])
@pytest.mark.parametrize("effect", registry_cases.COLOR_LAYER_EFFECTS)
def test_grayscale_image_is_filtered_and_stays_grayscale(gimp, effect, alpha):
    pixels = (
        registry_cases.make_test_pixels()[..., [0, 0, 0, 3]]
        if alpha
        else harness.as_rgba(registry_cases.make_test_pixels()[..., 0])
    )

    def run_in_gimp():
        layer = g.create_layer(pixels, base="GRAY", alpha=alpha)
        image = g.run_effect(effect, layer, **registry_cases.get_small_arguments(effect))
        assert image.get_base_type() == g.Gimp.ImageBaseType.GRAY and layer.has_alpha() == alpha
        color_result = harness.render(effect, pixels, **registry_cases.get_small_arguments(effect))[0]
        gray_layer = g.create_layer(color_result, base="GRAY", alpha=g.list_layers(image)[0].has_alpha())
        return g.read_frames(image)[0], g.read_pixels(gray_layer)

    assert_nearly_equal(*gimp(run_in_gimp))


def create_indexed_layer():
    layer = g.create_layer(registry_cases.make_test_pixels()[..., :3])
    layer.get_image().convert_indexed(
        g.Gimp.ConvertDitherType.NONE, g.Gimp.ConvertPaletteType.GENERATE, 16, False, True, ""
    )
    return layer


@pytest.mark.parametrize("effect", registry_cases.select_effects_with("frames", registry_cases.LAYER_EFFECTS))
def test_indexed_layer_is_accepted_as_input_but_not_filtered_in_place(gimp, effect):
    arguments = registry_cases.get_small_arguments(effect, frames=2)

    def run_in_gimp():
        layer = create_indexed_layer()
        if effect in registry_cases.FILTERS:
            assert "Mode ▸ RGB" in registry_cases.capture_error(lambda: g.run_effect(effect, layer))
        return g.read_pixels(layer), g.read_frames(g.run_effect(effect, layer, **arguments))

    source, frames = gimp(run_in_gimp)
    assert registry_cases.compute_difference(frames, harness.render(effect, source, **arguments)).max() == 0


@pytest.mark.parametrize(
    "effect", registry_cases.select_effects_with("frames", registry_cases.COLOR_LAYER_EFFECTS)
)
def test_new_frames_keep_the_profile(gimp, effect):
    # White has the same channel values in every profile.
    arguments = registry_cases.get_small_arguments(
        effect, frames=2, **({"color": "#ffffff"} if effect == "rim-light" else {})
    )

    def run_in_gimp():
        layer = create_adobe_rgb_layer(registry_cases.make_test_pixels(), "U8_NON_LINEAR")
        image = g.run_effect(effect, layer, **arguments)
        assert image.get_color_profile().is_equal(create_adobe_rgb_profile())
        return g.read_raw_pixels(layer), g.read_raw_pixels(g.list_layers(image)[0])

    raw_pixels, frame = gimp(run_in_gimp)
    assert_nearly_equal(frame, harness.render(effect, raw_pixels, **arguments)[0])


@pytest.mark.parametrize("precision", ["U16_NON_LINEAR", "FLOAT_LINEAR"])
@pytest.mark.parametrize(
    "mode_arguments", [{}, {"editable": True}, {"frames": 2}], ids=["pixels", "live", "frames"]
)
@pytest.mark.parametrize(
    ("effect", "arguments"),
    [
        ("glitch", {"strength": 1, "paper": "#d03020", "ink": "#30c040"}),
        ("rim-light", {"color": "#d03020", "width": 20}),
    ],
)
def test_color_argument_is_converted_to_display_p3(gimp, effect, arguments, mode_arguments, precision):
    black = harness.as_rgba(np.zeros((140, 150, 3), np.uint8))

    def run_in_gimp():
        image = g.run_effect(
            effect, g.create_display_p3_layer(black, precision), **arguments, **mode_arguments
        )
        g.list_layers(image)[0].merge_filters()
        return g.read_pixels(g.list_layers(image)[0], np.float32)

    expected = harness.render(effect, black, **arguments, frames=mode_arguments.get("frames", 1))[0]
    assert expected[..., 0].max() > 128
    assert_nearly_equal(gimp(run_in_gimp), expected)


def test_gradient_is_converted_to_display_p3(gimp):
    """With a black sun gradient, a white layer takes the color of the ambient gradient."""
    white = np.ones((8, 8, 4), np.float32)

    def run_in_gimp(create_layer):
        g.Gimp.context_set_foreground(g.create_color("black"))
        g.Gimp.context_set_background(g.create_color("black"))
        lights = {
            "ambient_gradient": g.Gimp.Gradient.get_by_name("Incandescent"),
            "sun_gradient": g.Gimp.Gradient.get_by_name("FG to BG (RGB)"),
        }
        layer = create_layer(white)
        g.run_effect("day-night", layer, hour=15, night_fade=0, **lights)
        g.Gimp.context_set_default_colors()
        return g.read_pixels(layer, np.float32)

    assert_nearly_equal(gimp(run_in_gimp, g.create_display_p3_layer), gimp(run_in_gimp, g.create_layer))


def test_linear_profile_matches_its_non_linear_equivalent(gimp):
    def run_in_gimp():
        return [
            registry_cases.apply_effect(
                "distress", create_adobe_rgb_layer(registry_cases.make_test_pixels(), precision)
            )
            for precision in ("U16_NON_LINEAR", "FLOAT_LINEAR")
        ]

    assert registry_cases.compute_difference(*gimp(run_in_gimp)).mean() < 3


@pytest.mark.parametrize(("effect", "name", "is_data"), IMAGE_PARAMS)
def test_a_color_map_is_converted_and_a_data_map_is_not(gimp, effect, name, is_data):
    source = registry_cases.make_test_pixels(64, 32, 4)
    candidates = {
        "frames": 1,
        "type": "toy" if name in ("biome_map", "patterns", "biome_palette") else "terran",
    }
    candidates |= {"color_source": "strip"} if name == "strip" else {}
    candidates |= {"background_depth": np.full((32, 64), 128, np.uint8)} if name == "foreground_depth" else {}
    arguments = registry_cases.get_small_arguments(
        effect, **{key: candidates[key] for key in candidates.keys() & registry_cases.get_params(effect)}
    )

    def run_in_gimp():
        layer = create_adobe_rgb_layer(registry_cases.make_test_pixels(64, 32, 3))
        image = g.run_effect(
            effect,
            *[g.create_layer(source)] * (effect in registry_cases.LAYER_EFFECTS),
            **arguments | {name: layer},
        )
        return (
            g.read_raw_pixels(layer, np.uint16),
            g.read_pixels(layer, np.uint16),
            g.read_pixels(image.get_layers()[0]),
        )

    raw_pixels, colors, result = gimp(run_in_gimp)
    expected, unexpected = (
        harness.render(
            effect, source if effect in registry_cases.LAYER_EFFECTS else None, **arguments | {name: pixels}
        )[0]
        for pixels in ([raw_pixels, colors] if is_data else [colors, raw_pixels])
    )
    assert registry_cases.compute_difference(result, expected).max() <= 1
    assert (
        np.array_equal(expected, unexpected)
        or registry_cases.compute_difference(result, expected).sum()
        < registry_cases.compute_difference(result, unexpected).sum()
    )


def test_a_foreground_is_converted_to_the_targets_profile(gimp):
    red = np.full((140, 150, 4), (200, 30, 30, 255), np.uint8)
    result = gimp(
        lambda: registry_cases.apply_effect(
            "depth-composite", create_adobe_rgb_layer(registry_cases.make_test_pixels()), foreground=red
        )
    )
    assert registry_cases.compute_difference(result, red).max() <= 1


@pytest.mark.parametrize("layer_kind", ["indexed", "gray", "one pixel", "square", "widest"])
def test_any_layer_is_accepted_as_a_surface_map(gimp, layer_kind):
    shape = {"one pixel": (1, 1), "square": (99, 99), "widest": (16384, 3)}.get(layer_kind, (150, 140))
    base_arguments = {"type": "custom", "size": 48, "frames": 1, "lighting": 0}

    def run_in_gimp():
        pixels = registry_cases.make_test_pixels(*shape)[..., :3]
        layer = (
            create_indexed_layer()
            if layer_kind == "indexed"
            else g.create_layer(pixels, base="GRAY" if layer_kind == "gray" else "RGB")
        )
        return g.read_pixels(layer), g.read_frames(
            g.run_effect("planet", **base_arguments, surface_map=layer)
        )

    surface, frames = gimp(run_in_gimp)
    assert np.array_equal(frames, harness.render("planet", **base_arguments, surface_map=surface))
    assert np.array_equal(frames[0, ..., 3], frames[0, ..., 3].T)


@pytest.mark.parametrize("effect", registry_cases.COLOR_LAYER_EFFECTS)
def test_color_of_transparent_pixels_causes_no_fringe(gimp, effect):
    def make_sprite(transparent_color):
        pixels = np.full((64, 64, 4), (*transparent_color, 0), np.uint8)
        pixels[20:44, 20:44] = 255, 0, 0, 255
        return pixels

    sprites = [make_sprite(transparent_color) for transparent_color in [(0, 255, 0), (0, 0, 0), (255, 0, 0)]]
    green, black, red = gimp(
        lambda: [registry_cases.apply_effect(effect, g.create_layer(pixels)) for pixels in sprites]
    )
    assert (
        max(
            registry_cases.compute_difference(green, red).max(),
            registry_cases.compute_difference(black, red).max(),
        )
        <= 1
    )


@pytest.mark.parametrize("effect", registry_cases.FILTERS)
def test_an_opaque_layer_stays_opaque_to_its_edges(gimp, effect):
    translucent = dict.fromkeys(
        registry_cases.get_params(effect, "buffer"),
        (registry_cases.make_test_pixels() * [0.5, 1, 1, 0.75]).astype(np.uint8)
        * (np.arange(150) % 7 > 0)[:, None],
    )
    assert (
        gimp(
            lambda: registry_cases.apply_effect(
                effect, g.create_layer(registry_cases.make_test_pixels()[..., :3]), **translucent
            )
        )[..., 3].min()
        == 255
    )


@pytest.mark.parametrize("effect", registry_cases.COLOR_LAYER_EFFECTS)
def test_layers_one_pixel_wide_or_high_match_the_kernel(gimp, effect):
    images = [
        registry_cases.make_test_pixels(1, 1),
        registry_cases.make_test_pixels(1, 10_000),
        registry_cases.make_test_pixels(10_000, 1),
    ]
    results = gimp(lambda: [registry_cases.apply_effect(effect, g.create_layer(pixels)) for pixels in images])
    for result, pixels in zip(results, images, strict=True):
        assert (
            registry_cases.compute_difference(
                result, harness.render(effect, pixels, **registry_cases.get_small_arguments(effect))[0]
            ).max()
            == 0
        )


@pytest.mark.parametrize(("effect", "argument"), [("depth-composite", "foreground"), ("paint", "depth_map")])
def test_image_aligned_input_is_positioned_for_each_target_layer(gimp, effect, argument):
    def run_in_gimp(is_single_call):
        image = g.create_image(200, 100)
        layer_bounds = [((64, 48), (0, 0)), ((64, 48), (64, 9)), ((128, 30), (-7, 40))]
        layers = [
            g.create_layer(registry_cases.make_test_pixels(*size), image, offset=offset)
            for size, offset in layer_bounds
        ]
        input_layer = g.create_layer(registry_cases.make_test_pixels(90, 60, 2), image, offset=(10, 5))
        for targets in [layers] if is_single_call else [[layer] for layer in layers]:
            g.run_effect(effect, *targets, **{argument: input_layer})
        return [g.read_pixels(layer) for layer in layers]

    assert all(map(np.array_equal, gimp(run_in_gimp, True), gimp(run_in_gimp, False)))
