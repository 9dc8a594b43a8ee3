"""Times fractal noise, and the generation of whole worlds, against GEGL's simplex noise."""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

from tests import render_harness as harness
from tests.bench.table import Row

BASELINE_LABEL = "gegl:simplex-noise, 8 octaves of 2D at 2048×1024"


def measure_noise_ms() -> Iterator[float]:
    """Returns Orrery's time, then GEGL's."""
    program = Path(os.environ["ORRERY_BUILD"]) / "tests/bench/bench-noise"
    return map(float, subprocess.check_output([program]).split())


def measure_maps_ms(world_type: str, width: int) -> float:
    """Times the generation of a world and every row of its maps, without writing layers."""
    return harness.run_effect(
        "planet-maps", type=world_type, width=width, repeat=3, flags=["--quiet"]
    ).prepare_ms


def run_benchmarks() -> Iterator[Row]:
    orrery_ms, gegl_ms = measure_noise_ms()
    yield Row("8 octaves of 3D noise, 2048×1024", orrery_ms, BASELINE_LABEL, gegl_ms, max_ratio=0.1)
    for world_type in ("terran", "ocean", "desert", "ice"):
        for width in (64, 2048):
            yield Row(
                f"{world_type}, seed to maps {width} wide",
                measure_maps_ms(world_type, width),
                BASELINE_LABEL,
                gegl_ms,
            )
