"""Export arguments are validated before map generation, which would fail under this module's memory limit."""

import re

import pytest

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gimp.session import create_memory_limited_session

MEMORY_LIMIT_BYTES = 100 << 20
PLANET = {"size": 8192, "frames": 2}
KIT = {"size": 2048}


@pytest.fixture(scope="module")
def limited_gimp():
    with create_memory_limited_session(MEMORY_LIMIT_BYTES) as session:
        yield session


@pytest.mark.parametrize(
    ("effect", "name", "arguments", "expected_message"),
    [
        ("planet", "b.png", PLANET, "(?i)memory"),
        ("planet", "b.jpg", PLANET, "End its name"),
        ("planet", "b.png", PLANET | {"columns": 2, "max_size": 8192}, "at most 1 columns"),
        ("planet", "b.png", PLANET | {"frames": 13, "passes": True}, "limit of 4096 megapixels"),
        ("planet", "b.png", PLANET | {"frames": 64, "padding": 1}, "limit of 4096 megapixels"),
        ("planet", "b.png", PLANET | {"stills": True, "seed": 2**31 - 1}, "largest seed"),
        ("planet", "missing/b.png", PLANET, "No such"),
        ("planet", "a.png", PLANET, "a-2.png.*“overwrite”"),
        ("planet-kit", "b.html", KIT, "(?i)memory"),
        ("planet-kit", "b.png", KIT, "End its name"),
        ("planet-kit", "missing/b.html", KIT, "No such"),
        ("planet-kit", "a.html", KIT, "a.frag.*“overwrite”"),
    ],
)
def test_export_error_precedes_map_generation(
    limited_gimp, tmp_path, effect, name, arguments, expected_message
):
    for foreign_name in ("a-2.png", "a.frag"):
        (tmp_path / foreign_name).write_text("unrelated")
    with pytest.raises(harness.EffectError) as error_info:
        limited_gimp(lambda: g.run_effect(effect, file=tmp_path / name, **arguments) and None)
    assert re.search(expected_message, str(error_info.value))
