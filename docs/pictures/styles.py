"""Renders the examples of the toon and pixel styles."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tests import render_harness as harness

TYPES = "terran ocean desert ice lava machine moon asteroid gas-giant ringed-giant star toy"


def render_still(style: str, size: int, zoom: int = 1, **arguments: object) -> NDArray[np.uint8]:
    frame: NDArray[np.uint8] = harness.render("planet", style=style, size=size, frames=1, **arguments)[0]
    return frame.repeat(zoom, 0).repeat(zoom, 1)


def write_images(output_directory: Path) -> None:
    pixel = [render_still("pixel", 96, type=world_type) for world_type in TYPES.split()]
    harness.build_contact_sheet(pixel, 4, zoom=2).save(output_directory / "styles-pixel.webp", lossless=True)
    toon = [render_still("toon", 192, type=world_type, outline=True) for world_type in TYPES.split()]
    harness.build_contact_sheet(toon, 4, gap=8, background=(52, 56, 84)).save(
        output_directory / "styles-toon.webp", quality=88
    )

    sizes = [render_still("pixel", size, 2) for size in (16, 24, 32, 48, 64, 96)]
    strip = np.hstack([np.pad(frame, (((192 - len(frame)) // 2,) * 2, (8, 8), (0, 0))) for frame in sizes])
    harness.build_contact_sheet([strip], 1).save(output_directory / "styles-sizes.webp", lossless=True)

    maps = {
        "surface_map": harness.load_image(harness.XPLANET_IMAGES / "earth.jpg"),
        "night_map": harness.load_image(harness.XPLANET_IMAGES / "night.jpg"),
    }
    earths = [
        render_still(style, 192 // zoom, zoom, longitude=longitude, clouds=0, **maps)
        for style, zoom in (("pixel", 2), ("toon", 1))
        for longitude in (-60, 35)
    ]
    harness.build_contact_sheet(earths, 4, gap=8).save(output_directory / "styles-earth.webp", lossless=True)
