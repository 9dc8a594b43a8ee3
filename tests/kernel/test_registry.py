"""Invariants of every registered effect."""

import functools

import numpy as np
import pytest

from tests import render_harness as harness
from tests.kernel import cases
from tests.kernel.cases import hash_outputs

# The (argument, value) pairs that a kit rejects, each with the parameters that only that feature uses.
KIT_REJECTED_FEATURES = {
    ("type", "toy"): {
        "biome-map",
        "biome-encoding",
        "biome-sharpness",
        "biome-palette",
        "palette-blend",
        "patterns",
        "pattern-repeat",
    },
    ("rings", 1): {"rings", "ring-color"},
    ("plumes", 1): {"plumes", "plume-color"},
    ("lumps", 0.1): {"lumps"},
    ("lightning", 1): {"lightning"},
    ("flow", 1): {"flow"},
}
KIT_UNSUPPORTED_PARAMS = set().union(*KIT_REJECTED_FEATURES.values())


@functools.cache
def render_baseline_jobs(effect):
    return list(cases.render_random_jobs(effect, 6, isa="baseline", threads=1))


def get_selected_isa(requested_isa):
    return harness.run_effect("sepia", np.zeros((1, 1), np.uint8), isa=requested_isa).isa


@pytest.mark.parametrize(("isa", "thread_count"), [("avx2", 3), ("avx512", 7)])
@pytest.mark.parametrize("effect", cases.EFFECTS)
def test_instruction_set_gives_the_baseline_bytes(effect, isa, thread_count):
    if get_selected_isa(isa) != isa:
        pytest.skip(f"{isa} is not available in this build or on this processor")
    for arguments, expected in render_baseline_jobs(effect):
        assert hash_outputs(effect, arguments, isa=isa, threads=thread_count) == expected, arguments


@pytest.mark.parametrize("effect", cases.EFFECTS)
def test_tiling_and_thread_count_give_the_baseline_bytes(effect):
    for arguments, expected in render_baseline_jobs(effect):
        assert hash_outputs(effect, arguments, tile=(13, 5), threads=7) == expected, arguments


def test_the_instruction_set_can_be_forced():
    assert get_selected_isa("baseline") == "baseline"


@pytest.mark.parametrize("effect", cases.EFFECTS)
def test_every_parameter_changes_the_output_of_some_job(effect):
    # The frame rate changes only the frames' durations.
    excluded = {"fps"} | (KIT_UNSUPPORTED_PARAMS if effect == "planet-kit" else set())
    unverified = [param for param in cases.list_render_params(effect) if param["name"] not in excluded]
    assert unverified
    rng = np.random.default_rng(0)
    for seed in range(400):
        arguments = cases.make_random_job(effect, seed, fraction=0.5 if seed % 2 else 0.15)
        active_names = harness.get_sensitive_params(effect, **arguments)
        candidates = [param for param in unverified if param["name"] in active_names]
        before = hash_outputs(effect, arguments) if candidates else None
        for param in candidates if isinstance(before, dict) else []:
            after = hash_outputs(effect, arguments | {param["name"]: cases.make_random_value(param, rng)})
            if isinstance(after, dict) and after != before:
                unverified.remove(param)
        if not unverified:
            return
    pytest.fail(
        f"these parameters changed no pixel in 400 random jobs: {[param['name'] for param in unverified]}"
    )


@pytest.mark.parametrize(("name", "value"), KIT_REJECTED_FEATURES)
def test_kit_rejects_unsupported_features(name, value):
    with pytest.raises(harness.EffectError, match="A kit draws"):
        harness.run_effect("planet-kit", size=16, frames=1, **{name: value})


@pytest.mark.parametrize("effect", harness.get_registry())
def test_every_parameter_has_a_unique_name_a_label_and_help(effect):
    params = harness.get_registry()[effect]["params"]
    assert len({param["name"] for param in params}) == len(params)
    assert all(param["label"] and param["help"] for param in params)
