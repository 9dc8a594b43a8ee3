"""Renders six maps of one world."""

from pathlib import Path

import numpy as np

from tests import render_harness as harness


def write_images(output_directory: Path) -> None:
    layers = harness.run_effect("planet-maps", seed=1, width=1024).outputs
    names = ("surface", "height", "normal", "clouds", "glow", "biome")
    sheet = harness.build_contact_sheet([(layers[name][0] >> 8).astype(np.uint8) for name in names], 2, gap=8)
    sheet.reduce(2).save(output_directory / "planet-maps.webp", quality=85)
