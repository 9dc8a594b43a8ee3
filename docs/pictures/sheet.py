"""Renders a sprite sheet in GIMP, the three dUdV encodings, a warped grid, and the kit's planets."""

from pathlib import Path

import numpy as np

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gimp.session import Session


def write_images(output_directory: Path) -> None:
    with Session() as gimp:
        sheet = gimp(
            lambda: g.read_frames(
                g.run_effect("planet", seed=7, size=160, frames=10, sheet=True, columns=4, padding=4)
            )
        )
    harness.build_contact_sheet(sheet, 1).save(output_directory / "sheet.webp", quality=85)

    lookups = {bits: harness.render("dudv-map", encoding=f"{bits}-bit")[0] for bits in (8, 12)}
    lookup_16_bit = (harness.render("dudv-map", encoding="16-bit", tilt=20, pitch=35)[0] >> 8).astype(
        np.uint8
    )
    harness.build_contact_sheet([*lookups.values(), lookup_16_bit], 3, gap=16).reduce(2).save(
        output_directory / "dudv-map.webp", quality=85
    )

    y, x = np.mgrid[:512, :1024]
    grid = np.where((x % 32 < 2) | (y % 32 < 2), 20, 235).astype(np.uint8)
    warps = [
        harness.render("dudv-warp", grid, map=lookups[bits], encoding=f"{bits}-bit", smoothing=smoothing)[
            0, :280, :280
        ]
        for bits, smoothing in [(8, 0), (8, 2), (12, 0)]
    ]
    harness.build_contact_sheet(warps, 3).save(output_directory / "dudv-warp.webp", quality=85)

    types = ("terran", "lava", "moon", "gas-giant")
    planets = [harness.render("planet-kit", seed=7, type=name, size=208, frames=1)[0] for name in types]
    harness.build_contact_sheet(planets, 4).save(output_directory / "planet-kit.webp", quality=85)
