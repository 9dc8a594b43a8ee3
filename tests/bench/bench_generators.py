"""Times every procedure that creates layers, against a plug-in that fills as many of the same size."""

from collections.abc import Iterator

from tests.bench.gimp import BenchSession, Job, Layers, make_fill_job, get_required_layers
from tests.bench.table import Row
from tests.gimp import registry_cases

# The side in pixels, the frame count and the precision.
CASES = [(64, 1, "8-bit"), (64, 100, "8-bit"), (512, 7, "float"), (512, 100, "8-bit"), (2048, 1, "8-bit")]


def make_job(effect: str, side: int, frame_count: int, precision: str) -> Job | None:
    """Returns None if `effect` does not support `frame_count` or `precision`."""
    params = registry_cases.get_params(effect)
    layers = Layers(side, side, precision=precision) if effect in registry_cases.LAYER_EFFECTS else None
    has_precision = "precision" in params or effect in registry_cases.COLOR_LAYER_EFFECTS
    if (frame_count > 1 and "frames" not in params) or (precision != "8-bit" and not has_precision):
        return None
    candidates = {"size": side, "width": side, "height": side, "frames": frame_count, "precision": precision}
    arguments = {name: value for name, value in candidates.items() if name in params}
    if "width" in arguments:
        arguments.pop("size", None)
    return Job(effect, arguments | get_required_layers(effect, layers), layers)


def get_result_shape(job: Job) -> tuple[int, int, int]:
    """Runs `job` inside GIMP, and returns the width, height and layer count of its result."""
    image = job.prepare()[0]()
    return image.get_width(), image.get_height(), len(image.get_layers())


def run_benchmarks() -> Iterator[Row]:
    with BenchSession() as bench:
        for effect in registry_cases.GENERATORS + registry_cases.list_effects_of_kind("converter"):
            for side, frame_count, precision in CASES:
                if job := make_job(effect, side, frame_count, precision):
                    width, height, layer_count = bench(get_result_shape, job)
                    label = f"{effect}, {Layers(width, height, layer_count, precision)}"
                    yield bench.compare_jobs(
                        label, job, make_fill_job(width, height, layer_count, precision), None, repeat=2
                    )
