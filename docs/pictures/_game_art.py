"""Draws the game scenes that the filters' examples use as input, at any size from a 320 x 180 design."""

import math
import random
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFilter

from tests import render_harness as harness

Pixels = NDArray[np.uint8]
Point = tuple[float, float]
WIDTH, HEIGHT, HORIZON = 320, 180, 118


def mix_colors(a: str, b: str, weight: float) -> str:
    pairs = zip(ImageColor.getrgb(a), ImageColor.getrgb(b), strict=True)
    return "#" + "".join(f"{round(x + (y - x) * min(max(weight, 0), 1)):02x}" for x, y in pairs)


class Canvas:
    """Three layers that are drawn together: color, a scalar (depth or height) and emission.

    Each drawing method takes a fill for each layer, and leaves a layer unchanged if its fill is None.
    """

    def __init__(self, scale: float) -> None:
        self.size = (round(WIDTH * scale), round(HEIGHT * scale))
        # Supersample by 2 for antialiasing, except pixel art (scale 1) and very large images.
        self.scale = scale * (2 if 1 < scale <= 6 else 1)
        size = (round(WIDTH * self.scale), round(HEIGHT * self.scale))
        self.layers = [Image.new(mode, size) for mode in ("RGBA", "L", "RGB")]

    def draw_polygon(
        self, points: Iterable[Point], color: str | None, scalar: float | None, emission: str | None = "black"
    ) -> None:
        scaled = [(x * self.scale, y * self.scale) for x, y in points]
        fills = (color, None if scalar is None else round(255 * scalar), emission)
        for layer, fill in zip(self.layers, fills, strict=True):
            if fill is not None:
                ImageDraw.Draw(layer).polygon(scaled, fill)

    def draw_rectangle(
        self,
        x: float,
        y: float,
        size: Point,
        color: str | None,
        scalar: float | None,
        emission: str = "black",
    ) -> None:
        right, bottom = x + size[0], y + size[1]
        self.draw_polygon([(x, y), (right, y), (right, bottom), (x, bottom)], color, scalar, emission)

    def draw_ellipse(
        self,
        x: float,
        y: float,
        radii: Point,
        color: str | None,
        scalar: float | None,
        emission: str = "black",
    ) -> None:
        angles = (i * math.tau / 40 for i in range(40))
        self.draw_polygon(
            [(x + radii[0] * math.cos(t), y + radii[1] * math.sin(t)) for t in angles],
            color,
            scalar,
            emission,
        )

    def get_layer(self, index: int) -> Pixels:
        return np.asarray(self.layers[index].resize(self.size, Image.Resampling.BOX))


def get_ground_depth(y: float) -> float:
    """Returns the depth of the ground at row `y`: 0 at the bottom edge, and 0.55 at the horizon."""
    return 0.55 * (HEIGHT - y) / (HEIGHT - HORIZON)


def _draw_sky(canvas: Canvas, rng: random.Random) -> None:
    band_count = 14 if canvas.scale == 1 else 200
    for i in range(band_count):
        canvas.draw_rectangle(
            0,
            HORIZON * i / band_count,
            (WIDTH, HORIZON),
            mix_colors("#3f86d6", "#d6ecee", 1.25 * i / band_count),
            1,
        )
    for x, y, size in (48, 30, 1.2), (150, 18, 0.7), (262, 36, 1.4), (200, 52, 0.6):
        puffs = [(rng.uniform(-20, 20), rng.uniform(0.7, 1.1)) for _ in range(14)]
        for offset, color in (0, "#bcd4ee"), (2, "#fbfaf2"):
            for dx, puff_scale in puffs:
                radius = size * puff_scale * (9 - abs(dx) * 0.27)
                canvas.draw_ellipse(
                    x + dx * size - offset / 2,
                    y - radius * 0.6 - offset,
                    (radius * 1.3, radius * 0.75),
                    color,
                    1,
                )


def _draw_mountain(canvas: Canvas, rng: random.Random, peak: Point, haze: float, depth: float) -> None:
    def make_ridge(slope: float) -> list[Point]:
        return [
            (peak[0] + slope * i * 7 + rng.uniform(-3, 3) * min(i, 1.2), peak[1] + i * 7) for i in range(13)
        ]

    left, middle, right = make_ridge(-1.15), make_ridge(0.15), make_ridge(1.2)
    for side, rock, snow in (left, "#8a8fb4", "#ffffff"), (right, "#55619a", "#b9c8ee"):
        canvas.draw_polygon(side + middle[::-1], mix_colors(rock, "#b4d4ea", haze), depth)
        snow_line = [
            (side[3][0] + (middle[3][0] - side[3][0]) * i / 5, peak[1] + 21 - i % 2 * 7) for i in range(6)
        ]
        canvas.draw_polygon(side[:4] + snow_line + middle[3::-1], mix_colors(snow, "#cfe4f2", haze), depth)


def _draw_pine(canvas: Canvas, x: float, y: float, size: float, haze: float, depth: float) -> None:
    canvas.draw_rectangle(
        x - size * 0.04,
        y - size * 0.2,
        (size * 0.08, size * 0.2),
        mix_colors("#5a3a2c", "#8fb8c0", haze),
        depth,
    )
    for tier in range(5):
        base, half_width = y - size * (0.14 + 0.15 * tier), size * (0.28 - 0.045 * tier)
        for side, color in (-1, "#3f8a4c"), (1, "#1f5a48"):
            corners = [(x, base - size * 0.3), (x + side * half_width, base), (x, base + size * 0.03)]
            canvas.draw_polygon(corners, mix_colors(color, "#8fb8c0", haze), depth)


def _draw_cottage(canvas: Canvas, x: float, y: float) -> None:
    depth = get_ground_depth(y)
    canvas.draw_rectangle(x + 34, y - 46, (6, 16), "#8a6f6a", depth)
    canvas.draw_rectangle(x, y - 22, (46, 22), "#f0dfb8", depth)
    for beam in 0, 15, 29, 44.5:
        canvas.draw_rectangle(x + beam, y - 22, (1.5, 22), "#6b4530", depth)
    for row in range(7):
        tile = mix_colors("#b8432f", "#e0744a", row % 2 * 0.3 + row / 12)
        canvas.draw_rectangle(x - 4 + row * 1.6, y - 23 - row * 2.6, (54 - row * 3.2, 2.6), tile, depth)
    canvas.draw_rectangle(x + 19, y - 14, (8, 14), "#7c4a2a", depth)
    for left in 4.5, 34:
        canvas.draw_rectangle(x + left - 1, y - 17, (9, 9), "#6b4530", depth)
        for pane in range(4):
            canvas.draw_rectangle(
                x + left + pane % 2 * 4, y - 16 + pane // 2 * 4, (2.8, 2.8), "#3c5674", depth, "#ffc060"
            )


def _draw_meadow(canvas: Canvas, rng: random.Random) -> None:
    for i in range(124):
        y = HORIZON + i / 2
        canvas.draw_rectangle(
            0, y, (WIDTH, 1), mix_colors("#a9c95e", "#4f9440", i / 124), get_ground_depth(y)
        )
    road_rows = [(222 - 1.7 * i + 14 * math.sin(i / 9), 131 + i, 4 + i * 0.62) for i in range(51)]
    canvas.draw_polygon(
        [(x - w, y) for x, y, w in road_rows] + [(x + w, y) for x, y, w in road_rows[::-1]], "#dcbb80", None
    )
    for _ in range(420):
        x, y = rng.uniform(0, WIDTH), rng.uniform(HORIZON + 4, HEIGHT)
        middle, _, half_width = road_rows[max(0, int(y) - 131)]
        size = (y - HORIZON + 14) / 30
        if abs(x - middle) < half_width:
            canvas.draw_ellipse(x, y, (size * 0.7, size * 0.3), "#bf9a66", None)
        elif rng.random() < 0.3:
            canvas.draw_ellipse(
                x, y, (size * 0.55, size * 0.45), rng.choice(["#fff4d8", "#ffd84a", "#f0708a"]), None
            )
        else:
            blades = [(-0.8, 0), (-1.2, -1.3), (-0.3, -0.5), (0, -1.9), (0.3, -0.5), (1.2, -1.4), (0.8, 0)]
            canvas.draw_polygon(
                [(x + dx * size, y + dy * size) for dx, dy in blades],
                rng.choice(["#3f853c", "#8cc050"]),
                None,
            )


def draw_valley(scale: float) -> tuple[Pixels, Pixels, Pixels]:
    """Returns the color, depth and emission of a side view."""
    canvas, rng = Canvas(scale), random.Random(3)
    _draw_sky(canvas, rng)
    for peak, haze in (
        ((20, 58), 0.6),
        ((178, 50), 0.55),
        ((300, 60), 0.6),
        ((104, 34), 0.15),
        ((240, 56), 0.25),
    ):
        _draw_mountain(canvas, rng, peak, haze, 0.85 + haze / 6)
    for base, color, haze, depth in (100, "#6fa88c", 0.55, 0.75), (112, "#6aa85a", 0.25, 0.62):
        line = [
            (x, base + 5 * math.sin(x / 34 + base) + 2 * math.sin(x / 13)) for x in range(0, WIDTH + 1, 2)
        ]
        canvas.draw_polygon([*line, (WIDTH, HEIGHT), (0, HEIGHT)], color, depth)
        for x, y in rng.sample(line, 34):
            _draw_pine(canvas, x, y + rng.uniform(1, 5), rng.uniform(7, 12) * (1.6 - haze), haze, depth)
    _draw_meadow(canvas, rng)
    _draw_cottage(canvas, 199, 131)
    for x, y, size in (270, 130, 46), (56, 134, 50), (298, 146, 74), (20, 160, 100):
        _draw_pine(canvas, x, y, size, 0, get_ground_depth(y))
    for x, y, size in (96, 168, 15), (112, 171, 9), (262, 172, 10):
        outline = [(-1, 0), (-0.8, -0.8), (-0.2, -1.25), (0.6, -1), (1.1, 0)]
        for corners, color in (outline, "#6f7488"), ([*outline[:3], (0.2, -0.6), (0, 0)], "#a3a6b0"):
            canvas.draw_polygon(
                [(x + dx * size, y + dy * size) for dx, dy in corners], color, get_ground_depth(y)
            )
    return canvas.get_layer(0), canvas.get_layer(1), canvas.get_layer(2)


def _draw_knight(canvas: Canvas, x: float, y: float, depth: float) -> None:
    canvas.draw_polygon([(x - 3, y - 23), (x + 3, y - 22), (x, y - 5), (x - 13, y - 7)], "#b02a3c", depth)
    for leg in -4, 1:
        canvas.draw_rectangle(x + leg, y - 9, (3, 9), "#39405c", depth)
        canvas.draw_rectangle(x + leg, y - 2, (4.5, 2), "#4a2c22", depth)
    canvas.draw_ellipse(x, y - 15, (5.6, 8), "#2f5cb0", depth)
    canvas.draw_rectangle(x - 5, y - 12, (10, 1.6), "#e0a838", depth)
    canvas.draw_ellipse(x - 3, y - 34, (4.5, 2.6), "#d83c44", depth)
    canvas.draw_ellipse(x, y - 27, (6, 6), "#8794ac", depth)
    canvas.draw_rectangle(x, y - 28, (5.4, 2), "#1c2030", depth)
    canvas.draw_polygon(
        [(x + 8, y - 17), (x + 12, y - 35), (x + 13.6, y - 37), (x + 14, y - 34), (x + 10, y - 16)],
        "#d4dce8",
        depth,
    )
    canvas.draw_ellipse(x + 8, y - 15.5, (3.2, 2), "#e0a838", depth)


def _draw_slime(canvas: Canvas, x: float, y: float, depth: float) -> None:
    canvas.draw_ellipse(x, y - 6, (9, 6.5), "#6a34a0", depth)
    canvas.draw_ellipse(x - 1, y - 7.5, (7, 5), "#8c4cc4", depth)
    for eye in -5, 0:
        canvas.draw_ellipse(x + eye, y - 8, (1.6, 2), "#ffffff", depth)
        canvas.draw_ellipse(x + eye - 0.5, y - 8, (0.7, 1), "#1c1030", depth)


def draw_sprites(scale: float) -> tuple[Pixels, Pixels]:
    """Returns the color and depth of sprites for the valley. One is behind a rock, and one is airborne."""
    canvas = Canvas(scale)
    _draw_slime(canvas, 108, 160, get_ground_depth(160))
    _draw_slime(canvas, 196, 146, get_ground_depth(164))
    _draw_knight(canvas, 150, 164, get_ground_depth(165))
    depth = canvas.layers[1].filter(ImageFilter.MaxFilter(3)).resize(canvas.size, Image.Resampling.NEAREST)
    return canvas.get_layer(0), np.asarray(depth)


def _draw_house(canvas: Canvas, x: float, y: float, size: Point, roof: str) -> None:
    for step in range(24):
        inset = size[1] / 2 * step / 24
        tile = mix_colors(roof, "#402828", 0.14 * (step // 4 % 2))
        canvas.draw_rectangle(
            x + inset * 0.6, y + inset, (size[0] - inset * 1.2, size[1] - inset * 2), tile, 0.5 + inset / 24
        )
    canvas.draw_rectangle(x + size[0] * 0.7, y + 3, (3, 3), "#8c8480", 1)


def _draw_tree(canvas: Canvas, rng: random.Random, x: float, y: float, size: float) -> None:
    color = rng.choice(["#3c8a44", "#4f9a3e", "#2f7a4c", "#c8902c"])
    lobes = [
        (x + size * 0.5 * math.cos(t), y + size * 0.5 * math.sin(t), size * 0.55, 0.4) for t in range(1, 7)
    ]
    for step in range(16):
        for left, top, radius, base in [*lobes, (x, y, size * 0.7, 0.48)]:
            height_fraction = step / 16
            slice_radius = radius * math.sqrt(1 - height_fraction * height_fraction)
            canvas.draw_ellipse(
                left,
                top,
                (slice_radius, slice_radius),
                mix_colors(color, "#d8f090", height_fraction * 0.2),
                base + radius * height_fraction / 20,
            )


def draw_village(scale: float) -> tuple[Pixels, Pixels, Pixels]:
    """Returns the color, height and emission of a top-down view."""
    canvas, rng = Canvas(scale), random.Random(5)
    canvas.draw_rectangle(0, 0, (WIDTH, HEIGHT), "#86b858", 0.1)
    for _ in range(260):
        size = rng.uniform(1, 9)
        canvas.draw_ellipse(
            rng.uniform(0, WIDTH),
            rng.uniform(0, HEIGHT),
            (size * 1.5, size),
            rng.choice(["#7fb254", "#8fbe5c"]),
            None,
        )
    for i in range(160):
        canvas.draw_ellipse(2 * i, 96 + 8 * math.sin(i / 22), (7, 7), "#d9c08c", None)
        canvas.draw_ellipse(128 + 6 * math.sin(i / 25), 1.2 * i, (5, 5), "#d9c08c", None)
    for half_width, color, scalar in (17, "#e4d4a0", 0.08), (14, "#62b4cc", 0.02), (9, "#4894c4", 0.02):
        for y in range(-10, HEIGHT + 10):
            canvas.draw_ellipse(252 + 16 * math.sin(y / 30), y, (half_width, half_width), color, scalar)
    for plank in range(14):
        canvas.draw_rectangle(
            229 + plank * 3, 84, (3, 13), ("#a8784a", "#966a40")[plank % 2], 0.2 + 0.1 * math.sin(plank / 4.2)
        )
    for row in range(9):
        canvas.draw_rectangle(26, 124 + row * 4, (56, 2.2), "#dcb84c", 0.17)
    for x, y in (116, 88), (142, 116), (60, 92), (196, 88), (224, 102), (276, 78):
        for ring in range(30):
            canvas.draw_ellipse(
                x,
                y,
                (22 - ring * 0.7, 22 - ring * 0.7),
                None,
                None,
                mix_colors("#000000", "#d8903c", (ring / 30) ** 2),
            )
        canvas.draw_ellipse(x, y, (1.3, 1.3), "#4a4040", 0.6, "#fff0b0")
    _draw_house(canvas, 70, 56, (38, 24), "#d05c40")
    _draw_house(canvas, 148, 58, (44, 22), "#6880b0")
    _draw_house(canvas, 152, 122, (34, 22), "#d8884c")
    _draw_house(canvas, 92, 118, (22, 18), "#d05c40")
    for x, y in (
        (18, 22),
        (44, 40),
        (70, 16),
        (20, 64),
        (100, 28),
        (168, 26),
        (206, 38),
        (206, 140),
        (302, 30),
        (298, 128),
        (286, 160),
        (108, 160),
    ):
        _draw_tree(canvas, rng, x, y, rng.uniform(9, 13))
    return canvas.get_layer(0), canvas.get_layer(1), canvas.get_layer(2)


def save_contact_sheet(path: Path, images: Sequence[Pixels], columns: int, zoom: int = 1) -> None:
    """Saves a contact sheet. A `zoom` above 1 implies pixel art, which is saved losslessly."""
    harness.build_contact_sheet(images, columns, zoom).save(
        path, lossless=zoom > 1, quality=100 if zoom > 1 else 84
    )
