"""The contract of every procedure: the kernel's pixels, the declared arguments, and specific error
messages."""

import numpy as np
import pytest
from PIL import Image

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gimp import registry_cases
from tests.gimp.session import run_script_fu


@pytest.mark.parametrize("effect", registry_cases.GENERATORS)
def test_generator_matches_the_kernel(gimp, effect):
    arguments = registry_cases.get_small_arguments(effect)

    def run_in_gimp():
        image = g.run_effect(effect, **arguments)
        assert image.undo_is_enabled()
        return [g.read_pixels(layer, np.float32) for layer in g.list_layers(image)]

    outputs = list(harness.run_effect(effect, **arguments).outputs.values())
    expected = outputs[0] if len(outputs) == 1 else [frames[0] for frames in outputs[::-1]]
    for layer, frame in zip(gimp(run_in_gimp), expected, strict=True):
        assert registry_cases.compute_difference(layer, frame).max() < 0.001


@pytest.mark.parametrize("effect", registry_cases.LAYER_EFFECTS)
def test_filter_matches_the_kernel(gimp, effect):
    pixels = registry_cases.make_test_pixels(300, 270)
    actual = gimp(lambda: registry_cases.apply_effect(effect, g.create_layer(pixels)))
    assert (
        registry_cases.compute_difference(
            actual, harness.render(effect, pixels, **registry_cases.get_small_arguments(effect))[0]
        ).max()
        == 0
    )


def test_many_frames_of_many_tiles_arrive_in_order(gimp):
    arguments = {"width": 700, "height": 150, "frames": 19, "seed": 3}
    actual = gimp(lambda: g.read_frames(g.run_effect("starfield", **arguments)))
    assert np.array_equal(actual, harness.render("starfield", **arguments))


@pytest.mark.parametrize(
    ("choice", "precision", "dtype"),
    [("16-bit", "U16_NON_LINEAR", np.uint16), ("FLOAT", "FLOAT_NON_LINEAR", np.float32)],
)
def test_precision_argument_sets_the_image_precision(gimp, choice, precision, dtype):
    arguments = registry_cases.get_small_arguments("planet", precision=choice)

    def run_in_gimp():
        image = g.run_effect("planet", **arguments)
        assert image.get_precision() == getattr(g.Gimp.Precision, precision)
        return [g.read_raw_pixels(layer, dtype) for layer in g.list_layers(image)]

    assert np.array_equal(gimp(run_in_gimp), harness.render("planet", **arguments))


def test_extra_outputs_are_hidden_layers_in_frame_groups(gimp):
    arguments = registry_cases.get_small_arguments("planet", passes=True)

    def run_in_gimp():
        cells = {}
        for group in g.list_layers(g.run_effect("planet", **arguments)):
            color, *passes = group.get_children()
            assert [layer.get_visible() for layer in (color, *passes)] == [True] + [False] * 4
            for layer in (color, *passes[::-1]):
                cells.setdefault(layer.get_name().split()[0], []).append(g.read_pixels(layer))
        return cells

    groups, outputs = gimp(run_in_gimp), harness.run_effect("planet", **arguments).outputs
    assert list(groups) == list(outputs)
    assert all(np.array_equal(groups[name], outputs[name]) for name in outputs)


@pytest.mark.parametrize("file_format", ["gif", "webp"])
def test_an_exported_animation_has_the_frames_and_their_rate(gimp, tmp_path, file_format):
    path = tmp_path / f"loop.{file_format}"
    options = {"as_animation": True} if file_format == "gif" else {"animation": True, "lossless": True}
    gimp(
        lambda: g.call_procedure(
            f"file-{file_format}-export",
            image=g.run_effect("planet", size=32, frames=5, fps=12.5),
            file=path,
            **options,
        )
    )
    with Image.open(path) as animation:
        assert animation.n_frames == 5
        for frame in range(5):
            animation.seek(frame)
            animation.load()
            assert animation.info["duration"] == 80


@pytest.mark.parametrize("effect", harness.get_registry())
def test_procedure_declaration_matches_its_descriptor(gimp, effect):
    def read_declaration():
        procedure = g.Gimp.get_pdb().lookup_procedure(f"orrery-{effect}")
        return procedure.get_menu_paths(), {spec.name: spec.get_blurb() for spec in procedure.get_arguments()}

    menus, help_texts = gimp(read_declaration)
    descriptor = harness.get_registry()[effect]
    submenu = {"generator": "Render/Orrery", "exporter": "Animation"}.get(descriptor["kind"], "Orrery")
    assert menus == [f"<Image>/Filters/{submenu}"]
    assert set(help_texts) == {"run-mode", "image", "drawables"} | {
        param["name"] for param in descriptor["params"]
    }
    assert all(
        choice in help_texts[param["name"]] for param in descriptor["params"] for choice in param["choices"]
    )


@pytest.mark.parametrize(
    "effect", [effect for effect in harness.get_registry() if registry_cases.get_params(effect, "choice")]
)
def test_invalid_choice_error_lists_the_valid_choices(gimp, effect):
    name, param = next(iter(registry_cases.get_params(effect, "choice").items()))

    def get_error_message():
        layer = g.create_layer(registry_cases.make_test_pixels(8, 8))
        return registry_cases.capture_error(lambda: g.run_effect(effect, layer, **{name: "nonesuch"}))

    output = gimp(get_error_message)
    assert all(word in output for word in [param["name"], "nonesuch", *param["choices"]])


@pytest.mark.parametrize("effect", registry_cases.LAYER_EFFECTS)
def test_missing_and_foreign_drawables_are_rejected(gimp, effect):
    def get_error_messages():
        image, foreign = (
            g.create_layer(registry_cases.make_test_pixels(8, 8)).get_image(),
            g.create_layer(registry_cases.make_test_pixels(8, 8)),
        )
        return [
            registry_cases.capture_error(
                lambda drawables=drawables: g.run_effect(effect, image=image, drawables=drawables)
            )
            for drawables in ([], [foreign])
        ]

    missing_message, foreign = gimp(get_error_messages)
    assert "No layer" in missing_message and "another image" in foreign


def test_a_deleted_map_is_rejected(gimp):
    def get_error_message():
        layer = g.create_layer(registry_cases.make_test_pixels())
        invoke = g.prepare_call("orrery-planet", size=16, frames=1, surface_map=layer)
        layer.get_image().remove_layer(layer)
        return registry_cases.capture_error(invoke)

    assert "surface-map" in gimp(get_error_message)


def test_colors_gradients_and_palettes_reach_the_kernel(gimp):
    colors = ["#102030", "#c04020", "#f0e0d0"]
    pixel_style = registry_cases.get_small_arguments("planet", style="pixel", palette_source="palette")

    def run_in_gimp():
        palette = g.Gimp.Palette.new("three")
        for color in colors:
            palette.add_entry("", g.create_color(color))
        frames = g.read_frames(g.run_effect("planet", **pixel_style, palette=palette, background=colors[0]))
        palette.delete()
        return frames

    assert np.array_equal(
        gimp(run_in_gimp),
        harness.render("planet", **pixel_style, palette=" ".join(colors), background=colors[0]),
    )


COLOR_SOURCES = [
    ("planet", "gradient", {"color_source": "gradient"}),
    ("planet", "palette", {"palette_source": "palette"}),
    ("orb", "gradient", {"color_source": "gradient"}),
    ("gauge", "gradient", {"color_source": "gradient"}),
    ("gauge", "strip", {"color_source": "strip"}),
    ("day-night", "ambient_gradient", {"colors": "gradients"}),
]


def render_with_color_source(effect, name, **arguments):
    """Inside GIMP: renders effect with a gradient, palette or strip as the argument name, or with none."""
    sources = {
        "palette": g.Gimp.Palette.get_by_name("Tango Icon Theme"),
        "strip": registry_cases.make_test_pixels(8, 1),
    }
    source = sources.get(name, g.Gimp.Gradient.get_by_name("Golden"))
    layers = [g.create_layer(registry_cases.make_test_pixels())] * (effect in registry_cases.FILTERS)
    return g.read_frames(
        g.run_effect(
            effect,
            *layers,
            **registry_cases.get_small_arguments(effect, **arguments, **{name: source} if name else {}),
        )
    )


@pytest.mark.parametrize(("effect", "name", "choice"), COLOR_SOURCES)
def test_color_source_argument_implies_its_choice(gimp, effect, name, choice):
    style = {"style": "pixel"} if name == "palette" else {}
    implicit, explicit, default = (
        gimp(render_with_color_source, effect, source_name, **style, **extra_arguments)
        for source_name, extra_arguments in [(name, {}), (name, choice), (None, {})]
    )
    assert np.array_equal(implicit, explicit) and not np.array_equal(implicit, default)


@pytest.mark.parametrize(
    ("effect", "name", "arguments", "expected_message"),
    [
        ("planet", "palette", {}, "“style” to one of: toon, pixel\\."),
        ("day-night", "sun_gradient", {"colors": "desert"}, "“colors” to one of: gradients."),
    ],
)
def test_color_source_that_conflicts_with_a_choice_is_rejected(
    gimp, effect, name, arguments, expected_message
):
    with pytest.raises(harness.EffectError, match=expected_message):
        gimp(render_with_color_source, effect, name, **arguments)


@pytest.mark.parametrize(
    ("planet_type", "name", "expected_message"),
    [("galaxy", "surface_map", "terran"), ("star", "cloud_map", "terran"), ("terran", "biome_map", "toy")],
)
def test_a_map_that_the_type_cannot_use_is_rejected(gimp, planet_type, name, expected_message):
    def get_error_message():
        layer = g.create_layer(registry_cases.make_test_pixels())
        return registry_cases.capture_error(lambda: g.run_effect("planet", type=planet_type, **{name: layer}))

    output = gimp(get_error_message)
    assert all(word in output for word in [name.replace("_", "-"), "“type”", expected_message])


def test_script_fu_may_omit_colors_and_pass_empty_strings(tmp_path):
    """GIMP passes an omitted color as transparent black, and "" as a file."""
    path = tmp_path / "sky.png"
    process = run_script_fu(f"""
        (let ((image (car (orrery-starfield #:width 64 #:height 32 #:frames 1
                                            #:file "" #:preset "" #:style "Toon"))))
          (file-png-export #:image image #:file "{path}"))""")
    assert process.returncode == 0, process.stderr
    assert np.array_equal(
        harness.load_image(path), harness.render("starfield", width=64, height=32, frames=1, style="toon")[0]
    )


def test_error_sets_the_batch_exit_status():
    process = run_script_fu('(orrery-planet #:type "lavva")')
    assert process.returncode == 70 and "lavva" in process.stderr and "terran" in process.stderr


def test_repeat_rejects_a_last_used_map_that_was_deleted(gimp):
    """The dialog stores the layer IDs in this parasite, in parameter order."""
    index = list(registry_cases.get_params("planet", "buffer")).index("surface_map")

    def get_error_message():
        layer, name = g.create_layer(registry_cases.make_test_pixels()), "orrery-planet-layers"
        g.Gimp.attach_parasite(
            g.Gimp.Parasite.new(name, 0, np.int32([0] * index + [layer.get_id()]).view(np.int8).tolist())
        )
        layer.get_image().remove_layer(layer)
        try:
            return registry_cases.capture_error(
                lambda: g.run_effect("planet", run_mode=g.Gimp.RunMode.WITH_LAST_VALS)
            )
        finally:
            g.Gimp.detach_parasite(name)

    assert "“surface-map” has been deleted" in gimp(get_error_message)
