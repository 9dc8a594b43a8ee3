"""Runs the bench_NAME modules of this directory, and prints the rows that each run_benchmarks() yields."""

import argparse
import importlib
from pathlib import Path

from tests.bench import summary
from tests.bench.table import HEADER


def main() -> None:
    all_names = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
    parser = argparse.ArgumentParser(prog="build-aux/dev bench")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(all_names)}; all by default")
    parser.add_argument("--record", action="store_true", help="run all, and update docs/performance.md")
    options = parser.parse_args()
    if unknown_names := [name for name in options.names if name not in all_names]:
        parser.error(f"unknown NAME {unknown_names[0]!r}; choose from {', '.join(all_names)}")
    if options.record and options.names:
        parser.error("--record runs every benchmark, so it takes no NAME")

    rows = []
    for name in options.names or all_names:
        print(f"\n### {name}\n\n{HEADER}", flush=True)
        for row in importlib.import_module(f"tests.bench.bench_{name}").run_benchmarks():
            print(row, flush=True)
            rows.append(row)
    if options.record:
        summary.update_page(rows, summary.describe_machine())


if __name__ == "__main__":
    main()
