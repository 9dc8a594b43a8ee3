"""The message catalogs are current and complete, and script results do not depend on the language."""

import gettext
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gimp import registry_cases
from tests.gimp.session import Session
from tests.locales import LANGUAGES, PO_DIRECTORY, build_locale_environment


def load_catalog(language):
    return gettext.translation("orrery", Path(os.environ["ORRERY_BUILD"], "po"), [language])._catalog


def test_the_template_and_the_list_of_sources_are_current(tmp_path):
    (tmp_path / "LINGUAS").touch()
    subprocess.check_call([harness.SOURCE_ROOT / "build-aux/translations", tmp_path])
    for name in ("POTFILES", "orrery.pot"):
        assert (tmp_path / name).read_text() == (PO_DIRECTORY / name).read_text(), (
            "run build-aux/dev translations"
        )


def test_every_catalog_is_listed():
    assert sorted(path.stem for path in PO_DIRECTORY.glob("*.po")) == LANGUAGES


@pytest.mark.parametrize("language", LANGUAGES)
def test_catalog_is_complete_and_keeps_the_format_strings(language):
    path = PO_DIRECTORY / f"{language}.po"
    for command in (
        ["msgfmt", "--check", "-o", os.devnull, path],
        ["msgcmp", path, PO_DIRECTORY / "orrery.pot"],
    ):
        process = subprocess.run(command, capture_output=True, text=True)
        assert process.returncode == 0, process.stderr


@pytest.mark.parametrize("language", LANGUAGES)
def test_translations_keep_mnemonics_and_argument_names(language):
    for english, translated in load_catalog(language).items():
        if english and isinstance(english, str):
            assert english.count("_") == translated.count("_"), english
            assert all(name in translated for name in re.findall("“([a-z-]+)”", english)), english


def test_every_descriptor_text_is_translatable():
    texts = set()
    for effect in harness.get_registry().values():
        texts |= {effect[key] for key in ("label", "blurb", "help")}
        texts |= {param[key] for param in effect["params"] for key in ("label", "help", "unit", "page")}
    assert not texts - {None} - set(load_catalog(LANGUAGES[0]))


def collect_script_results(directory):
    """Inside GIMP: returns every effect's layer names, pixels and parasites, and the contents of exported
    files."""

    def list_layer_names(items):
        return [(item.get_name(), list_layer_names(item.get_children())) for item in items]

    results = {}
    for effect in registry_cases.GENERATORS + registry_cases.LAYER_EFFECTS:
        params = registry_cases.get_params(effect)
        candidates = {"frames": 2, "fps": 12.5, "separate": True} | (
            {"passes": True} if effect == "planet" else {}
        )
        arguments = registry_cases.get_small_arguments(
            effect, **{name: value for name, value in candidates.items() if name in params}
        )
        arguments |= {
            name: param["default"] for name, param in registry_cases.get_params(effect, "choice").items()
        }
        sources = (
            [g.create_layer(registry_cases.make_test_pixels())]
            if effect in registry_cases.LAYER_EFFECTS
            else []
        )
        image = g.run_effect(effect, *sources, **arguments)
        layers = [layer for layer in image.get_layers() if not layer.is_group()]
        parasites = [
            bytes(image.get_parasite(name).get_data())
            for name in image.get_parasite_list()
            if "orrery" in name
        ]
        results[effect] = (
            list_layer_names(image.get_layers()),
            [g.read_pixels(layer).tobytes() for layer in layers],
            parasites,
        )

    for metadata in ("aseprite", "pixi", "godot"):
        g.run_effect(
            "planet",
            preset="blue-marble",
            size=32,
            frames=3,
            fps=12.5,
            metadata=metadata,
            file=directory / f"{metadata}.png",
        )
    g.run_effect("planet-kit", size=32, tilt=12.5, file=directory / "kit.html")
    return results | {path.name: path.read_bytes() for path in directory.iterdir()}


def render_saved_filter(path):
    """Inside GIMP: returns the pixels of an XCF with an editable filter. The first call creates the file."""
    if not path.exists():
        image = g.run_effect(
            "day-night", g.create_layer(registry_cases.make_test_pixels()), colors="alien", editable=True
        )
        g.call_procedure("gimp-file-save", image=image, file=path)
    return g.read_pixels(g.call_procedure("gimp-file-load", file=path).flatten()).tobytes()


def test_scripts_are_unaffected_by_the_language(tmp_path):
    profile = shutil.copytree(os.environ["GIMP3_DIRECTORY"], tmp_path / "profile", symlinks=True)
    results, error_messages = {}, {}
    for name, variables in {"en": {}, "ja": build_locale_environment("ja", tmp_path)}.items():
        (tmp_path / name).mkdir()
        with Session(variables | {"GIMP3_DIRECTORY": str(profile)}) as gimp:
            results[name] = gimp(collect_script_results, tmp_path / name)
            results[name]["filter"] = gimp(render_saved_filter, tmp_path / "live.xcf")
            error_messages[name] = gimp(
                lambda: registry_cases.capture_error(lambda: g.run_effect("planet", type="溶岩"))
            )
    assert results["en"].keys() == results["ja"].keys()
    assert not [name for name in results["en"] if results["en"][name] != results["ja"][name]]
    assert (
        "Choose one of: terran" in error_messages["en"] and "選んでください: terran" in error_messages["ja"]
    )
