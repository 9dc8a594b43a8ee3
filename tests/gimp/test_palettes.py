"""Palette files, indexed images, and the ramps that an image reports."""

import re

import numpy as np
import pytest
from PIL import Image

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gimp import registry_cases

PIXEL_ARGUMENTS = {"style": "pixel", "size": 40, "frames": 2}
# The repeated color shows whether entries keep their indices.
COLORS = np.array([(16, 0, 32), (208, 32, 128), (16, 0, 32), (32, 224, 160), (255, 255, 224)], np.uint8)
HEX_COLORS = [color.tobytes().hex() for color in COLORS]
GPL_LINES = [f"{red:3} {green:3} {blue:3}\tColor 1" for red, green, blue in COLORS]
PALETTE_TEXT = " ".join("#" + color for color in HEX_COLORS)
TEXT_FILES = {
    "plain.gpl": "\n".join(["GIMP Palette", "Name: Test", "Columns: 0", "#", *GPL_LINES, ""]).encode(),
    "windows.gpl": "\r\n".join(["\ufeffgimp palette", "", "# 1 2 3", *GPL_LINES, "", ""]).encode(),
    "latin-1.gpl": "\r".join(["GIMP Palette", "Name: Été", *GPL_LINES]).encode("latin-1"),
    "aseprite.gpl": "\n".join(
        ["GIMP Palette", "Channels: RGBA", *(line.replace("\t", " 255\t") for line in GPL_LINES)]
    ).encode(),
    "plain.hex": "\n".join(HEX_COLORS).encode(),
    "typed.HEX": "\r\n\r\n".join(
        ["\ufeff; by hand", "# Faded", *(f" #{color.upper()}\u00a0// a name" for color in HEX_COLORS)]
    ).encode(),
    "one-line.txt": ", ".join(HEX_COLORS).encode(),
}


def read_parasite(image, name):
    """Inside GIMP: returns the text of the image's parasite."""
    return bytes(image.get_parasite(name).get_data()).decode()


def read_stored_palette(**arguments):
    """Inside GIMP: returns the palette in the recipe of a planet with arguments."""
    recipe = read_parasite(g.run_effect("planet", **PIXEL_ARGUMENTS | arguments), "orrery-planet-recipe")
    assert "palette-file" not in recipe and "palette-source=palette" in recipe
    return re.search("^palette=(.*)$", recipe, re.MULTILINE)[1]


def render_indexed(effect, arguments):
    """Inside GIMP: returns the colormap and the frames of an indexed result."""
    image = g.run_effect(effect, indexed=True, **arguments)
    assert image.get_base_type() == g.Gimp.ImageBaseType.INDEXED
    colors = [
        color.get_rgba_with_space(g.Babl.space("sRGB"))[:3] for color in image.get_palette().get_colors()
    ]
    return ["#" + bytes(round(255 * channel) for channel in color).hex() for color in colors], g.read_frames(
        image
    )


@pytest.mark.parametrize("name", TEXT_FILES)
def test_text_files_load_as_users_save_them(gimp, tmp_path, name):
    (tmp_path / name).write_bytes(TEXT_FILES[name])
    assert gimp(lambda: read_stored_palette(palette_file=str(tmp_path / name))) == PALETTE_TEXT


def test_png_strips_load_at_any_scale(gimp, tmp_path):
    strip = Image.fromarray(COLORS[None])
    padded = np.vstack([harness.as_rgba(COLORS[None])[0], np.zeros((1, 4), np.uint8)])
    distinct_text = " ".join(dict.fromkeys(PALETTE_TEXT.split()))
    images = [
        (strip, PALETTE_TEXT),
        (strip.resize((160, 32), Image.NEAREST), PALETTE_TEXT),
        (strip.transpose(Image.Transpose.TRANSPOSE).resize((8, 40), Image.NEAREST).quantize(8), PALETTE_TEXT),
        (strip.resize((50, 64), Image.NEAREST), PALETTE_TEXT),
        (strip.resize((73, 9), Image.NEAREST), PALETTE_TEXT),
        (Image.fromarray(padded.reshape(2, 3, 4)).resize((12, 8), Image.NEAREST), distinct_text),
    ]
    for index, (image, expected) in enumerate(images):
        image.save(path := tmp_path / f"{index}.png")
        assert gimp(lambda path: read_stored_palette(palette_file=str(path)), path) == expected, index


def test_a_preset_finds_its_palette_file_beside_it(gimp, tmp_path):
    (tmp_path / "colors.hex").write_bytes(TEXT_FILES["plain.hex"])
    preset = tmp_path / "a.preset"
    preset.write_text(
        "[Orrery]\nformat=2\neffect=planet\n[Arguments]\nstyle=pixel\n"
        "palette-file=colors.hex\nramps=sea: 4 3; land: 1\n"
    )
    actual = gimp(lambda: g.read_frames(g.run_effect("planet", preset=str(preset), **PIXEL_ARGUMENTS)))
    expected = harness.render(
        "planet", palette_source="palette", palette=PALETTE_TEXT, ramps="sea: 4 3; land: 1", **PIXEL_ARGUMENTS
    )
    assert np.array_equal(actual, expected)


@pytest.mark.parametrize(
    ("content", "arguments", "expected_message"),
    [
        (None, {}, "There is no palette file"),
        (b"", {}, "It has no colors"),
        (
            b"GIMP Palette\n1 2 3\n1 2 256\n",
            {},
            "Line 3, “1 2 256”, is not a color. Write red, green and blue",
        ),
        (b"102030\n#40506\n", {}, "Line 2, “#40506”, is not a color. Write six hexadecimal digits"),
        (b"102030\n" * 257, {}, "more than 256 colors"),
        ("102030".encode("utf-16"), {}, "neither a PNG image nor UTF-8 text"),
        (b"\x89PNG\r\n\x1a\n", {}, "cannot be decoded"),
        (b"102030", {"style": "realistic"}, "“palette-file” has no effect here"),
        (b"102030", {"palette_source": "own"}, "“palette-file” sets “palette” and “palette-source”"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_palette_file_is_rejected_with_the_cause(gimp, tmp_path, content, arguments, expected_message):
    path = tmp_path / "palette"
    if content is not None:
        path.write_bytes(content)
    arguments = PIXEL_ARGUMENTS | arguments | {"palette_file": str(path)}
    assert expected_message in gimp(
        lambda: registry_cases.capture_error(lambda: g.run_effect("planet", **arguments))
    )


def test_the_image_reports_its_ramps(gimp):
    actual = gimp(
        lambda: read_parasite(g.run_effect("planet", ramps="auto", **PIXEL_ARGUMENTS), "orrery-ramps")
    )
    assert actual == harness.describe_ramps("planet", **PIXEL_ARGUMENTS)


def test_the_colormap_is_in_ramp_order_and_keeps_similar_colors_apart(gimp):
    arguments = PIXEL_ARGUMENTS | {"ramps": "sea: #404041 #404040 #414040", "background": "#ff00fe"}
    colormap, frames = gimp(render_indexed, "planet", arguments)
    ramp_colors = re.findall("#[0-9a-f]{6}", harness.describe_ramps("planet", **arguments))
    assert colormap == [*dict.fromkeys(ramp_colors), "#ff00fe"]
    assert np.array_equal(frames, harness.render("planet", **arguments))


@pytest.mark.parametrize("effect", registry_cases.select_effects_with("indexed", registry_cases.GENERATORS))
@pytest.mark.parametrize("is_sheet", [False, True])
def test_an_indexed_image_has_the_same_pixels_and_no_unused_color(gimp, effect, is_sheet):
    arguments = registry_cases.get_small_arguments(effect, style="pixel", sheet=is_sheet)
    colormap, frames = gimp(render_indexed, effect, arguments)
    expected = gimp(lambda: g.read_frames(g.run_effect(effect, **arguments)))
    assert registry_cases.compute_difference(frames, expected).max() == 0
    assert sorted(colormap) == sorted(
        {"#" + pixel[:3].tobytes().hex() for pixel in expected[expected[..., 3] > 0]}
    )


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        ({"style": "toon"}, "set “style” to one of: pixel"),
        ({"precision": "16-bit"}, "set “precision” to one of: 8-bit"),
        ({"passes": True}, "turn “passes” off"),
        ({"background": (0.1, 0.2, 0.3, 0.5)}, "translucent pixels"),
        (
            {"sky_map": np.random.default_rng(0).integers(0, 256, (32, 64, 3), np.uint8)},
            "more than 256 colors",
        ),
    ],
)
def test_indexed_is_rejected_where_it_would_lose_colors(gimp, arguments, expected_message):
    with pytest.raises(harness.EffectError, match=expected_message):
        gimp(lambda: g.run_effect("planet", indexed=True, **PIXEL_ARGUMENTS | arguments))
