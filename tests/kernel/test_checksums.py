"""Regression checksums. They detect any pixel change; the other tests check correctness.

After an intended change, `build-aux/dev checksums` updates checksums.json.
"""

import hashlib
import json
from pathlib import Path

import pytest

from tests import argument_cases
from tests import render_harness as harness
from tests.kernel import cases

CHECKSUMS_PATH = Path(__file__).with_name("checksums.json")
STYLES = ("realistic", "toon", "pixel")
USER_MAPS = {
    "surface-map": argument_cases.SOURCE,
    "night-map": argument_cases.OPAQUE_MAP // 2,
    "glow-map": argument_cases.OPAQUE_MAP // 3,
    "cloud-map": argument_cases.OPAQUE_MAP,
    "height-map": argument_cases.GRAY_MAP,
    "specular-map": argument_cases.GRAY_MAP[::-1],
}
PLANET_FEATURES = {
    "maps": USER_MAPS,
    "custom": {
        "type": "custom",
        "surface-map": argument_cases.OPAQUE_MAP,
        "normal-map": argument_cases.NORMAL_MAP,
    },
    "passes": {"passes": True},
    "fly-around": {"fly-around": True, "width": 128, "height": 80},
    "rings-and-outline": {"rings": 1, "outline": True},
    "ramp": {"terraform": 0, "ramp": True},
    "moving-sun": {"sun-spin": 1, "spin": 0},
}


def list_planet_jobs():
    for variant in harness.list_variants():
        yield f"variant {variant['variant']}", variant | {"size": 32, "frames": 1, "seed": 5}
    types = harness.get_registry()["planet"]["params"][0]["choices"]
    for style in STYLES:
        base = {"size": 96, "frames": 3, "seed": 5, "style": style}
        yield from ((f"{name} {style}", base | {"type": name}) for name in types)
        yield from ((f"{name} feature {style}", base | extra) for name, extra in PLANET_FEATURES.items())


def list_jobs(effect):
    """Yields each job's name and arguments."""
    base = argument_cases.get_base_arguments(effect)
    if harness.get_registry()[effect]["kind"] != "generator":
        base["source"] = argument_cases.SOURCE
    yield "default", base
    for param in cases.list_render_params(effect) if effect not in ("planet", "planet-kit") else []:
        if param["type"] in ("choice", "bool", "buffer"):
            for index, value in enumerate(argument_cases.list_values(param)):
                label = value if param["type"] == "choice" else index
                yield f"{param['name']} {label}", base | {param["name"]: value}
    if effect == "planet":
        yield from list_planet_jobs()


def compute_checksums(effect):
    """Returns a checksum by job name, for the jobs that the effect accepts."""
    checksums = {}
    for name, arguments in list_jobs(effect):
        hashes = cases.hash_outputs(effect, arguments)
        if isinstance(hashes, dict):
            checksums[name] = hashlib.sha1(repr(hashes).encode()).hexdigest()[:16]
    return checksums


def update_record():
    """Rewrites checksums.json from the current build."""
    record = {effect: compute_checksums(effect) for effect in cases.EFFECTS}
    CHECKSUMS_PATH.write_text(json.dumps(record, indent=1) + "\n")


@pytest.mark.parametrize("effect", cases.EFFECTS)
def test_pixels_equal_the_recorded_checksums(effect):
    checksums = compute_checksums(effect)
    assert "default" in checksums
    assert checksums == json.loads(CHECKSUMS_PATH.read_text())[effect]
