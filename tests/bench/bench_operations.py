"""Times the GEGL operations as GIMP merges them into a layer, against a no-op and GEGL's equivalents."""

from collections.abc import Iterator

import numpy as np

from tests.bench.table import Row
from tests.gimp import gimp_helpers as g
from tests.gimp.session import Session

OPERATIONS = ["sepia", "glitch", "distress", "paint", "day-night", "rim-light"]
# A job is a list of filters, and a filter is an operation's name and its properties.
NO_OP_JOB = [("bench:no-op", {})]
GEGL_DISTRESS_JOB = [("gegl:sepia", {}), ("gegl:noise-rgb", {}), ("gegl:vignette", {}), ("gegl:ripple", {})]
SLOWEST_SETTINGS = [
    ("glitch", {"strength": 0.95}),
    ("distress", {"factor": 1.0, "wobble": 2.0}),
    ("paint", {"brush": "six", "passes": 6}),
    ("rim-light", {"width": 64}),
]
# Orrery's operation, the baseline's label and job, and the target speed-up.
GEGL_EQUIVALENTS = [
    ("sepia", "gegl:sepia", GEGL_DISTRESS_JOB[:1], 3),
    ("distress", "sepia, noise, vignette and ripple", GEGL_DISTRESS_JOB, 12),
    ("paint", "gegl:oilify, radius 2", [("gegl:oilify", {"mask-radius": 2})], 15),
]


def make_test_image(width: int, height: int, dtype: type) -> np.ndarray:
    """Returns random 20 px blocks. 2 % are transparent, so that rim-light has edges in every region."""
    blocks = np.random.default_rng(0).random((height // 20, width // 20, 4), np.float32)
    blocks[..., 3] = blocks[..., 3] > 0.02
    return (blocks if dtype == np.float32 else blocks * 255).astype(dtype).repeat(20, 0).repeat(20, 1)


def measure_merge_ms(original, filters: list) -> float:
    """Returns the time to merge `filters`, in order, into a copy of the layer `original`."""
    image = original.get_image().duplicate()
    image.undo_disable()
    layer = image.get_layers()[0]
    total_ms = 0
    for name, properties in filters:
        drawable_filter = g.Gimp.DrawableFilter.new(layer, name, "")
        for key, value in properties.items():
            drawable_filter.get_config().set_property(key, value)
        total_ms += g.time_call(lambda drawable_filter=drawable_filter: layer.merge_filter(drawable_filter))[
            0
        ]
    image.delete()
    return total_ms


def measure_interleaved(size: tuple[int, int], dtype: type, jobs: list, repeat: int) -> np.ndarray:
    """Returns each job's minimum time in ms. Runs are interleaved, so system load affects all equally."""
    original = g.create_layer(make_test_image(*size, dtype))
    return np.min([[measure_merge_ms(original, job) for job in jobs] for _ in range(repeat)], axis=0)


def run_benchmarks() -> Iterator[Row]:
    jobs = [NO_OP_JOB] + [[(f"orrery:{name}", {})] for name in OPERATIONS]
    with Session() as gimp:
        for size, dtype, repeat in (
            ((3840, 2160), np.uint8, 5),
            ((3840, 2160), np.float32, 3),
            ((320, 180), np.uint8, 15),
            ((320, 180), np.float32, 15),
        ):
            no_op_ms, *times = gimp(measure_interleaved, size, dtype, jobs, repeat)
            for name, ms in zip(OPERATIONS, times, strict=True):
                yield Row(
                    f"orrery:{name}, {size[0]} x {size[1]}, {np.dtype(dtype)}", ms, "a no-op", no_op_ms, 3
                )
        jobs = [NO_OP_JOB, *([(f"orrery:{name}", properties)] for name, properties in SLOWEST_SETTINGS)]
        no_op_ms, *times = gimp(measure_interleaved, (3840, 2160), np.uint8, jobs, 3)
        for (name, properties), ms in zip(SLOWEST_SETTINGS, times, strict=True):
            settings = ", ".join(f"{key} {value}" for key, value in properties.items())
            yield Row(f"orrery:{name}, {settings}, 3840 x 2160, uint8", ms, "a no-op", no_op_ms, 8)
        for name, baseline_label, filters, speedup in GEGL_EQUIVALENTS:
            orrery_ms, gegl_ms = gimp(
                measure_interleaved, (3840, 2160), np.uint8, [[(f"orrery:{name}", {})], filters], 2
            )
            yield Row(f"orrery:{name}, 3840 x 2160, uint8", orrery_ms, baseline_label, gegl_ms, 1 / speedup)
