"""Preset parsing, overriding a preset with arguments, and the recipe (saved settings) attached to an
image."""

import os
import re
from pathlib import Path

import numpy as np
import pytest

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gimp import registry_cases
from tests.gimp.session import Session
from tests.locales import build_locale_environment

PRESET_HEADER = "[Orrery]\nformat=2\neffect=planet\n\n[Arguments]\n"
CANONICAL_PRESET = PRESET_HEADER + "type=desert\nseed=5\ntilt=12.5\nsun-color=#ffc080\n"
CANONICAL_ARGUMENTS = {"type": "desert", "seed": 5, "tilt": 12.5, "sun_color": "#ffc080"}
STILL = {"size": 32, "frames": 1}
COLORS = "#102030 #c04020 #f0e0d0"
SHIPPED_PRESETS = sorted((harness.SOURCE_ROOT / "data/presets").glob("*/*.preset"))


def render_planet(gimp, **arguments):
    return gimp(lambda: g.read_frames(g.run_effect("planet", **STILL | arguments)))


def render_format_1(gimp, directory, lines, **arguments):
    """Renders a format 1 preset that has the given argument lines."""
    return render_planet(
        gimp, preset=write_preset(directory, PRESET_HEADER.replace("=2", "=1") + lines), **arguments
    )


def read_recipe(image, effect):
    """Inside GIMP: returns the bytes of the image's settings parasite, which is in preset format."""
    return bytes(byte % 256 for byte in image.get_parasite(f"orrery-{effect}-recipe").get_data())


def write_preset(directory, text, name="mine.preset"):
    """Writes text, which may be bytes, to directory, and returns the path as a string."""
    directory.mkdir(parents=True, exist_ok=True)
    (directory / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return str(directory / name)


@pytest.mark.parametrize(
    "text",
    [
        CANONICAL_PRESET,
        "\ufeff" + CANONICAL_PRESET.replace("\n", "\r\n"),
        "# Mine\r" + CANONICAL_PRESET.replace("\n", "\r"),
        CANONICAL_PRESET.upper(),
        "\n# Mine\n" + CANONICAL_PRESET.replace("\n", " \t\n\n  ").replace("=", " = "),
        CANONICAL_PRESET.replace("12.5", "12,5").strip(),
    ],
    ids=["clean", "notepad", "returns", "capitals", "blanks", "comma"],
)
def test_preset_syntax_variants_equal_the_canonical_form(gimp, tmp_path, text):
    assert np.array_equal(
        render_planet(gimp, preset=write_preset(tmp_path, text)),
        harness.render("planet", **STILL, **CANONICAL_ARGUMENTS),
    )


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("", "not an Orrery preset"),
        (CANONICAL_PRESET.encode("utf-16"), "UTF-8"),
        (CANONICAL_PRESET.replace("format=2", "format=3"), "newer Orrery"),
        (CANONICAL_PRESET.replace("=planet", "=orb"), "orrery-orb"),
        (CANONICAL_PRESET.replace("[Arguments]\n", ""), "under [Arguments]"),
        (CANONICAL_PRESET.replace("seed=", "seed "), "seed 5"),
        (CANONICAL_PRESET + "sede=1\n", "sede"),
        (CANONICAL_PRESET + "Seed=6\n", "twice"),
        (CANONICAL_PRESET + "seed=6\n", "twice"),
        (PRESET_HEADER + "size=99999\n", "8192"),
        (PRESET_HEADER + "seed=1,000\n", "whole number"),
        (PRESET_HEADER + "file=a.png\n", "cannot set “file”"),
        (CANONICAL_PRESET + "#" * 2**20, "1 MiB"),
        (PRESET_HEADER + "tilt=-181\n", "-180 to 180, or auto"),
        (PRESET_HEADER + "longitude=1,000\n", "ambiguous"),
        (PRESET_HEADER + "outline=true\n", "“style” to one of: toon, pixel"),
        (PRESET_HEADER + "color-source=gradient\n", "without “gradient”"),
        (PRESET_HEADER.replace("=2", "=1") + "tilt=-181\n", "-180 to 180, or auto"),
        (PRESET_HEADER.replace("=2", "=1") + "longitude=1,000\n", "ambiguous"),
    ],
    ids=range(19),
)
def test_invalid_preset_error_names_the_path_and_the_cause(gimp, tmp_path, text, expected_message):
    path = write_preset(tmp_path, text)
    message = gimp(lambda: registry_cases.capture_error(lambda: g.run_effect("planet", preset=path)))
    assert path in message and expected_message in message


def test_an_argument_overrides_the_preset_even_with_its_default(gimp, tmp_path):
    path = write_preset(tmp_path, CANONICAL_PRESET)
    actual = render_planet(gimp, preset=path, seed=0, type="terran", tilt=-181, sun_color="#ffffff")
    assert np.array_equal(actual, harness.render("planet", **STILL))


def test_a_transparent_color_restores_the_default_over_a_preset(gimp, tmp_path):
    path = write_preset(tmp_path, PRESET_HEADER + "background=#203040\n")
    assert np.array_equal(
        render_planet(gimp, preset=path, background=(1, 1, 1, 0)), harness.render("planet", **STILL)
    )


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        ("tilt=0,125\n", {"tilt": 0.125}),
        ("glow=1,250\n", {"glow": 1.25}),
        (f"gradient={COLORS}\n", {"gradient": COLORS, "color_source": "gradient"}),
        (
            f"style=pixel\npalette={COLORS}\n",
            {"style": "pixel", "palette": COLORS, "palette_source": "palette"},
        ),
    ],
    ids=["leading-zero", "thousand-out-of-range", "gradient", "palette"],
)
def test_preset_values_equal_script_arguments(gimp, tmp_path, text, arguments):
    actual = render_planet(gimp, preset=write_preset(tmp_path, PRESET_HEADER + text))
    assert np.array_equal(actual, harness.render("planet", **STILL, **arguments))


def test_a_script_may_activate_or_deactivate_a_presets_arguments(gimp, tmp_path):
    path = write_preset(tmp_path, PRESET_HEADER + "craters=0.9\n")
    expected = harness.render("planet", **STILL, type="moon", craters=0.9)
    assert np.array_equal(render_planet(gimp, preset=path, type="moon"), expected)

    path = write_preset(tmp_path, PRESET_HEADER + "type=moon\ncraters=0.9\n")
    assert np.array_equal(render_planet(gimp, preset=path, type="terran"), harness.render("planet", **STILL))


def test_format_1_ignores_the_inactive_arguments_that_its_dialog_saved(gimp, tmp_path):
    sampled_gradient = " ".join(f"#{level:02x}0000" for level in range(256))
    lines = f"style=pixel\ncraters=0.9\nring-color=#ff0000\npalette={COLORS}\ngradient={sampled_gradient}\n"
    assert np.array_equal(
        render_format_1(gimp, tmp_path, lines), render_format_1(gimp, tmp_path, "style=pixel\n")
    )


def test_format_1_ignores_the_palette_of_a_toon_planet(gimp, tmp_path):
    actual = render_format_1(gimp, tmp_path, f"style=toon\npalette-source=palette\npalette={COLORS}\n")
    assert np.array_equal(actual, render_format_1(gimp, tmp_path, "style=toon\n"))


def test_format_1_applies_a_short_gradient(gimp, tmp_path):
    actual = render_format_1(gimp, tmp_path, f"gradient={COLORS}\n")
    assert np.array_equal(
        actual, render_format_1(gimp, tmp_path, f"gradient={COLORS}\ncolor-source=gradient\n")
    )
    assert not np.array_equal(actual, render_format_1(gimp, tmp_path, ""))


def test_omitted_type_is_terran_only_in_format_1(gimp, tmp_path):
    surface = registry_cases.make_test_pixels()[..., :3]
    custom = harness.render("planet", **STILL, type="custom", tilt=5, surface_map=surface)
    terran = render_format_1(gimp, tmp_path, "tilt=5\ntype=terran\n", surface_map=surface)
    assert np.array_equal(render_format_1(gimp, tmp_path, "tilt=5\n", surface_map=surface), terran)
    assert not np.array_equal(terran, custom)
    assert np.array_equal(
        render_planet(gimp, preset=write_preset(tmp_path, PRESET_HEADER + "tilt=5\n"), surface_map=surface),
        custom,
    )


def test_a_users_preset_is_found_by_name_and_listed(gimp):
    path = write_preset(
        Path(os.environ["GIMP3_DIRECTORY"], "orrery/presets/planet"), CANONICAL_PRESET, "Größe 惑星.preset"
    )
    try:
        assert np.array_equal(
            render_planet(gimp, preset="GRÖßE 惑星"), harness.render("planet", **STILL, **CANONICAL_ARGUMENTS)
        )
        assert "Größe 惑星" in gimp(
            lambda: registry_cases.capture_error(lambda: g.run_effect("planet", preset="nonesuch"))
        )
    finally:
        os.remove(path)


@pytest.mark.parametrize(
    "path", SHIPPED_PRESETS, ids=[f"{path.parent.name}/{path.stem}" for path in SHIPPED_PRESETS]
)
def test_shipped_preset_equals_its_arguments(gimp, path):
    effect, name = path.parent.name, path.stem
    lines = path.read_text().partition("[Arguments]")[2].splitlines()
    preset_arguments = dict(line.split("=", 1) for line in lines if line and not line.startswith("#"))
    arguments = registry_cases.get_small_arguments(
        effect, **{"frames": 1} if "frames" in registry_cases.get_params(effect) else {}
    )

    def render_last_frame():
        top_layer = g.run_effect(effect, **arguments, preset=name).get_layers()[0]
        return g.read_pixels(top_layer.get_children()[0] if top_layer.is_group() else top_layer)

    assert np.array_equal(gimp(render_last_frame), harness.render(effect, **preset_arguments | arguments)[-1])


def test_shipped_presets_are_named_in_lower_case_with_hyphens():
    assert SHIPPED_PRESETS and not [
        path for path in SHIPPED_PRESETS if not re.fullmatch("[a-z0-9]+(-[a-z0-9]+)*", path.stem)
    ]


@pytest.mark.parametrize("effect", registry_cases.select_effects_with("preset", registry_cases.GENERATORS))
def test_recipe_survives_xcf_and_reproduces_the_image(gimp, tmp_path, effect):
    non_default = {"fps": 1 / 3, "background": "#123456", "seed": -7, "opaque": False}
    arguments = registry_cases.get_small_arguments(
        effect, **{key: non_default[key] for key in non_default.keys() & registry_cases.get_params(effect)}
    )

    def run_in_gimp():
        image = g.save_and_reload(g.run_effect(effect, **arguments), tmp_path / "a.xcf")
        regenerated = g.run_effect(effect, preset=write_preset(tmp_path, read_recipe(image, effect)))
        return [
            ([layer.get_name() for layer in result.get_layers()], g.read_frames(result).tobytes())
            for result in (image, regenerated)
        ]

    first, second = gimp(run_in_gimp)
    assert first == second


def test_a_german_locale_keeps_the_decimal_point(tmp_path):
    path = write_preset(tmp_path, CANONICAL_PRESET)

    def run_in_gimp():
        image = g.run_effect("planet", **STILL, preset=path)
        return read_recipe(image, "planet"), g.read_frames(image)

    with Session(build_locale_environment("en", tmp_path)) as gimp:
        recipe, frames = gimp(run_in_gimp)
    assert b"tilt=12.5\n" in recipe
    assert np.array_equal(frames, harness.render("planet", **STILL, **CANONICAL_ARGUMENTS))


def test_planet_maps_accepts_a_planet_preset_and_ignores_its_width(gimp, tmp_path):
    path = write_preset(tmp_path, CANONICAL_PRESET + "width=40\n")
    actual = gimp(lambda: g.read_pixels(g.run_effect("planet-maps", preset=path).get_layers()[0]))
    assert (
        registry_cases.compute_difference(
            actual, harness.render("planet-maps", type="desert", seed=5)[0]
        ).max()
        <= 0.5
    )
