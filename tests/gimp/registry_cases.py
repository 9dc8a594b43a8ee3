"""Lists of registered effects, small arguments for each, and comparisons shared by the GIMP tests."""

import numpy as np

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g


def list_effects_of_kind(*kinds):
    """Returns the names of the effects whose kind is one of kinds."""
    return [name for name, effect in harness.get_registry().items() if effect["kind"] in kinds]


def get_params(effect, param_type=None):
    """Returns the effect's parameters by Python name (_ for -), optionally only those of param_type."""
    descriptors = harness.get_registry()[effect]["params"]
    return {
        param["name"].replace("-", "_"): param for param in descriptors if param_type in (None, param["type"])
    }


def select_effects_with(argument, effects):
    """Returns those of effects that have a parameter named argument."""
    return [effect for effect in effects if argument in get_params(effect)]


# planet-kit writes files instead of layers.
GENERATORS = [effect for effect in list_effects_of_kind("generator") if effect != "planet-kit"]
FILTERS = list_effects_of_kind("filter")
LAYER_EFFECTS = list_effects_of_kind("filter", "converter")  # the effects that take an input layer
# The input of terrain is a data map, so its layer's color model and profile are ignored.
COLOR_LAYER_EFFECTS = [effect for effect in LAYER_EFFECTS if effect != "terrain"]


def make_test_pixels(width=150, height=140, seed=0):
    """Returns a smooth RGBA pattern with a translucent corner. The default size exceeds one GIMP tile."""
    y, x = np.mgrid[:height, :width]
    waves = [np.sin(x / (7 + c + seed) + c) * np.cos(y / (11 - c) + seed) for c in range(3)]
    alpha = np.clip((x + y - 20) * 8, 40, 255)
    return np.dstack([*(wave * 90 + 140 for wave in waves), alpha]).round().astype(np.uint8)


def get_small_arguments(effect, **arguments):
    """Returns arguments that keep the job small and supply its required images, overridden by arguments."""
    sizes = {"size": 48, "width": 64, "height": 32, "frames": 3 if effect in GENERATORS else 1}
    required_images = {
        "map": make_test_pixels(70, 50, 1)[..., :3],
        "foreground": make_test_pixels(seed=2) // 2,
    }
    effect_params = get_params(effect)
    if (
        "size" in effect_params and "width" in effect_params
    ):  # an explicit width and height make "size" inactive
        del sizes["size"]
    if effect in FILTERS:  # a filter's size is its layer's
        del sizes["width"]
    return {
        name: value for name, value in (sizes | required_images).items() if name in effect_params
    } | arguments


def apply_effect(effect, layer, dtype=np.uint8, **arguments):
    """Inside GIMP: runs a filter or converter on layer, and returns the pixels of the first result frame."""
    image = g.run_effect(effect, layer, **get_small_arguments(effect, **arguments))
    return g.read_pixels(layer if image == layer.get_image() else g.list_layers(image)[0], dtype)


def compute_difference(first, second):
    """Returns each pixel's largest channel difference in 8-bit levels, with premultiplied alpha."""

    def premultiply(pixels):
        normalized = pixels / (1 if pixels.dtype.kind == "f" else np.iinfo(pixels.dtype).max)
        return np.concatenate([normalized[..., :3] * normalized[..., 3:], normalized[..., 3:]], axis=-1) * 255

    return np.abs(premultiply(first) - premultiply(second)).max(axis=-1)


def capture_error(function):
    """Inside GIMP: returns the error message of function, which must fail and create or modify no image."""
    before = g.Gimp.get_images()
    for image in before:
        image.clean_all()
    try:
        function()
    except harness.EffectError as error:
        assert g.Gimp.get_images() == before and not any(image.is_dirty() for image in before)
        return str(error)
    raise AssertionError("expected an EffectError, but the call succeeded")
