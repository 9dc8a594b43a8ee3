"""The shipped variants as a whole, and their selection by seed."""

import collections
import configparser
import itertools

import numpy as np
import pytest

from tests import colorimetry
from tests import render_harness as harness
from tests.kernel import cases

VARIANTS = harness.list_variants()
TYPES = list(dict.fromkeys(variant["type"] for variant in VARIANTS))
VARIED_TYPES = ("terran", "desert", "ice", "lava", "gas-giant", "shrouded")


def read_header(name):
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(harness.SOURCE_ROOT / f"data/worlds/{name}.world", encoding="utf-8")
    return parser["Orrery"]


def test_there_are_fifty_variants_with_translated_texts():
    assert len(VARIANTS) >= 50
    languages = (harness.SOURCE_ROOT / "po/LINGUAS").read_text().split()
    for variant, key in itertools.product(VARIANTS, ("label", "description")):
        header = read_header(variant["variant"])
        assert key in header and all(f"{key}[{language}]" in header for language in languages), variant


@pytest.mark.parametrize("seeds", [range(24), range(100, 100 + 24 * 210, 210)], ids=["consecutive", "spaced"])
@pytest.mark.parametrize("world_type", VARIED_TYPES)
def test_mean_disc_colors_of_24_seeds_differ(world_type, seeds):
    """210 is a multiple of every small modulus."""
    discs = [harness.render("planet", type=world_type, seed=seed, size=24, frames=1)[0] for seed in seeds]
    colors = [disc[disc[..., 3] == 255][:, :3].mean(0) for disc in discs]
    assert colorimetry.compute_mean_pairwise_distance(colors) > 15


def test_seeds_select_variants_in_proportion_to_their_weights():
    seed_count = 240
    counts = collections.Counter(
        harness.resolve_arguments("planet", type="moon", seed=12 * seed)["variant"]
        for seed in range(seed_count)
    )
    weights = {
        item["variant"]: float(read_header(item["variant"])["weight"])
        for item in harness.list_variants("moon")
    }
    assert counts.keys() == weights.keys()
    for name, weight in weights.items():
        expected = seed_count * weight / sum(weights.values())
        assert abs(counts[name] - expected) < 3.5 * np.sqrt(expected), name


def test_neighboring_seeds_rarely_select_the_same_variant():
    """Independent draws from the six moons would repeat about once in five."""
    names = [
        harness.resolve_arguments("planet", type="moon", seed=seed)["variant"] for seed in range(-40, 40)
    ]
    assert sum(first == second for first, second in itertools.pairwise(names)) <= 5


@pytest.mark.parametrize("world_type", TYPES)
def test_variants_differ_in_structure_and_on_no_instruction_set(world_type):
    """With one pose, no light and gray colors, only the structure is left to differ."""
    arguments = {"size": 48, "frames": 2, "seed": 2, "tilt": 0, "pitch": 20, "spin": 0}
    pictures = {}
    for variant in harness.list_variants(world_type):
        frames = harness.render("planet", **arguments | variant)
        assert np.array_equal(
            frames, harness.render("planet", **arguments | variant, isa="baseline", tile=(19, 7))
        )
        luma = frames[0, ..., :3].mean(2) * frames[0, ..., 3] / 255
        pictures[variant["variant"]] = (luma - luma.mean()) / luma.std()
    for first, second in itertools.combinations(pictures, 2):
        assert (pictures[first] * pictures[second]).mean() < 0.995, (first, second)


@pytest.mark.parametrize("world_type", VARIED_TYPES)
def test_color_seed_changes_the_colors_and_keeps_the_geography(world_type):
    first, second = (
        harness.run_effect("planet-maps", type=world_type, seed=4, color_seed=seed, width=64).outputs
        for seed in ("auto", 9)
    )
    assert not np.array_equal(first["surface"], second["surface"])
    for name in ("height", "specular", "clouds"):
        assert np.array_equal(first[name], second[name]), name


def test_an_automatic_color_seed_equals_the_seed():
    arguments = {"seed": 4, "size": 24, "frames": 1}
    assert cases.hash_outputs("planet", arguments) == cases.hash_outputs(
        "planet", arguments | {"color-seed": 4}
    )


def test_no_variant_adds_a_feature_that_the_kit_refuses():
    """Otherwise Planet Kit would fail for some seeds of a type only."""
    for world_type in TYPES:
        features = {
            tuple(harness.resolve_arguments("planet", **variant)[name] != "0" for name in ("rings", "lumps"))
            for variant in harness.list_variants(world_type)
        }
        assert len(features) == 1, world_type
