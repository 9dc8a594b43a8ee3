"""Builds and times baseline-shader.c, the baseline for planets."""

import functools
import os
import subprocess
import sys
from pathlib import Path

from tests.render_harness import XPLANET_IMAGES

TARGET = "tests/bench/baseline-shader"


@functools.cache
def _build_program() -> Path:
    build_directory = Path(os.environ["ORRERY_BUILD"])
    subprocess.check_call(["ninja", "-C", build_directory, "--quiet", TARGET], stdout=sys.stderr)
    return build_directory / TARGET


def measure_shader_ms(size: int = 512, frame_count: int = 64, repeat: int = 5) -> float:
    """Returns the minimum time of `repeat` runs, without mipmaps."""
    maps = [XPLANET_IMAGES / "earth.jpg", XPLANET_IMAGES / "night.jpg"]
    command = [_build_program(), *maps, str(size), str(frame_count)]
    return min(float(subprocess.check_output(command, stderr=subprocess.DEVNULL)) for _ in range(repeat))
