"""The pixels of a sprite sheet: layout, padding, extrusion and bleed, for any source image or effect."""

import io

import numpy as np
import pytest
from PIL import Image, ImageCms

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gimp.sheet_helpers import (
    create_animation,
    read_sheet_frames,
    list_page_paths,
    make_random_frames,
    zero_transparent_pixels,
)


def pack_frames(frames, names=None, **arguments):
    """Inside GIMP: packs frames into a sheet, and returns the pixels of its pages."""
    sheet = g.call_procedure("orrery-sheet", image=create_animation(frames, names), **arguments)
    return [g.read_pixels(page, frames.dtype) for page in sheet.get_layers()]


def pack_cells(image, **arguments):
    """Inside GIMP: packs image into a sheet, and returns its cells."""
    sheet = g.call_procedure("orrery-sheet", image=image, columns=1, **arguments)
    return zero_transparent_pixels(
        g.read_pixels(sheet.get_layers()[0]).reshape(-1, image.get_height(), image.get_width(), 4)
    )


def test_layout_applies_columns_padding_and_extrusion(gimp):
    frames = make_random_frames(10)
    (sheet,) = gimp(pack_frames, frames, columns=4, padding=3, extrude=2, bleed=0)
    expected = np.zeros((3 * 16 - 3, 4 * 20 - 3, 4), np.uint8)
    for i, frame in enumerate(frames):
        expected[i // 4 * 16 :, i % 4 * 20 :][:13, :17] = np.pad(frame, ((2, 2), (2, 2), (0, 0)), "edge")
    assert np.array_equal(sheet, expected)


@pytest.mark.parametrize(
    ("frame_count", "arguments", "expected_sizes"),
    [
        (1, {}, [(10, 10)]),
        (16, {}, [(40, 40)]),
        (10, {}, [(50, 20)]),
        (3, {"columns": 8}, [(30, 10)]),
        (9, {"power_of_two": True}, [(32, 32)]),
        (11, {"max_size": 35}, [(30, 30), (20, 10)]),
        (10, {"max_size": 60, "power_of_two": True}, [(32, 32), (16, 16)]),
        (2, {"max_size": 16, "extrude": 4}, [(18, 18), (18, 18)]),
    ],
)
def test_page_sizes_follow_the_layout_arguments(gimp, frame_count, arguments, expected_sizes):
    pages = gimp(pack_frames, make_random_frames(frame_count, 10, 10), **arguments)
    assert [page.shape[1::-1] for page in pages] == expected_sizes


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_bleed_copies_the_nearest_visible_color(gimp, dtype):
    frame = make_random_frames(1, 45, 37, dtype)
    frame[..., 3] *= np.random.default_rng(1).random(frame.shape[:3]) < 0.012
    (sheet,) = gimp(pack_frames, frame, bleed=5)
    ys, xs = np.nonzero(frame[0, ..., 3])
    assert np.array_equal(sheet[..., 3], frame[0, ..., 3])
    for y, x in np.ndindex(37, 45):
        distances = abs(ys - y) + abs(xs - x)
        nearest = (
            frame[0, ys, xs, :3][distances == distances.min()].tolist()
            if distances.min() <= 5
            else [[0, 0, 0]]
        )
        assert sheet[y, x, :3].tolist() in nearest


@pytest.mark.parametrize(
    ("metadata", "suffix"), [("aseprite", ".json"), ("pixi", ".json"), ("godot", ".tres")]
)
@pytest.mark.parametrize("compression", ["fast", "small"])
def test_cells_described_by_the_metadata_equal_the_layers(gimp, tmp_path, metadata, suffix, compression):
    frames, file = make_random_frames(7), tmp_path / "a directory" / 'Größe 惑星 "1" \\.png'
    names = ["a (40ms)", "b (250 MS)(replace)", "c", "d (0ms)", "e (12,4ms)", "(f) (7ms)", "g (ms)"]
    file.parent.mkdir()
    layout = {"padding": 1, "extrude": 1, "max_size": 32}
    gimp(pack_frames, frames, names, file=file, metadata=metadata, compression=compression, **layout)
    cells, durations = read_sheet_frames(file.with_suffix(suffix))
    assert len(list_page_paths(file)) == 2
    assert np.array_equal(zero_transparent_pixels(cells), zero_transparent_pixels(frames))
    assert durations == [40, 250, 100, 100, 12, 7, 100]


def test_each_cell_equals_the_composite_of_its_layer(gimp):
    frames = make_random_frames(9, 20, 16)

    def run_in_gimp():
        image = g.create_image(16, 12)
        group = g.Gimp.GroupLayer.new(image, "group")
        image.insert_layer(group, None, 0)
        members = [g.create_layer(frames[i], image, parent=group, offset=(i, -i)) for i in range(3)]
        members[1].set_visible(False)
        masked, translucent, filtered = (
            g.create_layer(frame, image, offset=(-2, 1)) for frame in frames[3:6]
        )
        masked.add_mask(masked.create_mask(g.Gimp.AddMaskType.WHITE))
        g.write_pixels(masked.get_mask(), frames[0, ..., 0])
        translucent.set_opacity(50)
        filtered.append_filter(g.Gimp.DrawableFilter.new(filtered, "gegl:invert-gamma", "invert"))
        g.create_layer(frames[6], image, offset=(9, -7), alpha=False).set_mode(g.Gimp.LayerMode.MULTIPLY)
        g.create_layer(frames[7], image, offset=(100, 0))
        g.create_layer(frames[8], image).set_visible(False)
        image.select_rectangle(g.Gimp.ChannelOps.REPLACE, 1, 1, 3, 3)
        image_count = len(g.Gimp.get_images())
        cells, without_hidden = pack_cells(image), pack_cells(image, skip_hidden=True)
        assert len(g.Gimp.get_images()) == image_count + 2
        assert [layer.get_visible() for layer in g.list_layers(image)] == [True] * 6 + [False]
        composites = []
        for frame_layer in g.list_layers(image):
            for layer in g.list_layers(image):
                layer.set_visible(layer == frame_layer)
            composites.append(g.read_composite(image))
        return cells, without_hidden, zero_transparent_pixels(composites)

    cells, without_hidden, composites = gimp(run_in_gimp)
    assert np.array_equal(cells, composites)
    assert np.array_equal(without_hidden, composites[:-1])
    assert np.array_equal(
        cells[3, 1:, :, :3], zero_transparent_pixels(frames[5] ^ np.uint8([255, 255, 255, 0]))[:11, 2:18, :3]
    )


def test_an_optimized_gif_gives_whole_frames(gimp, tmp_path):
    frames = np.full((4, 12, 12, 4), (200, 30, 30, 255), np.uint8)
    for i in range(1, 4):
        frames[i:, 3 * i : 3 * i + 2, 2 * i : 2 * i + 3, :3] = 0, 60 * i, 255
    first, *rest = (Image.fromarray(frame[..., :3]) for frame in frames)
    first.save(tmp_path / "a.gif", save_all=True, append_images=rest, disposal=1, duration=70)

    def run_in_gimp():
        image = g.call_procedure("file-gif-load", file=tmp_path / "a.gif")
        if image.get_base_type() != g.Gimp.ImageBaseType.INDEXED:
            image.convert_indexed(
                g.Gimp.ConvertDitherType.NONE, g.Gimp.ConvertPaletteType.GENERATE, 255, False, False, ""
            )
        return pack_cells(image, file=tmp_path / "a.png", metadata="pixi")

    assert np.array_equal(gimp(run_in_gimp), frames)
    assert read_sheet_frames(tmp_path / "a.json")[1] == [70] * 4


@pytest.mark.parametrize("base", ["RGB", "GRAY"])
@pytest.mark.parametrize("precision", ["U8_LINEAR", "U16_NON_LINEAR", "FLOAT_LINEAR", "HALF_PERCEPTUAL"])
def test_sheet_keeps_the_precision_and_base_type(gimp, tmp_path, base, precision):
    def run_in_gimp():
        image = create_animation(make_random_frames(2, dtype=np.uint16), precision=precision, base=base)
        sheet = g.call_procedure("orrery-sheet", image=image, columns=1, file=tmp_path / "a.png")
        assert (sheet.get_precision(), sheet.get_base_type()) == (
            image.get_precision(),
            image.get_base_type(),
        )
        loaded = g.call_procedure("file-png-load", file=tmp_path / "a.png")
        return [
            zero_transparent_pixels(g.read_frames(source, np.uint16)).ravel().astype(int)
            for source in (image, sheet, loaded)
        ]

    layers, sheet, written = gimp(run_in_gimp)
    assert abs(sheet - layers).max() <= 8
    assert abs(written - layers).max() <= 8


@pytest.mark.parametrize("is_linear", [False, True])
def test_color_profile_is_kept_and_embedded_in_the_png(gimp, tmp_path, is_linear):
    def run_in_gimp():
        image = create_animation(make_random_frames(2) | np.uint8([64, 64, 64, 255]))
        image.convert_color_profile(g.Gimp.ColorProfile.new_rgb_adobe(), 1, False)
        if is_linear:
            image.convert_precision(g.Gimp.Precision.FLOAT_LINEAR)
        sheet = g.call_procedure("orrery-sheet", image=image, columns=1, file=tmp_path / "a.png")
        assert sheet.get_color_profile().is_equal(image.get_color_profile())
        assert np.array_equal(g.read_frames(sheet).ravel(), g.read_frames(image).ravel())
        return g.read_frames(sheet)[0]

    expected, written = gimp(run_in_gimp), Image.open(tmp_path / "a.png")
    srgb = ImageCms.profileToProfile(
        written, io.BytesIO(written.info["icc_profile"]), ImageCms.createProfile("sRGB")
    )
    assert abs(np.asarray(srgb).astype(int) - expected).max() <= 4
    assert abs(np.asarray(written).astype(int) - expected).max() > 10


@pytest.mark.parametrize(
    ("size", "arguments", "expected_message"),
    [
        ((16385, 1), {}, "Scale the image down"),
        ((3000, 1), {"columns": 2}, "at most 1 columns"),
        ((4, 4), {"metadata": "unity"}, "aseprite"),
    ],
)
def test_layout_errors_name_the_remedy(gimp, size, arguments, expected_message):
    with pytest.raises(harness.EffectError, match=expected_message):
        gimp(pack_frames, make_random_frames(2, *size), **arguments)


def test_sheet_of_an_animated_filter_equals_its_layers(gimp, tmp_path):
    def run_in_gimp():
        layer, arguments = g.create_layer(make_random_frames(1)[0]), {"frames": 21, "ramp": True, "fps": 50}
        g.run_effect("sepia", layer, file=tmp_path / "a", metadata="godot", max_size=55, **arguments)
        return g.read_frames(g.run_effect("sepia", layer, **arguments))

    layers = gimp(run_in_gimp)
    cells, durations = read_sheet_frames(tmp_path / "a.tres")
    assert np.array_equal(zero_transparent_pixels(cells), zero_transparent_pixels(layers))
    assert durations == [20] * 21


def test_each_pass_gets_its_own_sheet(gimp, tmp_path):
    planet = {"seed": 3, "size": 24, "frames": 6, "passes": True}
    names = gimp(
        lambda: [
            page.get_name()
            for page in g.run_effect(
                "planet", file=tmp_path / "p.png", metadata="aseprite", max_size=48, **planet
            ).get_layers()
        ]
    )
    outputs = harness.run_effect("planet", **planet).outputs
    assert names == [f"{name} {page}" for name in outputs for page in (1, 2)]
    for name, frames in outputs.items():
        cells, _ = read_sheet_frames(tmp_path / ("p.json" if name == "color" else f"p-{name}.json"))
        assert np.array_equal(zero_transparent_pixels(cells), zero_transparent_pixels(frames))


def test_stills_use_consecutive_seeds(gimp):
    sheet = gimp(
        lambda: g.read_frames(
            g.run_effect("planet", seed=5, type="ice", size=24, frames=3, stills=True, columns=1)
        )
    )
    stills = [harness.render("planet", seed=seed, type="ice", size=24, frames=1)[0] for seed in (5, 6, 7)]
    assert np.array_equal(
        zero_transparent_pixels(sheet.reshape(3, 24, 24, 4)), zero_transparent_pixels(stills)
    )


@pytest.mark.parametrize("encoding", ["12-bit", "16-bit"])
def test_dudv_map_round_trips_through_png(gimp, tmp_path, encoding):
    expected = harness.render("dudv-map", size=33, encoding=encoding, pitch=20)[0]

    def run_in_gimp():
        g.run_effect("dudv-map", size=33, encoding=encoding, pitch=20, file=tmp_path / "a.png")
        return g.read_raw_pixels(
            g.call_procedure("file-png-load", file=tmp_path / "a.png").get_layers()[0], expected.dtype
        )

    assert np.array_equal(gimp(run_in_gimp), expected)
