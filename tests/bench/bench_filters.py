"""Times every filter as a procedure, against a plug-in that copies the same pixels."""

from collections.abc import Iterator

from tests.bench.gimp import BenchSession, Job, Layers, get_required_layers, make_round_trip_job
from tests.bench.table import Row
from tests.gimp import registry_cases

CASES = [  # the input layers, and the target ratio to the baseline's time
    (Layers(3840, 2160), 2),
    (Layers(3840, 2160, precision="float"), 3),
    (Layers(320, 180), 3),
    (Layers(1280, 720, 7), 3),
    (Layers(320, 180, 100), 3),
]


def run_benchmarks() -> Iterator[Row]:
    with BenchSession() as bench:
        for layers, max_ratio in CASES:
            for effect in registry_cases.FILTERS:
                job = Job(effect, get_required_layers(effect, layers), layers)
                yield bench.compare_jobs(
                    f"{effect}, {layers}", job, make_round_trip_job(layers), max_ratio, repeat=3
                )
