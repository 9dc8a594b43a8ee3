"""Renders every planet type: consecutive seeds, and each variant in every style."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tests import render_harness as harness

CELL_SIZE = 144
ZOOMS = {"realistic": 1, "toon": 1, "pixel": 2}
MIN_COLUMNS = 6
SEED_ROWS = 2


def render_cell(style: str = "realistic", **arguments: object) -> NDArray[np.uint8]:
    zoom = ZOOMS[style]
    still: NDArray[np.uint8] = harness.render(
        "planet", style=style, size=CELL_SIZE // zoom, frames=1, **arguments
    )[0]
    return still.repeat(zoom, axis=0).repeat(zoom, axis=1)


def write_images(output_directory: Path) -> None:
    for world_type in dict.fromkeys(variant["type"] for variant in harness.list_variants()):
        variants = harness.list_variants(world_type)
        columns = max(MIN_COLUMNS, len(variants))
        cells = [render_cell(type=world_type, seed=seed) for seed in range(SEED_ROWS * columns)]
        for style in ZOOMS:
            cells += [render_cell(style, **variant) for variant in variants]
            cells += [np.zeros_like(cells[0])] * (columns - len(variants))
        harness.build_contact_sheet(cells, columns).save(
            output_directory / f"gallery-{world_type}.webp", quality=84
        )
    grids = [render_cell(style, type="grid") for style in ZOOMS]
    harness.build_contact_sheet(grids, len(grids)).save(output_directory / "gallery-grid.webp", quality=84)
