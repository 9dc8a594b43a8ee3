"""Each parameter's activation condition agrees with the kernels, for every type and style: an active
parameter changes the pixels, and an inactive one does not."""

import pytest

from tests import argument_cases
from tests import render_harness as harness
from tests.kernel import cases

TYPES = harness.get_registry()["planet"]["params"][0]["choices"]
SURFACE_MAP_ARGUMENT = {"surface-map": argument_cases.OPAQUE_MAP}
# The body is smaller than the frame, so that a change in its automatic fit does not count as an effect.
BASE_ARGUMENTS = {"size": 96, "diameter": 72, "frames": 3, "seed": 3}
PLANET_CONTEXTS = [
    *({"type": name} for name in TYPES if name != "custom"),
    *({"type": name} | SURFACE_MAP_ARGUMENT for name in ("custom", "terran")),
    *({"type": name, "style": "toon"} for name in ("moon", "black-hole")),
    {"type": "machine", "variant": "circuitry", "style": "pixel"},
    {"type": "lava", "lighting": 0, "passes": True},
    {"type": "terran", "terraform": 0},
]
# Lightning is visible only in thick cloud on the night side, and a stylized rim light only if it is wide.
REVEALING_ARGUMENTS = {
    "lightning": {"frames": 24, "sun-azimuth": 180, "clouds": 2, "cloud-cover": 0.9},
    "air-color": {"rim": 2},
}
# These change no pixel by themselves: fps affects only layer names, and the rest are rejected
# without a second argument. tests/gimp/test_arguments.py covers them.
EXCLUDED_PARAMS = ("fps", "ramp", "color-source", "palette-source")


def describe_context(context):
    return "-".join(str(value) if name != "surface-map" else "map" for name, value in context.items())


def find_condition_mismatches(effect, context):
    """Yields a message for each parameter whose activation state, given context, disagrees with the
    pixels."""
    baseline = cases.hash_outputs(effect, context)
    active = harness.get_sensitive_params(effect, **context)
    assert isinstance(baseline, dict), baseline
    for param in cases.list_render_params(effect):
        name = param["name"]
        if name in context or name in EXCLUDED_PARAMS:
            continue
        values = argument_cases.list_values(param, context)
        if name not in active:
            if cases.hash_outputs(effect, context | {name: values[0]}) != baseline:
                yield f"{name} is inactive but has an effect"
            continue
        revealing = context | REVEALING_ARGUMENTS.get(name, {})
        before = cases.hash_outputs(effect, revealing) if name in REVEALING_ARGUMENTS else baseline
        if all(cases.hash_outputs(effect, revealing | {name: value}) == before for value in values):
            yield f"{name} is active but has no effect"


@pytest.mark.parametrize("context", PLANET_CONTEXTS, ids=describe_context)
def test_planet_activation_conditions_agree_with_its_pixels(context):
    assert not list(find_condition_mismatches("planet", BASE_ARGUMENTS | context))
