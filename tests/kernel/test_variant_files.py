"""The .world format, through files that are passed by their paths."""

import numpy as np
import pytest

from tests import colorimetry
from tests import render_harness as harness

HEADER = "[Orrery]\nformat=1\ntype=moon\n"
CANONICAL_FILE = HEADER + (
    "label=Mine\n\n[Parameters]\nsea-level=0.1..0.5 @age\ncraters=0.9..0.5 @age\nroughness=0.2..0.4\n"
    "tilt=12.5\nfaults=0.5..1\nreflectance=lambert\n\n[Colors rust]\nweight=2\nmid-color=#c04020..#e0a020\n"
)
STILL = {"type": "moon", "size": 24, "frames": 1, "seed": 3}


def write_variant(directory, text, name="mine.world"):
    """Writes text, which may be bytes, and returns the path as a string."""
    directory.mkdir(parents=True, exist_ok=True)
    (directory / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return str(directory / name)


def resolve_seeds(path, seed_count, **arguments):
    return [
        harness.resolve_arguments("planet", type="moon", variant=path, seed=seed, **arguments)
        for seed in range(seed_count)
    ]


def parse_color(text):
    digit_count = (len(text) - 1) // 3
    return [int(text[1 + i * digit_count :][:2], 16) for i in range(3)]


def test_ranges_are_drawn_independently_unless_they_share_a_variable(tmp_path):
    worlds = resolve_seeds(write_variant(tmp_path, CANONICAL_FILE), 40)
    sea_level, craters, roughness, tilt = (
        np.array([float(world[name]) for world in worlds])
        for name in ("sea-level", "craters", "roughness", "tilt")
    )
    assert 0.1 <= sea_level.min() < 0.15 and 0.45 < sea_level.max() <= 0.5
    assert np.allclose(sea_level + craters, 1, atol=0.011)
    assert abs(np.corrcoef(sea_level, roughness)[0, 1]) < 0.5
    assert (tilt == 12.5).all()


def test_a_color_range_keeps_its_chroma_between_distant_hues(tmp_path):
    path = write_variant(tmp_path, HEADER + "[Colors]\nmid-color=#d06040..#5070d0\n")
    lab = colorimetry.convert_to_lab([parse_color(world["mid-color"]) for world in resolve_seeds(path, 20)])
    assert np.hypot(lab[:, 1], lab[:, 2]).min() > 40
    assert np.ptp(np.arctan2(lab[:, 2], lab[:, 1])) > 1.5


def test_an_added_line_changes_no_other_value(tmp_path):
    longer = CANONICAL_FILE.replace("[Parameters]\n", "[Parameters]\npitch=0..9\n")
    before = resolve_seeds(write_variant(tmp_path, CANONICAL_FILE), 1)[0]
    after = resolve_seeds(write_variant(tmp_path, longer), 1)[0]
    assert {name for name in before if before[name] != after[name]} == {"pitch"}


def test_an_argument_overrides_the_variant(tmp_path):
    (world,) = resolve_seeds(
        write_variant(tmp_path, CANONICAL_FILE), 1, craters=0.25, tilt=-3, mid_color="#102030"
    )
    assert (world["craters"], world["tilt"], world["mid-color"]) == ("0.25", "-3", "#102030")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CANONICAL_FILE.replace("\n", "\r\n"),
        "# Mine\r" + CANONICAL_FILE.replace("\n", "\r"),
        CANONICAL_FILE.upper(),
        CANONICAL_FILE.replace("\n", " \t\n\n  ").replace("=", " = ").replace("..", " .. "),
        CANONICAL_FILE.replace("0.", "0,")
        .replace("12.5", "12,5")
        .replace("e0a020", "e0a020 ")
        .replace("0,.", "0.."),
    ],
    ids=["notepad", "returns", "capitals", "blanks", "comma"],
)
def test_typed_forms_equal_the_canonical_file(tmp_path, text):
    expected = harness.render("planet", **STILL, variant=write_variant(tmp_path, CANONICAL_FILE))
    assert np.array_equal(harness.render("planet", **STILL, variant=write_variant(tmp_path, text)), expected)
    assert not np.array_equal(
        harness.render("planet", **STILL, variant=write_variant(tmp_path, HEADER)), expected
    )


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("", "not an Orrery variant"),
        (CANONICAL_FILE.encode("utf-16"), "UTF-8"),
        (HEADER.replace("format=1", "format=2"), "newer Orrery"),
        (HEADER.replace("moon", "mon"), "Choose one of: terran"),
        (HEADER.replace("moon", "ice"), "has the type “ice”"),
        (HEADER + "generator=cheese\n", "no generator “cheese”"),
        (HEADER + "craters=1\n", r"under \[Parameters\]"),
        (HEADER + "[Shape]\n", "not a group"),
        (HEADER + "[Parameters]\ncraterz=1\n", "no key “craterz”.*crater-size"),
        (HEADER + "[Parameters]\ncraters=0..2\n", "craters"),
        (HEADER + "[Parameters]\nfaults=nan\n", "faults"),
        (HEADER + "[Parameters]\ncraters=0.2-0.5\n", "Write a number"),
        (HEADER + "[Parameters]\ncraters=0...5\n", "not a valid range"),
        (HEADER + "[Parameters]\ncraters=" + "..".join("0" * 9), "not a valid range"),
        (HEADER + "[Parameters]\ncraters=0.5..\n", "lacks a value"),
        (HEADER + "[Parameters]\ncraters=\n", "lacks a value"),
        (HEADER + "[Parameters]\ncraters=1\nCraters=0\n", "twice"),
        (HEADER + "[Parameters]\nmid-color=#102030\n", r"under \[Colors\]"),
        (HEADER + "[Colors]\nmid-color=red\n", "#rrggbb"),
        (HEADER + "[Colors]\ncraters=1\n", r"under \[Parameters\]"),
        (HEADER + "#" * 2**20, "1 MiB"),
    ],
    ids=lambda value: value[-24:] if isinstance(value, str) else "bytes",
)
def test_an_invalid_file_is_refused_by_its_path_and_cause(tmp_path, text, expected_message):
    with pytest.raises(harness.EffectError, match="mine.world.*" + expected_message):
        harness.render("planet", **STILL, variant=write_variant(tmp_path, text))
