"""Renders orbs, gauges, starfields and deep-sky bodies, using the shipped presets."""

import configparser
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tests import render_harness as harness

Pixels = NDArray[np.uint8]
STYLES = ("realistic", "toon", "pixel")


def render_still(effect: str, preset: str = "", *, zoom: int = 1, **arguments: object) -> Pixels:
    preset_file = configparser.ConfigParser()
    preset_file.read_dict({"Arguments": {}})
    if preset:
        preset_file.read_string(
            (harness.SOURCE_ROOT / "data/presets" / effect / f"{preset}.preset").read_text()
        )
    values = {name.replace("-", "_"): value for name, value in preset_file["Arguments"].items()}
    frame: Pixels = harness.render(effect, **{**values, "frames": 1, **arguments})[0]
    return frame.repeat(zoom, axis=0).repeat(zoom, axis=1)


def render_orbs() -> list[Pixels]:
    levels = {"health": 0.72, "mana": 1, "poison": 0.45, "charge": 0.85}
    return [
        render_still("orb", preset, style=style, level=level, outline=True, size=192 // zoom, zoom=zoom)
        for style, zoom in zip(STYLES, (1, 1, 4), strict=True)
        for preset, level in levels.items()
    ]


def render_gauges() -> list[Pixels]:
    variants: list[dict[str, Any]] = [
        {"level": 1},
        {"level": 0.5, "ends": "round"},
        {"level": 0.2, "ends": "square", "outline": True},
        {"level": 0.8, "segments": 9, "color_by": "position", "whole_segments": True},
        {"level": 0.65, "preset": "mana"},
    ]
    return [
        render_still("gauge", style=style, zoom=zoom, width=256 // zoom, height=32 // zoom, **variant)
        for variant in variants
        for style, zoom in zip(STYLES, (1, 1, 4), strict=True)
    ]


def render_starfields() -> list[Pixels]:
    realistic = [
        render_still("starfield", name, width=400, height=240) for name in ("deep-space", "bright-nebula")
    ]
    toon = render_still("starfield", style="toon", width=400, height=240, seed=2)
    return [*realistic, toon, render_still("starfield", style="pixel", width=200, height=120, zoom=2)]


def render_deep_sky(world_type: str) -> list[Pixels]:
    return [
        render_still("planet", type=world_type, style=style, seed=seed, size=300 // zoom, zoom=zoom)[20:-20]
        for seed in (0, 1)
        for style, zoom in zip(STYLES, (1, 1, 3), strict=True)
    ]


def write_images(output_directory: Path) -> None:
    harness.build_contact_sheet(render_orbs(), 4, gap=10).save(output_directory / "orb.webp", quality=88)
    harness.build_contact_sheet(render_gauges(), 3, background=(74, 84, 92), gap=12).save(
        output_directory / "gauge.webp", lossless=True
    )
    harness.build_contact_sheet(render_starfields(), 2).save(output_directory / "starfield.webp", quality=90)
    for world_type in "black-hole", "galaxy", "comet":
        harness.build_contact_sheet(render_deep_sky(world_type), 3).save(
            output_directory / f"{world_type}.webp", quality=88
        )
