"""Times the dialog's preview engine from an edit to the first new image, as the median of several edits."""

import statistics
from collections.abc import Iterator

import numpy as np

from tests import render_harness as harness
from tests.bench.table import Row, summarize_rows
from tests.gui import engine

BUDGET_MS = 50
STEP_COUNT = 5


def measure_edits(label, effect, settings, name, values, source=None) -> Row:
    """Sets the parameter `name` to each of `values`. The first value opens the preview, and is not timed."""
    result = engine.run_preview(effect, [settings | {name: value} for value in values], source)
    exact_ms = statistics.median(result.exact_ms[1:])
    first_ms = statistics.median(result.first_ms[1:])
    note = f"exact after {exact_ms:.0f} ms"
    return Row(f"{effect}, {label}: `{name}`", first_ms, "the time allowed", BUDGET_MS, 1, note=note)


def get_drag_values(param: dict) -> np.ndarray:
    """Returns the successive values of a simulated slider drag."""
    return np.linspace(0.4, 0.8, STEP_COUNT + 1) * min(param["max"], 30)


def measure_generator(effect: str, params: dict, slider: str | None) -> Iterator[Row]:
    size_param = "size" if "size" in params else "width"
    for size in (256, 512, 4096):
        label, settings = f"{size} px", {size_param: size}
        if slider:
            yield measure_edits(label, effect, settings, slider, get_drag_values(params[slider]))
        if "seed" in params:
            yield measure_edits(label, effect, settings, "seed", range(STEP_COUNT + 1))


def measure_planet(params: dict) -> Iterator[Row]:
    for name in ("sun-azimuth", "sea-level"):
        yield measure_edits("512 px", "planet", {"size": 512}, name, get_drag_values(params[name]))
    rows = [
        measure_edits(f"`{variant['variant']}`, 512 px", "planet", variant | {"size": 512}, "seed", range(4))
        for variant in harness.list_variants()
    ]
    yield from rows
    yield from summarize_rows("variant, 512 px: `seed`", rows)


def run_benchmarks() -> Iterator[Row]:
    earth = np.tile(harness.load_image(harness.XPLANET_IMAGES / "earth.jpg"), (3, 2, 1))[:2160, :3840]
    layers = {"320 × 180": earth[:180, :320], "4K": earth, "4K float": earth.astype(np.float32) / 255}
    for name, effect in harness.get_registry().items():
        params = {param["name"]: param for param in effect["params"]}
        double_params = (key for key, param in params.items() if param["type"] == "double" and key != "fps")
        slider = effect["animated_param"] or next(double_params, None)
        if effect["kind"] == "generator":
            yield from measure_generator(name, params, slider)
        elif effect["kind"] != "exporter":
            for label, layer in layers.items():
                yield measure_edits(
                    label,
                    name,
                    engine.get_required_images(name),
                    slider,
                    get_drag_values(params[slider]),
                    layer,
                )
        if name == "planet":
            yield from measure_planet(params)
