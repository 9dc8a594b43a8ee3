"""Times the kernels of orbs, gauges, starfields and deep-sky bodies, against the baseline shader."""

from collections.abc import Iterator

from tests import render_harness as harness
from tests.bench.shader import measure_shader_ms
from tests.bench.table import Row

SQUARE = {"width": 512, "height": 512}
JOBS = {
    "orb, full": ("orb", {"size": 512, "level": 1}),
    "gauge": ("gauge", SQUARE),
    "starfield": ("starfield", SQUARE),
    "black hole": ("planet", {"type": "black-hole", "size": 512}),
    "galaxy": ("planet", {"type": "galaxy", "size": 512}),
    "fly-around": ("planet", {"fly_around": True, "size": 512}),
}


def run_benchmarks() -> Iterator[Row]:
    baseline_ms = measure_shader_ms(repeat=3)
    for name, (effect, arguments) in JOBS.items():
        for style in "realistic", "toon", "pixel":
            orrery_ms = harness.measure_kernel_ms(effect, repeat=3, frames=64, style=style, **arguments)
            yield Row(
                f"{name}, {style}, 64 frames of 512²", orrery_ms, "planet shader", baseline_ms, max_ratio=2
            )
