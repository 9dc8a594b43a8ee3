"""Which files an export replaces, removes and preserves: the rules of docs/files.md."""

import os
import re
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gimp import registry_cases
from tests.gimp.session import CONSOLE_COMMAND
from tests.gimp.sheet_helpers import export_sheet, read_directory

EXPORTS_1_0 = harness.SOURCE_ROOT / "tests/gimp/stored/exports-1.0"
WRITERS = registry_cases.select_effects_with("file", harness.get_registry())
WRITERS_WITH_SIBLINGS = [*registry_cases.select_effects_with("metadata", WRITERS), "planet-kit"]
WRITERS_WITH_SOURCE = [effect for effect in WRITERS if harness.get_registry()[effect]["kind"] != "generator"]
LAYER_ARGUMENTS = [
    ("planet", "surface_map"),
    ("planet", "sky_map"),
    ("planet-kit", "height_map"),
    ("orb", "texture"),
    ("gauge", "strip"),
    ("paint", "depth_map"),
    ("depth-composite", "foreground"),
    ("dudv-warp", "map"),
]


def save_source(path):
    Image.fromarray(registry_cases.make_test_pixels(64, 32)).save(path, "PNG")
    return path


def load_layer(path):
    return g.call_procedure("gimp-file-load", file=path).get_layers()[0]


def build_main_path(effect, directory):
    return directory / ("a.html" if effect == "planet-kit" else "a.png")


def run_export(effect, file, source=None, **arguments):
    """Inside GIMP: runs any effect that has a "file" argument."""
    arguments = registry_cases.get_small_arguments(effect, file=file, **arguments)
    if effect not in WRITERS_WITH_SOURCE:
        g.run_effect(effect, **arguments)
    else:
        g.run_effect(effect, source or g.create_layer(registry_cases.make_test_pixels(64, 32)), **arguments)


def export_with_sibling(effect, directory, **arguments):
    metadata = {} if effect == "planet-kit" else {"metadata": "aseprite"}
    run_export(effect, build_main_path(effect, directory), **metadata, **arguments)


def assert_rejected(gimp, directory, pattern, function, *arguments, **keyword_arguments):
    """Asserts that function fails with a message that matches pattern, and leaves directory unchanged."""
    before = read_directory(directory)
    with pytest.raises(harness.EffectError, match=pattern):
        gimp(function, *arguments, **keyword_arguments)
    assert read_directory(directory) == before


def list_names(directory):
    return sorted(read_directory(directory))


@pytest.mark.parametrize(
    ("effect", "name", "argument", "source_name"),
    [
        ("planet-kit", "earth.html", "surface_map", "earth-surface.png"),
        ("planet", "w.png", "glow_map", "w-glow.png"),
    ],
)
def test_a_sibling_that_is_an_input_is_rejected(gimp, tmp_path, effect, name, argument, source_name):
    source = save_source(tmp_path / source_name)
    passes = {"passes": True} if effect == "planet" else {}

    def run_in_gimp(**arguments):
        run_export(effect, tmp_path / name, **{argument: load_layer(source)}, **passes, **arguments)

    assert_rejected(gimp, tmp_path, f"{source_name}” is an input", run_in_gimp)
    assert_rejected(gimp, tmp_path, f"{source_name}” is an input", run_in_gimp, overwrite=True)


@pytest.mark.parametrize("effect", WRITERS_WITH_SOURCE)
def test_the_source_image_is_never_replaced(gimp, tmp_path, effect):
    path = save_source(tmp_path / "a.png")
    assert_rejected(gimp, tmp_path, "is an input", lambda: run_export(effect, path, load_layer(path)))


@pytest.mark.parametrize(("effect", "argument"), LAYER_ARGUMENTS)
def test_a_layer_arguments_file_is_never_replaced(gimp, tmp_path, effect, argument):
    source = save_source(tmp_path / ("a-surface.png" if effect == "planet-kit" else "a.png"))

    def run_in_gimp():
        run_export(effect, build_main_path(effect, tmp_path), **{argument: load_layer(source)})

    assert_rejected(gimp, tmp_path, "is an input", run_in_gimp)


@pytest.mark.parametrize("alias", ["symlink", "source-symlink", "hard-link", "directory-link", "relative"])
def test_an_input_is_recognized_under_another_path(gimp, tmp_path, alias):
    source, file = save_source(tmp_path / "map.png"), tmp_path / "a.png"
    if alias == "hard-link":
        file.hardlink_to(source)
    elif alias == "directory-link":
        (tmp_path / "link").symlink_to(".")
        file = tmp_path / "link/map.png"
    elif alias == "relative":
        file = gimp(lambda: os.path.relpath(source))
    else:
        file.symlink_to("map.png")
    if alias == "source-symlink":
        source, file = file, source
    assert_rejected(gimp, tmp_path, "is an input", lambda: run_export("sheet", file, load_layer(source)))


@pytest.mark.parametrize("mode", ["RGB", "L", "P", "I;16"])
def test_an_input_is_recognized_in_any_color_mode(gimp, tmp_path, mode):
    path, rgb_image = (
        tmp_path / "a.png",
        Image.fromarray(registry_cases.make_test_pixels(64, 32)).convert("RGB"),
    )
    gray16_image = Image.fromarray(registry_cases.make_test_pixels(64, 32)[..., 0].astype(np.uint16) * 251)
    (gray16_image if mode == "I;16" else rgb_image.convert(mode)).save(path)
    assert_rejected(gimp, tmp_path, "is an input", lambda: run_export("sheet", path, load_layer(path)))


def test_an_input_from_open_as_layers_is_rejected(gimp, tmp_path):
    path = save_source(tmp_path / "a.png")

    def run_in_gimp():
        image = g.create_layer(registry_cases.make_test_pixels()).get_image()
        layer = g.call_procedure("gimp-file-load-layer", image=image, file=path)
        image.insert_layer(layer, None, 0)
        run_export("planet", path, surface_map=layer)

    assert_rejected(gimp, tmp_path, "is an input", run_in_gimp)


@pytest.mark.parametrize("name", ["source.png", "source.xcf"])
def test_the_file_that_gimp_opened_is_an_input_after_an_edit(gimp, tmp_path, name):
    source = tmp_path / name
    gimp(
        lambda: g.call_procedure(
            "gimp-file-save", image=g.create_layer(registry_cases.make_test_pixels()).get_image(), file=source
        )
    )
    (tmp_path / "a.png").hardlink_to(source)
    before = read_directory(tmp_path)
    script = f"""(let ((image (vector-ref (car (gimp-get-images)) 0)))
                   (gimp-image-scale image 20 20)
                   (orrery-sheet #:image image #:file "{tmp_path}/a.png"))"""
    command = [
        *CONSOLE_COMMAND,
        "--no-fonts",
        source,
        "--batch-interpreter=plug-in-script-fu-eval",
        "--batch",
        script,
    ]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert "is an input" in result.stderr and read_directory(tmp_path) == before


@pytest.mark.parametrize("effect", ["sheet", "sepia"])
def test_an_export_that_equals_its_source_can_be_repeated(gimp, tmp_path, effect):
    for _ in range(2):
        gimp(run_export, effect, tmp_path / "a.png", **({"amount": 0} if effect == "sepia" else {}))
    assert np.array_equal(harness.load_image(tmp_path / "a.png"), registry_cases.make_test_pixels(64, 32))


@pytest.mark.parametrize("effect", WRITERS_WITH_SIBLINGS)
def test_a_foreign_sibling_needs_overwrite(gimp, tmp_path, effect):
    sibling = tmp_path / ("a.frag" if effect == "planet-kit" else "a.json")
    sibling.write_text("unrelated")
    assert_rejected(gimp, tmp_path, f"{sibling.name}.*“overwrite”", export_with_sibling, effect, tmp_path)
    gimp(export_with_sibling, effect, tmp_path, overwrite=True)
    assert sibling.read_text() != "unrelated"
    written = read_directory(tmp_path)
    gimp(export_with_sibling, effect, tmp_path)
    assert read_directory(tmp_path) == written


def test_another_exports_files_are_rejected(gimp, tmp_path):
    gimp(export_sheet, tmp_path / "planet-2.png", 1, metadata="aseprite")
    pattern = "planet-2.png, planet-2.json"
    assert_rejected(gimp, tmp_path, pattern, export_sheet, tmp_path / "planet.png", metadata="aseprite")
    gimp(run_export, "planet", tmp_path / "w.png", passes=True)
    assert_rejected(gimp, tmp_path, "w-clouds.png, w-glow.png", run_export, "planet-kit", tmp_path / "w.html")


def test_an_edited_sibling_is_rejected(gimp, tmp_path):
    gimp(export_sheet, tmp_path / "a.png")
    save_source(tmp_path / "a-2.png")
    assert_rejected(gimp, tmp_path, "a-2.png.*“overwrite”", export_sheet, tmp_path / "a.png")


def test_a_foreign_file_with_the_manifests_name_is_rejected(gimp, tmp_path):
    (tmp_path / "a.png.orrery").write_text("notes")
    gimp(export_sheet, tmp_path / "a.png", 1)
    assert (tmp_path / "a.png.orrery").read_text() == "notes"
    assert_rejected(gimp, tmp_path, r"a\.png\.orrery.*“overwrite”", export_sheet, tmp_path / "a.png")


@pytest.mark.parametrize("stem", ["a", 'Größe 惑星 "1" %41\n#'])
def test_stale_files_are_removed(gimp, tmp_path, stem):
    def export_and_list_suffixes(page_count, **arguments):
        gimp(export_sheet, tmp_path / f"{stem}.png", page_count, **arguments)
        return [name.removeprefix(stem) for name in list_names(tmp_path)]

    export_and_list_suffixes(3, metadata="pixi")
    assert export_and_list_suffixes(2, metadata="godot") == ["-2.png", ".png", ".png.orrery", ".tres"]
    assert export_and_list_suffixes(1) == [".png"]


def test_stale_passes_are_removed_unless_they_are_inputs(gimp, tmp_path):
    gimp(run_export, "planet", tmp_path / "w.png", passes=True)
    gimp(lambda: run_export("planet", tmp_path / "w.png", glow_map=load_layer(tmp_path / "w-glow.png")))
    gimp(run_export, "planet", tmp_path / "w.png")
    assert list_names(tmp_path) == ["w-glow.png", "w.png"]


def test_stale_files_that_have_changed_are_kept(gimp, tmp_path):
    gimp(export_sheet, tmp_path / "a.png", 5, metadata="aseprite")
    metadata = tmp_path / "a.json"
    metadata.write_text(metadata.read_text().replace('"duration" : 100', '"duration" : 200'))
    save_source(tmp_path / "a-2.png")
    gimp(export_sheet, tmp_path / "a-3.png", 1)
    (tmp_path / "a-4.png").chmod(0o444)
    for arguments in ({}, {"overwrite": True}):
        gimp(export_sheet, tmp_path / "a.png", 1, **arguments)
        assert list_names(tmp_path) == ["a-2.png", "a-3.png", "a-4.png", "a.json", "a.png", "a.png.orrery"]


def test_stale_symlink_is_removed_and_its_target_is_kept(gimp, tmp_path):
    gimp(export_sheet, tmp_path / "a.png")
    (tmp_path / "a-2.png").rename(tmp_path / "target.png")
    (tmp_path / "a-2.png").symlink_to("target.png")
    gimp(export_sheet, tmp_path / "a.png", 1)
    assert list_names(tmp_path) == ["a.png", "target.png"]


def test_ownership_survives_a_copy_with_crlf_line_endings(gimp, tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    first.mkdir()
    second.mkdir()
    gimp(export_sheet, first / "a.png", 3, metadata="aseprite")
    original = read_directory(first)
    for name, data in original.items():
        (second / name).write_bytes(data if name.endswith(".png") else data.replace(b"\n", b"\r\n"))
    gimp(export_sheet, second / "a.png", 1, metadata="aseprite")
    assert list_names(second) == ["a.json", "a.png", "a.png.orrery"]
    assert read_directory(first) == original


def test_manifest_entries_apply_only_to_sibling_file_names(gimp, tmp_path):
    directory = tmp_path / "sheets"
    (directory / "a-dir").mkdir(parents=True)
    gimp(export_sheet, directory / "a.png")
    manifest = directory / "a.png.orrery"
    digest = manifest.read_text().splitlines()[-1].split()[0]
    names = [
        "b.png",
        "ab.png",
        "a-2.xcf",
        "../a-2.png",
        "a-dir/a.png",
        "a-dir/../c.png",
        str(tmp_path / "d.png"),
    ]
    for name in [*names, "a-control.png"]:
        shutil.copy(directory / "a-2.png", directory / name)
        manifest.write_text(f"{manifest.read_text()}{digest} {name}\n{digest} {name.replace('/', '%2F')}\n")
    gimp(export_sheet, directory / "a.png", 1)
    assert not (directory / "a-control.png").exists()
    assert all((directory / name).exists() for name in names)


@pytest.mark.parametrize("overwrite", [{}, {"overwrite": True}])
def test_a_kit_keeps_godots_uids_and_import_settings(gimp, tmp_path, overwrite):
    gimp(run_export, "planet-kit", tmp_path / "a.html", seed=1)
    scene = tmp_path / "a.tscn"
    scene.write_text(scene.read_text().replace("format=3]", 'format=3 uid="uid://scene1"]'))
    godot_files = {
        "a-surface.png.import": b'[remap]\nuid="uid://map1"\n',
        "a.gdshader.uid": b"uid://shader1\n",
    }
    for name, data in godot_files.items():
        (tmp_path / name).write_bytes(data)
    (tmp_path / "a-glow.png.import").unlink()
    before = read_directory(tmp_path)
    gimp(run_export, "planet-kit", tmp_path / "a.html", seed=2, **overwrite)
    after = read_directory(tmp_path)
    assert godot_files.items() <= after.items()
    assert re.match(r'\[gd_scene .* uid="uid://scene1"\]\n', scene.read_text())
    assert after["a-surface.png"] != before["a-surface.png"]
    assert b"mipmaps/generate=true" in after["a-glow.png.import"]


def test_a_sheets_resource_keeps_its_uid_and_is_rejected_once_edited(gimp, tmp_path):
    resource = tmp_path / "a.tres"
    gimp(export_sheet, tmp_path / "a.png", metadata="godot")
    resource.write_text(resource.read_text().replace("format=3]", 'format=3 uid="uid://frames1"]'))
    gimp(export_sheet, tmp_path / "a.png", 3, metadata="godot")
    assert 'format=3 uid="uid://frames1"]' in resource.read_text() and "a-3.png" in resource.read_text()
    resource.write_text(resource.read_text().replace('"loop": true', '"loop": false'))
    assert_rejected(gimp, tmp_path, "a.tres", export_sheet, tmp_path / "a.png", metadata="godot")


def copy_export_1_0(stem, directory):
    for path in EXPORTS_1_0.glob(f"{stem}*"):
        shutil.copyfile(path, directory / path.name)


@pytest.mark.parametrize(
    ("stem", "unrecognized_names"),
    [("pixi", []), ("godot", []), ("aseprite", ["aseprite-2.json", "aseprite-2.png"])],
)
def test_a_sheet_of_version_1_0_is_recognized(gimp, tmp_path, stem, unrecognized_names):
    copy_export_1_0(stem, tmp_path)
    gimp(export_sheet, tmp_path / f"{stem}.png", 1)
    assert list_names(tmp_path) == [*unrecognized_names, f"{stem}.png"]


@pytest.mark.parametrize("stem", ["pixi", "godot"])
def test_a_replaced_page_of_version_1_0_is_rejected(gimp, tmp_path, stem):
    copy_export_1_0(stem, tmp_path)
    Image.new("RGBA", (12, 12)).save(tmp_path / f"{stem}-2.png")
    pattern = rf"since: {stem}-2\.png\. .*“overwrite”"
    assert_rejected(gimp, tmp_path, pattern, export_sheet, tmp_path / f"{stem}.png", metadata=stem)


@pytest.mark.parametrize("edited", ["kit.frag", "kit.gdshader", "kit.tscn", "kit-surface.png"])
def test_a_kit_of_version_1_0_is_recognized(gimp, tmp_path, edited):
    copy_export_1_0("kit", tmp_path)
    original = (tmp_path / edited).read_bytes()
    (tmp_path / edited).write_bytes(original + b"edit\n")
    assert_rejected(gimp, tmp_path, rf"since: {edited}\. ", run_export, "planet-kit", tmp_path / "kit.html")
    (tmp_path / edited).write_bytes(original)
    gimp(run_export, "planet-kit", tmp_path / "kit.html")
    assert (tmp_path / edited).read_bytes() != original
