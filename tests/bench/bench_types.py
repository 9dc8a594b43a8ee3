"""Times seed to layers: each variant at 512 px against the shader, each type at 64 px against a fill."""

from collections.abc import Iterator

from tests import render_harness as harness
from tests.bench.gimp import BenchSession, Job, make_fill_job
from tests.bench.shader import measure_shader_ms
from tests.bench.table import Row, summarize_rows


MAX_SHADER_RATIO = 1.5


def measure_variant(bench: BenchSession, variant: dict[str, str]) -> Row:
    (ms,), peak_mb = bench.measure_jobs(Job("planet", variant | {"size": 512, "frames": 64}), repeat=2)
    label = f"{variant['type']} `{variant['variant']}`, 64 × 512²"
    return Row(label, ms, "the shader", measure_shader_ms(repeat=2), MAX_SHADER_RATIO, peak_mb)


def run_benchmarks() -> Iterator[Row]:
    types = next(
        param["choices"] for param in harness.get_registry()["planet"]["params"] if param["name"] == "type"
    )
    with BenchSession() as bench:
        rows = [measure_variant(bench, variant) for variant in harness.list_variants()]
        yield from rows
        yield from summarize_rows("variant, 64 × 512²", rows)
        for name, style in [
            *((name, "realistic") for name in types),
            ("terran", "toon"),
            ("terran", "pixel"),
        ]:
            job = Job("planet", {"type": name, "style": style, "size": 64, "frames": 64})
            yield bench.compare_jobs(
                f"{name}, {style}, 64 × 64²", job, make_fill_job(64, 64, 64), 1.5, repeat=2
            )
