"""Times the planet, from maps and from a seed, against a fragment shader with preloaded maps."""

from collections.abc import Iterator
from dataclasses import replace

from tests import render_harness as harness
from tests.bench.gimp import BenchSession, Job, make_fill_job
from tests.bench.shader import measure_shader_ms
from tests.bench.table import Row

SHADER_LABEL = "the shader"
EARTH, NIGHT = harness.XPLANET_IMAGES / "earth.jpg", harness.XPLANET_IMAGES / "night.jpg"
# The features that the shader draws: surface, glow, clouds with their shadows, and atmosphere.
THREE_MAPS = {"surface_map": EARTH, "glow_map": NIGHT, "cloud_map": EARTH}
FIVE_MAPS = THREE_MAPS | {"type": "terran", "height_map": EARTH, "specular_map": EARTH}


def measure_kernels(shader_times: dict[int, float]) -> Iterator[Row]:
    """`shader_times` maps a frame count to the baseline shader's time in ms."""
    maps = {name: harness.load_image(path) for name, path in THREE_MAPS.items()}
    for label, frame_count, max_ratio, arguments in [
        ("rigid spin", 64, 1 / 4, {"cloud_drift": 0, "evolution": 0}),
        ("rigid spin, AVX2", 64, 1 / 2, {"cloud_drift": 0, "evolution": 0, "isa": "avx2"}),
        ("drifting clouds", 64, 1 / 2, {}),
        ("drifting clouds", 61, 1 / 2, {}),
        ("a moving sun", 64, None, {"sun_spin": 1}),
        ("lumps", 64, None, {"lumps": 0.3}),
    ]:
        if (
            "isa" in arguments
            and harness.run_effect("planet", size=1, frames=1, **arguments).isa != arguments["isa"]
        ):
            continue  # the build or the processor lacks this instruction set
        ms = harness.measure_kernel_ms("planet", repeat=7, size=512, frames=frame_count, **maps, **arguments)
        yield Row(
            f"Kernel, {frame_count} × 512² from maps, {label}",
            ms,
            SHADER_LABEL,
            shader_times[frame_count],
            max_ratio,
        )


def measure_procedures(bench: BenchSession, shader_times: dict[int, float]) -> Iterator[Row]:
    def measure_planet(label, frame_count, max_ratio, repeat=3, **arguments):
        (ms,), peak_mb = bench.measure_jobs(
            Job("planet", {"size": 512, "frames": frame_count} | arguments), repeat=repeat
        )
        return Row(
            f"Procedure, {frame_count} × 512² {label}",
            ms,
            SHADER_LABEL,
            shader_times.get(frame_count, 0),
            max_ratio,
            peak_mb,
        )

    row_64_frames = measure_planet("from five maps", 64, 1, **FIVE_MAPS)
    yield row_64_frames
    yield measure_planet("from five maps", 61, 1.5, **FIVE_MAPS)
    row_640_frames = measure_planet("from five maps", 640, 12, repeat=2, **FIVE_MAPS)
    yield replace(row_640_frames, baseline_label="64 frames", baseline_value=row_64_frames.value)

    (many_ms, few_ms), peak_mb = bench.measure_jobs(
        *(Job("planet", {"size": 64, "frames": count}) for count in (1280, 128)), repeat=2
    )
    yield Row("Procedure, 1280 × 64² from a seed", many_ms, "128 frames", few_ms, 12, peak_mb)
    (many_ms, few_ms), _ = bench.measure_jobs(
        make_fill_job(64, 64, 1280), make_fill_job(64, 64, 128), repeat=2
    )
    yield Row("GIMP alone: a plain fill of 1280 × 64²", many_ms, "128 frames", few_ms)
    (large_ms, small_ms), peak_mb = bench.measure_jobs(
        *(Job("planet", {"size": size}) for size in (810, 256)), repeat=2
    )
    yield Row("Procedure, 128 × 810² from a seed", large_ms, "128 × 256²", small_ms, 12, peak_mb)

    row_from_seed = measure_planet("from a seed, terran", 64, 1.5)
    yield row_from_seed
    (ms,), peak_mb = bench.measure_jobs(Job("planet", {"size": 4096, "frames": 1}), repeat=3)
    yield Row("Procedure, one 4096² still from a seed", ms, "64 × 512²", row_from_seed.value, 10, peak_mb)


def run_benchmarks() -> Iterator[Row]:
    shader_times = {
        frame_count: measure_shader_ms(frame_count=frame_count, repeat=7) for frame_count in (64, 61)
    }
    yield from measure_kernels(shader_times)
    with BenchSession() as bench:
        yield from measure_procedures(bench, shader_times)
