"""Runs the dialog's preview engine without a window, through orrery-preview, in a 640 × 512 viewport."""

import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tests import render_harness as harness

VIEW_WIDTH, VIEW_HEIGHT = 640, 512


@dataclass
class Preview:
    """The timings of all steps, and the viewport's contents after the last one."""

    first_ms: list  # for each step, the latency of the first draft
    exact_ms: list  # for each step, the latency of the exact result
    origin: tuple  # x and y of pixels within the rendered frame
    size: tuple  # width and height of the result
    pixels: np.ndarray  # premultiplied RGBA


def run_preview(effect, steps, source=None, **options):
    """Runs the preview and returns a Preview. options are those of orrery-preview.

    Each of steps is a dict of argument changes, applied once the previous step is displayed. An image
    argument in a step takes source as its value.
    """
    command = [Path(os.environ["ORRERY_BUILD"], "tests/gui/orrery-preview"), effect]
    command += [
        " ".join(f"{name.replace('_', '-')}={value}" for name, value in step.items()) for step in steps
    ]
    if harness.get_registry()[effect]["kind"] != "generator":
        options.setdefault("layers", 1)
    with tempfile.NamedTemporaryFile() as file:
        if source is not None:
            harness.as_rgba(source).tofile(file.name)
            options |= {
                "source": file.name,
                "source_width": source.shape[1],
                "source_depth": harness.DTYPES.index(source.dtype),
            }
        command += [
            f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")
            for name, value in options.items()
        ]
        process = subprocess.run(command, capture_output=True, timeout=120)
    if process.returncode == 1:
        raise harness.EffectError(process.stderr.decode().strip())
    assert process.returncode == 0 and not process.stderr, (
        f"{command}: {process.returncode} {process.stderr.decode()}"
    )
    *times, header, data = process.stdout.split(b"\n", len(steps) + 1)
    x, y, width, height, *size = map(int, header.split())
    argb = np.frombuffer(data, np.uint32).reshape(height, width, 1)
    pixels = (argb >> np.array([16, 8, 0, 24], np.uint32)).astype(np.uint8)
    first_ms, exact_ms = np.array([line.split() for line in times], float).T.tolist()
    return Preview(first_ms, exact_ms, (x, y), tuple(size), pixels)


def get_required_images(effect, value="source"):
    """Returns the effect's required image arguments, each with value."""
    return dict.fromkeys({"depth-composite": ["foreground"], "dudv-warp": ["map"]}.get(effect, []), value)
