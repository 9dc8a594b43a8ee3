"""Non-default values for any parameter of the registry, to test that each explicit argument takes effect."""

import numpy as np

from tests import render_harness as harness
from tests.kernel import cases

SOURCE = cases.make_random_image(np.random.default_rng(1), shape=(72, 96))
OPAQUE_MAP = cases.make_random_image(np.random.default_rng(2))[..., :3]
GRAY_MAP = np.repeat(np.maximum(OPAQUE_MAP[..., :1], 120), 3, axis=2)
NORMAL_MAP = np.dstack([64 + OPAQUE_MAP[..., :2] // 2, np.full(OPAQUE_MAP.shape[:2], 235, np.uint8)])
COLOR_LIST = "#100020 #d02080 #20e0a0 #ffffe0"
RAMPS = "; ".join(f"{name}: #ff20d0 #401060" for name in ("sea", "land", "band", "surface", "gas"))
PALETTE_FILE = harness.SOURCE_ROOT / "tests/gimp/stored/palette.gpl"

# By (effect, parameter): extra arguments that make the parameter's effect visible where the defaults hide it,
# as they hide a color beyond the gauge's level. They do not change which parameters are active.
REVEALING_ARGUMENTS = {
    ("gauge", "low-color"): {"level": 0.1},
    ("glitch", "rate"): {"fps": 5},
    ("distress", "static-lines"): {"static": 2},
    ("rim-light", "layer-edges"): {"source": OPAQUE_MAP},
    ("terrain", "wrap"): {"source": OPAQUE_MAP},
    ("dudv-warp", "compression"): {"spin": 0},
    ("day-night", "night-fade"): {"hour": 0},
    ("dudv-warp", "wrap-y"): {"velocity-y": 0.9},
}


def get_base_arguments(effect):
    """Returns the arguments of a small job with several frames."""
    arguments = {"size": 56, "frames": 3, "map": OPAQUE_MAP, "foreground": SOURCE}
    if effect in ("starfield", "planet-maps", "terrain"):
        arguments |= {"width": 96, "height": 96}
    names = {param["name"] for param in harness.get_registry()[effect]["params"]}
    return {name: value for name, value in arguments.items() if name in names}


def list_numeric_values(param):
    """Returns test values within the slider range of a numeric param. Sizes and frame counts stay small."""
    if param["name"] in ("size", "width", "height", "diameter", "max-size"):
        return [40, 100]
    if param["name"] == "frames":
        return [2]
    low, high = param["slider_min"], param["slider_max"]
    values = [low + (high - low) * fraction for fraction in (0.93, 0.13, 0.01)]
    return values if param["type"] == "double" else [max(round(value), 1) for value in values]


def list_values(param, context=None):
    """Returns non-default values for param. If it is active, at least one of them must change the result.

    context holds the other arguments, whose type selects the variants.
    """
    match param["type"]:
        case "bool":
            return [param["default"] != "true"]
        case "choice":
            return [choice for choice in param["choices"] if choice != param["default"]][::-1]
        case "color":
            return ["#ff20d0"]
        case "gradient" | "palette":
            return [COLOR_LIST]
        case "buffer":
            maps = {"normal-map": NORMAL_MAP, "height-map": GRAY_MAP, "specular-map": GRAY_MAP}
            return [maps.get(param["name"], cases.make_random_image(np.random.default_rng(5)))]
        case "text" if "catalog" in param:
            planet_type = (context or {}).get("type", "terran")
            return [entry["name"] for entry in param["catalog"] if entry["type"] == planet_type] or ["auto"]
        case "text":
            return [{"ramps": RAMPS, "palette-file": str(PALETTE_FILE)}[param["name"]]]
        case "seed":
            return list(range(7, 19))
        case _:
            return list_numeric_values(param)
