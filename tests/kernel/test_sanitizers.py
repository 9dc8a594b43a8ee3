"""Runs every parameter over its full range under ASan, UBSan and TSan. Any report fails the test."""

import numpy as np
import pytest

from tests import render_harness as harness
from tests.build_helpers import build_tool
from tests.kernel import cases

GENERATORS = {entry["generator"]: entry for entry in harness.get_variant_catalog()}
QUICK_BUILD = "-Doptimization=1", "-Ddebug=false"


@pytest.fixture(scope="module")
def asan_program():
    flags = "-Dc_args=-g1 -fsanitize=float-cast-overflow -fno-sanitize-recover=all -DORR_SANITIZE"
    return build_tool("address", "-Db_sanitize=address,undefined", flags, *QUICK_BUILD)


@pytest.fixture(scope="module")
def tsan_program():
    return build_tool("thread", "-Db_sanitize=thread", "-Dc_args=-g1 -DORR_SANITIZE", *QUICK_BUILD)


@pytest.mark.parametrize("effect", cases.EFFECTS)
def test_extreme_arguments_cause_no_memory_error_or_undefined_behavior(asan_program, effect):
    assert list(cases.render_random_jobs(effect, 14, extreme=True, program=asan_program))


@pytest.mark.parametrize("generator", GENERATORS)
def test_extreme_tunings_cause_no_memory_error_or_undefined_behavior(asan_program, tmp_path, generator):
    """The first world has every tuning at its maximum, and the others each at a random limit."""
    entry, path, rng = GENERATORS[generator], tmp_path / "extreme.world", np.random.default_rng(13)
    for index, style in enumerate(("realistic", "toon", "pixel")):
        limits = [
            (tuning["name"], tuning[rng.choice(["min", "max"]) if index else "max"])
            for tuning in entry["tunings"]
        ]
        header = f"[Orrery]\nformat=1\ntype={entry['type']}\ngenerator={generator}\n[Parameters]\n"
        path.write_text(header + "".join(f"{name}={value}\n" for name, value in limits))
        arguments = {
            "type": entry["type"],
            "variant": path,
            "style": style,
            "seed": index,
            "size": 40,
            "frames": 2,
        }
        assert harness.render("planet", program=asan_program, **arguments).any()


@pytest.mark.parametrize("effect", cases.EFFECTS)
def test_threads_do_not_race(tsan_program, effect):
    assert list(cases.render_random_jobs(effect, 2, threads=4, program=tsan_program))
