"""Renders example scenes before and after each filter."""

from pathlib import Path

import numpy as np
from PIL import Image

from docs.pictures._game_art import Pixels, draw_sprites, draw_valley, draw_village, save_contact_sheet
from tests import render_harness as harness


def apply_filter(effect: str, source: Pixels, **arguments: object) -> Pixels:
    return np.asarray(harness.render(effect, source, **arguments)[0], np.uint8)


def composite_over(foreground_pixels: Pixels, background_pixels: Pixels) -> Pixels:
    return np.asarray(
        Image.alpha_composite(Image.fromarray(background_pixels), Image.fromarray(foreground_pixels))
    )


def write_pixel_art_images(output_directory: Path) -> None:
    scene = composite_over(draw_sprites(1)[0], draw_valley(1)[0])
    save_contact_sheet(output_directory / "sepia.webp", [scene, apply_filter("sepia", scene)], 2, zoom=2)
    glitches = [apply_filter("glitch", scene, strength=strength) for strength in (0, 0.6, 0.82, 1)]
    save_contact_sheet(output_directory / "glitch.webp", glitches, 2, zoom=2)


def write_paint_images(output_directory: Path) -> None:
    scene, depth, _ = draw_valley(3)
    painted = apply_filter("paint", scene)
    near_sharp = apply_filter(
        "paint", scene, depth_map=depth, depth_contrast=2, brush="six", angle=-25, grain=0.5
    )
    large = apply_filter("paint", draw_valley(12)[0])[1060:1600, 2180:3140]
    save_contact_sheet(output_directory / "paint.webp", [scene, painted, near_sharp, large], 2)

    sprites, sprite_depth = draw_sprites(3)
    depth_maps = {"background_depth": depth, "foreground_depth": sprite_depth}
    composites = [
        apply_filter("depth-composite", painted, foreground=sprites, **depths) for depths in ({}, depth_maps)
    ]
    save_contact_sheet(
        output_directory / "depth-composite.webp", [image[300:, 220:740] for image in composites], 2
    )


def write_lighting_images(output_directory: Path) -> None:
    town, heights, emission = draw_village(1.5)
    day = [
        apply_filter("day-night", town, hour=hour, height_map=heights, glow_map=emission)
        for hour in (6, 10, 17.5, 19, 22)
    ]
    save_contact_sheet(output_directory / "day-night.webp", [town, *day], 3)

    scene, _, windows = draw_valley(1.5)
    skies = {"temperate": 18.3, "desert": 17.8, "winter": 7.5, "alien": 1}
    views = [
        apply_filter("day-night", scene, hour=hour, colors=sky, glow_map=windows)
        for sky, hour in skies.items()
    ]
    save_contact_sheet(output_directory / "day-night-colors.webp", views, 2)

    night, sprites = (
        apply_filter("day-night", layer, hour=23) for layer in (draw_valley(6)[0], draw_sprites(6)[0])
    )
    lit = [
        sprites,
        apply_filter("rim-light", sprites),
        apply_filter("rim-light", sprites, focus=1, width=12, color="#ffc070"),
    ]
    save_contact_sheet(
        output_directory / "rim-light.webp",
        [composite_over(layer, night)[730:1030, 820:1260] for layer in lit],
        3,
    )


def write_images(output_directory: Path) -> None:
    write_pixel_art_images(output_directory)
    write_paint_images(output_directory)
    write_lighting_images(output_directory)
    scene = composite_over(draw_sprites(1.5)[0], draw_valley(1.5)[0])
    vignette = apply_filter("distress", scene, factor=1, tint=0, static=0, wobble=0)
    save_contact_sheet(
        output_directory / "distress.webp", [scene, apply_filter("distress", scene), vignette], 3
    )
