"""The result of one benchmark, and its format as a row of a Markdown table."""

from dataclasses import dataclass, replace

HEADER = """\
| Job | Orrery, ms | Baseline | Baseline, ms | Ratio | Target | Peak MB |
|---|--:|---|--:|--:|---|--:|"""


@dataclass
class Row:
    """A measurement and its baseline. Both values are in ms unless the label names another unit."""

    label: str
    value: float
    baseline_label: str
    baseline_value: float
    max_ratio: float | None = None  # the target for value / baseline_value
    peak_mb: float | None = None  # the plug-in's peak resident memory
    note: str = ""  # a secondary measurement, printed in parentheses after the label

    @property
    def ratio(self) -> float:
        return self.value / self.baseline_value

    def format_target(self) -> str:
        if self.max_ratio is None:
            return ""
        return f"≤ {self.max_ratio:.3g}" + ("" if self.ratio <= self.max_ratio else ", **missed**")

    def __str__(self) -> str:
        cells = [
            f"{self.label} ({self.note})" if self.note else self.label,
            f"{self.value:.1f}",
            self.baseline_label,
            f"{self.baseline_value:.1f}",
            f"{self.ratio:.3g}",
            self.format_target(),
            "" if self.peak_mb is None else f"{self.peak_mb:.0f}",
        ]
        return f"| {' | '.join(cells)} |"


def summarize_rows(subject: str, rows: list[Row]) -> list[Row]:
    """Returns the rows with the median and the largest ratio, relabeled for `subject`."""
    ordered = sorted(rows, key=lambda row: row.ratio)
    met_count = sum(row.max_ratio is not None and row.ratio <= row.max_ratio for row in rows)
    return [
        replace(
            ordered[len(rows) // 2],
            label=f"Median {subject}",
            note=f"{met_count} of {len(rows)} meet the target",
        ),
        replace(ordered[-1], label=f"Slowest {subject}", note=ordered[-1].label.split("`")[1]),
    ]
