"""Times procedures in real GIMP, from the call to its return, against baseline-plug-in.c."""

import os
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from tests import render_harness as harness
from tests.bench.table import Row
from tests.gimp import gimp_helpers as g
from tests.gimp import registry_cases
from tests.gimp.session import Session

# Makes GIMP start each plug-in under time(1), which prints its peak resident memory in kB.
PEAK_MEMORY_ENV = {
    "GIMP_PLUGIN_DEBUG_WRAP": "all,run",
    "GIMP_PLUGIN_DEBUG_WRAPPER": "/usr/bin/time -f peak=%M:%C",
}
PRECISIONS = {"8-bit": "U8_NON_LINEAR", "float": "FLOAT_LINEAR"}


@dataclass(frozen=True)
class Layers:
    """Describes an image of `count` layers that each hold a tiled photograph."""

    width: int
    height: int
    count: int = 1
    precision: str = "8-bit"

    def __str__(self) -> str:
        return f"{self.count} × " * (self.count > 1) + f"{self.width}×{self.height} {self.precision}"

    def create(self) -> list:
        """Creates the image and returns its layers. Runs inside GIMP."""
        earth = harness.load_image(harness.XPLANET_IMAGES / "earth.jpg")
        pixels = earth[np.arange(self.height) % earth.shape[0]][:, np.arange(self.width) % earth.shape[1]]
        first_layer = g.create_layer(pixels, precision=PRECISIONS[self.precision])
        return [first_layer] + [
            g.create_layer(pixels, first_layer.get_image(), name=str(i)) for i in range(1, self.count)
        ]


@dataclass
class Job:
    """A call of orrery-EFFECT on `layers`. Each Path or Layers in `arguments` becomes a layer."""

    effect: str
    arguments: dict = field(default_factory=dict)
    layers: Layers | None = None

    def prepare(self) -> tuple:
        """Returns a function that runs the procedure, and its input image or None. Runs inside GIMP."""
        arguments = {name: _convert_argument(value) for name, value in self.arguments.items()}
        if self.layers:
            arguments["drawables"] = self.layers.create()
            arguments["image"] = arguments["drawables"][0].get_image()
        return g.prepare_call(f"orrery-{self.effect}", **arguments), arguments.get("image")


def get_required_layers(effect: str, layers: Layers | None) -> dict[str, Layers]:
    """Returns the layer arguments that `effect` requires, each with the size of `layers`."""
    names = {"map", "foreground"} & registry_cases.get_params(effect).keys()
    return {name: replace(layers, count=1) for name in names}


def make_fill_job(width: int, height: int, frame_count: int, precision: str = "8-bit") -> Job:
    """Returns the baseline for a generator: new layers of constant pixels."""
    enum_value = {"8-bit": 150, "float": 650}[precision]  # GimpPrecision
    return Job("baseline", {"width": width, "height": height, "frames": frame_count, "precision": enum_value})


def make_round_trip_job(layers: Layers) -> Job:
    """Returns the baseline for a filter: each layer is read and written back unchanged."""
    return Job("baseline", layers=layers)


def _convert_argument(value):
    if isinstance(value, Layers):
        return value.create()[0]
    return g.create_layer(harness.load_image(value), alpha=False) if isinstance(value, Path) else value


def _measure_interleaved(jobs: tuple[Job, ...], repeat: int) -> list[float]:
    """Returns each job's minimum time in ms. Runs are interleaved, so system load affects all equally."""
    calls = [job.prepare() for job in jobs]
    min_ms = [np.inf] * len(jobs)
    for _ in range(repeat):
        for i, (call, input_image) in enumerate(calls):
            ms, result = g.time_call(call)
            min_ms[i] = min(min_ms[i], ms)
            if result != input_image:
                result.delete()
    return min_ms


class BenchSession(Session):
    """A GIMP session that has the baseline plug-in, and records the memory use of plug-ins."""

    def __init__(self) -> None:
        super().__init__(PEAK_MEMORY_ENV)
        link = Path(os.environ["GIMP3_DIRECTORY"], "plug-ins/orrery-baseline/orrery-baseline")
        if not link.parent.exists():
            link.parent.mkdir()
            link.symlink_to(Path(os.environ["ORRERY_BUILD"], "plugins/gimp/orrery-baseline"))

    def measure_jobs(self, *jobs: Job, repeat: int = 5) -> tuple[list[float], float]:
        """Returns each job's minimum time in ms, and the peak memory of Orrery's plug-in in MB."""
        times = self(_measure_interleaved, jobs, repeat)
        peaks_kb = re.findall(r"peak=(\d+):\S*/orrery ", self.log_output)
        return times, max(map(int, peaks_kb), default=0) / 1000

    def compare_jobs(
        self, label: str, job: Job, baseline: Job, max_ratio: float | None, repeat: int = 5
    ) -> Row:
        (orrery_ms, baseline_ms), peak_mb = self.measure_jobs(job, baseline, repeat=repeat)
        baseline_label = "a no-op round trip" if baseline.layers else "a plain fill"
        return Row(label, orrery_ms, baseline_label, baseline_ms, max_ratio, peak_mb)
