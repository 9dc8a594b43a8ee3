"""Generates small, seeded random jobs for any registered effect from its descriptor."""

import hashlib

import numpy as np

from tests import render_harness as harness

EFFECTS = [name for name, effect in harness.get_registry().items() if effect["kind"] != "exporter"]
# Upper limits for the parameters that determine a job's run time.
SIZE_LIMITS = {"size": 40, "width": 64, "height": 40, "frames": 3}
RAMP_NAMES = ("sea", "land", "land-3", "band", "surface", "cloud", "glow", "halo", "gas", "outline")


def list_render_params(effect):
    """Returns the parameters that affect the pixels, which excludes the output options except "frames".

    It also excludes "palette-file", which the GIMP plug-in converts to "palette".
    """
    return [
        param
        for param in harness.get_registry()[effect]["params"]
        if (not param["output_option"] or param["name"] == "frames") and param["name"] != "palette-file"
    ]


def make_random_image(rng, dtype=np.uint8, shape=(28, 56)):
    """Returns colored waves plus noise, with an opaque center and a transparent border."""
    ys, xs = np.indices(shape) / np.reshape(shape, (2, 1, 1))
    waves = [np.sin(rng.uniform(4, 14) * xs + rng.uniform(4, 14) * ys + rng.uniform(0, 7)) for _ in range(3)]
    color = np.clip(0.5 + 0.4 * np.dstack(waves) + rng.normal(0, 0.08, (*shape, 3)), 0, 1)
    rgba = np.dstack([color, np.clip(4 - 8 * np.hypot(xs - 0.5, ys - 0.5), 0, 1)])
    return (rgba * (1 if np.dtype(dtype).kind == "f" else np.iinfo(dtype).max)).astype(dtype)


def make_random_color(rng):
    return f"#{rng.integers(1 << 24):06x}"


def make_random_ramps(rng, extreme):
    """Returns text for "ramps" with some of RAMP_NAMES, each with colors, automatic tones and gaps."""

    def make_tones():
        tone_count = rng.choice([1, 7, 16]) if extreme else rng.integers(2, 8)
        return " ".join(
            rng.choice([make_random_color(rng), "auto", "-"], p=[0.8, 0.1, 0.1]) for _ in range(tone_count)
        )

    return "; ".join(f"{name}: {make_tones()}" for name in RAMP_NAMES if rng.random() < 0.6)


def make_random_number(param, rng, extreme):
    low, high = (param["min"], param["max"]) if extreme else (param["slider_min"], param["slider_max"])
    if param["name"] in SIZE_LIMITS:
        low, high = (
            (low if extreme else min(SIZE_LIMITS[param["name"]] // 2 + 1, high)),
            max(low, SIZE_LIMITS[param["name"]]),
        )
    value = rng.uniform(low, high)
    if extreme:
        value = rng.choice([value, low, high, low + (value - low) * 1e-4, np.clip(0, low, high)])
    return float(value) if param["type"] == "double" else round(value)


def make_random_value(param, rng, extreme=False):
    """Draws a value for param from its slider range or, if extreme, from its full range with a bias to the
    limits."""
    match param["type"]:
        case "bool":
            return bool(rng.integers(2))
        case "choice":
            return str(rng.choice(param["choices"]))
        case "color":
            return make_random_color(rng) + (rng.choice(["", "01"]) if extreme else "")
        case "gradient" | "palette":
            return " ".join(make_random_color(rng) for _ in range(rng.choice([1, 2, 256]) if extreme else 6))
        case "buffer":
            return make_extreme_image(rng) if extreme else make_random_image(rng)
        case "text" if "catalog" in param:
            return str(rng.choice([entry["name"] for entry in param["catalog"]]))
        case "text":
            return make_random_ramps(rng, extreme)
        case _:
            return make_random_number(param, rng, extreme)


def make_extreme_image(rng):
    """Returns an image of random precision and degenerate size. A float one may contain NaN and
    infinities."""
    result = make_random_image(
        rng, harness.DTYPES[rng.integers(3)], [(1, 1), (1, 90), (70, 1), (2, 17), (28, 56)][rng.integers(5)]
    )
    if result.dtype.kind == "f" and rng.integers(2):
        result.flat[rng.integers(result.size, size=6)] = [np.nan, np.inf, -np.inf, -3, 1e30, 40]
    return result


def make_random_job(effect, seed, fraction, extreme=False):
    """Returns render arguments in which about fraction of the parameters have random values."""
    rng = np.random.default_rng([seed, *effect.encode()])
    arguments = {}
    for param in list_render_params(effect):
        if param["name"] in SIZE_LIMITS and not param["auto"]:
            arguments[param["name"]] = round(np.clip(SIZE_LIMITS[param["name"]], param["min"], param["max"]))
        if rng.random() < fraction or (param["name"] in ("type", "style") and seed > 0):
            arguments[param["name"]] = make_random_value(param, rng, extreme)
    # A variant is valid only with its own type.
    arguments |= next(
        (entry for entry in harness.list_variants() if entry["variant"] == arguments.get("variant")), {}
    )
    if harness.get_registry()[effect]["kind"] != "generator":
        arguments["source"] = (
            make_extreme_image(rng) if extreme else make_random_image(rng, harness.DTYPES[seed % 3])
        )
    elif any(param["name"] == "precision" for param in harness.get_registry()[effect]["params"]):
        arguments["precision"] = ("8-bit", "16-bit", "float")[seed % 3]
    return arguments


def hash_outputs(effect, arguments, **options):
    """Returns each output's shape and SHA-1 by name, or the error message if the effect rejects arguments."""
    try:
        outputs = harness.run_effect(effect, **arguments, **options).outputs
    except harness.EffectError as error:
        return str(error)
    return {
        name: (frames.shape, hashlib.sha1(frames.tobytes()).hexdigest()) for name, frames in outputs.items()
    }


def render_random_jobs(effect, jobs_per_12_params, extreme=False, **options):
    """Yields (arguments, hashes) for a number of accepted jobs that grows with the effect's parameter
    count."""
    remaining_count = max(3, jobs_per_12_params * len(list_render_params(effect)) // 12)
    fractions = (0.15, 0.5, 0.9) if extreme else (0, 0.2, 0.4)
    for seed in range(30 * remaining_count):
        arguments = make_random_job(effect, seed, fractions[(seed + seed // 3) % 3], extreme)
        result = hash_outputs(effect, arguments, **options)
        if isinstance(result, dict):
            yield arguments, result
            remaining_count -= 1
        if remaining_count == 0:
            return
    raise AssertionError(f"{effect} rejected too many random jobs; {remaining_count} more are required")
