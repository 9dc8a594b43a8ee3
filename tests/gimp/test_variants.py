"""Variants through the procedures: their types, the user's own files, and what presets and recipes store."""

import os
from pathlib import Path

import numpy as np
import pytest

from tests import colorimetry
from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gimp.test_presets import (
    PRESET_HEADER,
    STILL,
    read_recipe,
    render_format_1,
    render_planet,
    write_preset,
)
from tests.gimp.test_version_1_0_files import STORED_DIRECTORY
from tests.kernel.test_variant_files import CANONICAL_FILE, write_variant

# 1.0-worlds.png has a 64 px still by version 1.0 for each of these types and, in rows, each of these seeds.
TYPES_OF_1_0 = harness.get_registry()["planet"]["params"][0]["choices"][:14]
SEEDS_OF_1_0 = (3, 8)
CLOUDY_TYPES = ("terran", "ocean", "desert", "ice", "lava", "toy")


def test_a_variant_selects_its_type(gimp):
    expected = harness.render("planet", **STILL, type="moon", variant="rayed")
    assert np.array_equal(render_planet(gimp, variant="Rayed"), expected)
    with pytest.raises(harness.EffectError, match="has the type “moon”, not “ice”"):
        render_planet(gimp, type="ice", variant="rayed")
    with pytest.raises(harness.EffectError, match=r"no variant or file “raied”.*rayed"):
        render_planet(gimp, variant="raied")


def test_another_type_replaces_a_presets_variant(gimp, tmp_path):
    preset = write_preset(tmp_path, PRESET_HEADER + "variant=rayed\nseed=4\n")
    assert np.array_equal(
        render_planet(gimp, preset=preset, type="ice"), harness.render("planet", **STILL, type="ice", seed=4)
    )


def test_a_users_file_is_a_variant_that_no_seed_selects(gimp, tmp_path):
    directory = Path(gimp(lambda: g.Gimp.directory()), "orrery/worlds")
    name = f"mine-{os.getpid()}"
    text = CANONICAL_FILE.replace("label=", "weight=100\nlabel=")
    paths = [
        write_variant(directory, text, f"{name}.world"),
        write_variant(directory, "?", f"{name}-bad.world"),
    ]
    try:
        expected = harness.render("planet", **STILL, type="moon", variant=write_variant(tmp_path, text))
        assert np.array_equal(render_planet(gimp, variant=name), expected)
        assert np.array_equal(
            render_planet(gimp, type="moon", seed=5), harness.render("planet", **STILL, type="moon", seed=5)
        )
        with pytest.raises(harness.EffectError, match=r"-bad\.world"):
            render_planet(gimp, variant=f"{name}-bad")
    finally:
        for path in paths:
            Path(path).unlink()


def test_an_argument_that_suits_one_variant_is_valid_for_every_seed(gimp):
    seed = next(
        seed
        for seed in range(99)
        if "cloud-color" not in harness.get_sensitive_params("planet", type="ice", seed=seed)
    )
    variant = harness.resolve_arguments("planet", type="ice", seed=seed)["variant"]
    assert np.array_equal(
        render_planet(gimp, type="ice", seed=seed, cloud_color="#ff0000", plumes=0),
        harness.render("planet", **STILL, type="ice", seed=seed, plumes=0),
    )
    with pytest.raises(harness.EffectError, match="“cloud-color” has no effect"):
        render_planet(gimp, variant=variant, seed=seed, cloud_color="#ff0000")


def test_a_recipe_keeps_its_variant_when_its_seed_selects_another(gimp, tmp_path):
    """The edited recipe stands for one that a release with other variants stored."""
    recipe = gimp(lambda: read_recipe(g.run_effect("planet", **STILL, type="moon"), "planet")).decode()
    assert "[Selected]\nvariant=maria\n" in recipe
    assert np.array_equal(
        render_planet(gimp, preset=write_preset(tmp_path, recipe.replace("maria", "rayed"))),
        harness.render("planet", **STILL, type="moon", variant="rayed"),
    )
    # While the variant is the one that the seed selects, it stays auto.
    seed = next(
        seed
        for seed in range(99)
        if harness.resolve_arguments("planet", type="moon", seed=seed)["variant"] != "maria"
    )
    assert np.array_equal(
        render_planet(gimp, preset=write_preset(tmp_path, recipe), seed=seed),
        harness.render("planet", **STILL, type="moon", seed=seed),
    )


def extract_detail(picture):
    """Returns the standardized Laplacian of the luma inside a globe's silhouette."""
    luma = picture[12:52, 12:52, :3].mean(2).reshape(20, 2, 20, 2).mean((1, 3))
    detail = 4 * luma[1:-1, 1:-1] - luma[2:, 1:-1] - luma[:-2, 1:-1] - luma[1:-1, 2:] - luma[1:-1, :-2]
    return (detail - detail.mean()) / detail.std()


@pytest.mark.parametrize("world_type", TYPES_OF_1_0)
def test_a_format_1_world_keeps_its_geography_and_colors(gimp, tmp_path, world_type):
    column = 64 * TYPES_OF_1_0.index(world_type)
    stored = harness.load_image(STORED_DIRECTORY / "1.0-worlds.png")[:, column : column + 64, :3].reshape(
        2, 64, 64, 3
    )
    for seed, expected, other in zip(SEEDS_OF_1_0, stored, stored[::-1], strict=True):
        text = f"type={world_type}\nseed={seed}\n"
        text += "background=#000000\n" + ("clouds=0\n" if world_type in CLOUDY_TYPES else "")
        (actual,) = render_format_1(gimp, tmp_path, text, size=64)
        match, mismatch = (
            (extract_detail(actual) * extract_detail(image)).mean() for image in (expected, other)
        )
        assert match > max(0.6, mismatch), seed
        colors = [image[16:48, 16:48, :3].mean((0, 1)) for image in (actual, expected)]
        assert colorimetry.compute_mean_pairwise_distance(colors) < 10, seed
