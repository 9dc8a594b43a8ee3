"""Renders the README's animation, and the images of the planet's page."""

from pathlib import Path

from PIL import Image

from tests import render_harness as harness


def write_images(output_directory: Path) -> None:
    frames = harness.render("planet", size=240, frames=100, background="#0e0f16")
    first, *rest = (Image.fromarray(frame[..., :3]) for frame in frames)
    first.save(output_directory / "turning.webp", save_all=True, append_images=rest, duration=70, quality=62)

    earth = {
        "surface_map": harness.load_image(harness.XPLANET_IMAGES / "earth.jpg"),
        "night_map": harness.load_image(harness.XPLANET_IMAGES / "night.jpg"),
    }
    scenes = [
        earth | {"longitude": 15},
        {},
        {"sun_azimuth": -125},
        {"type": "ringed-giant"},
    ]
    stills = [harness.render("planet", size=300, frames=1, **scene)[0] for scene in scenes]
    harness.build_contact_sheet(stills, 4).save(output_directory / "planet.webp", quality=85)

    orbit = harness.render("planet", fly_around=True, width=448, height=252, frames=40)
    harness.build_contact_sheet(orbit[[0, 13, 22, 24]], 2).save(
        output_directory / "fly-around.webp", quality=85
    )
