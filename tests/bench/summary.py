"""Selects the benchmark rows that docs/performance.md shows, and writes them to that page."""

import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from tests import render_harness as harness
from tests.bench.table import Row

PAGE = harness.SOURCE_ROOT / "docs/performance.md"
START_MARKER, END_MARKER = "<!-- results -->", "<!-- /results -->"
HEADER = "| Job | Orrery | Baseline | Its result | Ratio | Peak MB |\n|---|--:|---|--:|--:|--:|"


@dataclass(frozen=True)
class Entry:
    """A row of the page. It shows the first benchmark Row with this label and, if given, this baseline."""

    description: str
    label: str
    baseline_label: str | None = None
    unit: str = "ms"


# The tables of the page, by heading.
SECTIONS = {
    "Planets": [
        Entry("64 frames of 512² from a seed", "Procedure, 64 × 512² from a seed, terran"),
        Entry("The same from five maps", "Procedure, 64 × 512² from five maps"),
        Entry("640 frames from five maps", "Procedure, 640 × 512² from five maps"),
        Entry("The median variant, 64 frames of 512²", "Median variant, 64 × 512²"),
        Entry("The slowest variant", "Slowest variant, 64 × 512²"),
        Entry("Pixel art, 64 frames of 64²", "terran, pixel, 64 × 64²"),
        Entry("One 4096² still from a seed", "Procedure, one 4096² still from a seed"),
        Entry("Kernel only, 64 frames of 512² from maps", "Kernel, 64 × 512² from maps, drifting clouds"),
    ],
    "Other generators": [
        Entry("Planet Maps, 2048 px wide", "planet-maps, 7 × 2048×1024 8-bit"),
        Entry("Orb, 100 frames of 512²", "orb, 100 × 512×512 8-bit"),
        Entry("Starfield, 100 frames of 512²", "starfield, 100 × 512×512 8-bit"),
    ],
    "Sheets": [
        Entry("Seed to PNG and JSON, 64 frames of 500²", "Seed to PNG and JSON, 64 frames of 500²"),
        Entry("64 layers to a 4096² PNG", "64 layers to a 4096² sheet and its PNG"),
        Entry("File size of a 4096² sheet", "Size of a 4096² sheet, in kB, not ms", unit="kB"),
        Entry("The same with `compression` `small`", "The same with `small`, in kB", unit="kB"),
        Entry("Seed to that `small` PNG", "Time with `small`, from the seed"),
    ],
    "Filters": [
        Entry("Paint, 3840 × 2160", "paint, 3840×2160 8-bit"),
        Entry("Paint, 3840 × 2160, floating point", "paint, 3840×2160 float"),
        Entry("Glitch, 100 layers of 320 × 180", "glitch, 100 × 320×180 8-bit"),
        Entry("Editable Sepia, 3840 × 2160", "orrery:sepia, 3840 x 2160, uint8", "gegl:sepia"),
        Entry("Editable Paint, 3840 × 2160", "orrery:paint, 3840 x 2160, uint8", "gegl:oilify, radius 2"),
    ],
    "Previews": [
        Entry("Planet, 512 px: moving the sun", "planet, 512 px: `sun-azimuth`"),
        Entry("Planet, 512 px: a new seed", "planet, 512 px: `seed`"),
        Entry("The same, median variant", "Median variant, 512 px: `seed`"),
        Entry("The same, slowest variant", "Slowest variant, 512 px: `seed`"),
        Entry("Paint, 3840 × 2160: changing `amount`", "paint, 4K: `amount`"),
    ],
}


def find_row(rows: list[Row], entry: Entry) -> Row:
    for row in rows:
        if row.label == entry.label and entry.baseline_label in (None, row.baseline_label):
            return row
    raise LookupError(f"no benchmark row matches {entry}; update SECTIONS in {__file__}")


def format_entry(entry: Entry, row: Row) -> str:
    cells = [
        f"{entry.description} ({row.note})" if row.note else entry.description,
        f"{row.value:,.0f} {entry.unit}",
        row.baseline_label,
        f"{row.baseline_value:,.0f} {entry.unit}",
        f"{row.ratio:.2f}",
        "" if row.peak_mb is None else f"{row.peak_mb:.0f}",
    ]
    return f"| {' | '.join(cells)} |"


def describe_machine() -> str:
    """Returns the processor, the instruction set that the kernels select, and the GIMP and GCC versions."""
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    isa = harness.run_effect("planet", size=1, frames=1).isa
    gimp_version = subprocess.check_output(["gimp-console", "--version"], text=True).split()[-1]
    gcc_version = subprocess.check_output(["cc", "-dumpversion"], text=True).strip()
    return (
        f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else os.uname().machine}, "
        f"with the `{isa}` kernels, GIMP {gimp_version} and GCC {gcc_version}"
    )


def update_page(rows: list[Row], machine: str) -> None:
    """Replaces the text between the markers of PAGE with the entries of SECTIONS."""
    blocks = [f"Measured on {machine}."]
    for heading, entries in SECTIONS.items():
        lines = [format_entry(entry, find_row(rows, entry)) for entry in entries]
        blocks += [f"## {heading}", "\n".join([HEADER, *lines])]
    prefix, _, remainder = PAGE.read_text().partition(START_MARKER)
    _, end_marker, suffix = remainder.partition(END_MARKER)
    if not end_marker:
        raise ValueError(f"{PAGE} must contain the lines {START_MARKER} and {END_MARKER}")
    PAGE.write_text("\n".join([prefix + START_MARKER, "\n\n".join(blocks), END_MARKER + suffix]))
