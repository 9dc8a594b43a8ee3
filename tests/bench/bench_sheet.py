"""Times whole procedures: sheets against GIMP's PNG export, and dudv-warp against gegl:displace."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from tests import render_harness as harness
from tests.bench.table import Row
from tests.gimp import gimp_helpers as g
from tests.gimp.session import Session


def measure_min_ms(procedure: str, repeat: int = 3, **arguments) -> float:
    def measure_once():
        ms, result = g.time_call(g.prepare_call(procedure, **arguments))
        if isinstance(result, g.Gimp.Image):
            result.delete()
        return ms

    return min(measure_once() for _ in range(repeat))


def measure_gimp_export(sheet, file: Path, level: int, repeat: int) -> tuple[float, float]:
    """Returns the time in ms and the file size in kB of GIMP's PNG export at compression `level`."""
    no_metadata = dict.fromkeys(["include_exif", "include_xmp", "include_iptc", "include_thumbnail"], False)
    ms = measure_min_ms(
        "file-png-export",
        repeat,
        image=sheet,
        file=file,
        compression=level,
        save_transparent=True,
        **no_metadata,
    )
    return ms, file.stat().st_size / 1000


def measure_packing(file: Path, planet: dict) -> tuple[float, float]:
    """Returns Orrery's time from layers to a PNG, and GIMP's time to export the packed sheet."""
    frames = g.run_effect("planet", **planet)
    sheet = g.call_procedure("orrery-sheet", image=frames)
    return measure_min_ms("orrery-sheet", image=frames, file=file), measure_gimp_export(sheet, file, 1, 2)[0]


def measure_compression(file: Path, planet: dict) -> tuple[float, ...]:
    """Returns kB with `fast`, ms and kB with `small`, and ms and kB of GIMP's export at level 9."""
    sheet = g.run_effect("planet", file=file, **planet)
    fast_kb = file.stat().st_size / 1000
    small_ms = measure_min_ms("orrery-planet", 1, file=file, compression="small", **planet)
    return fast_kb, small_ms, file.stat().st_size / 1000, *measure_gimp_export(sheet, file, 9, 1)


def measure_seed_to_file(file: Path, planet: dict) -> tuple[float, float]:
    """Returns Orrery's time from a seed to PNG and JSON, and GIMP's time to export the packed sheet."""
    orrery_ms = measure_min_ms("orrery-planet", file=file, metadata="aseprite", **planet)
    return orrery_ms, measure_gimp_export(g.run_effect("planet", sheet=True, **planet), file, 1, 2)[0]


def measure_warp(width: int, height: int) -> tuple[float, float]:
    """Returns the times of orrery-dudv-warp and gegl:displace."""
    lookup = g.create_layer(harness.render("dudv-map", size=width)[0, (width - height) // 2 :][:height])
    layer = g.create_layer(harness.load_image(harness.XPLANET_IMAGES / "earth.jpg"))
    layer.get_image().scale(width, height)

    def measure_displace():
        copy = layer.get_image().duplicate().get_layers()[0]
        effect = g.Gimp.DrawableFilter.new(copy, "gegl:displace", "")
        effect.set_aux_input("aux", lookup)
        effect.set_aux_input("aux2", lookup)
        for name in ("amount-x", "amount-y"):
            effect.get_config().set_property(name, 20.0)
        effect.update()
        return g.time_call(lambda: copy.merge_filter(effect))[0]

    orrery_ms = measure_min_ms("orrery-dudv-warp", image=layer.get_image(), drawables=[layer], map=lookup)
    return orrery_ms, min(measure_displace() for _ in range(2))


def run_benchmarks() -> Iterator[Row]:
    large_planet = {"seed": 7, "size": 512, "frames": 64}
    with tempfile.TemporaryDirectory() as directory, Session() as gimp:
        file = Path(directory, "sheet.png")
        for name, planet, max_ratio in [
            ("4096²", large_planet, 0.5),
            ("512²", large_planet | {"size": 64}, None),
        ]:
            orrery_ms, baseline_ms = gimp(measure_packing, file, planet)
            yield Row(
                f"64 layers to a {name} sheet and its PNG",
                orrery_ms,
                "GIMP's export, level 1",
                baseline_ms,
                max_ratio,
            )
        orrery_ms, baseline_ms = gimp(measure_seed_to_file, file, large_planet | {"size": 500})
        yield Row(
            "Seed to PNG and JSON, 64 frames of 500²", orrery_ms, "GIMP's export, level 1", baseline_ms, 1
        )
        for width, height, max_ratio in [(3840, 2160, 0.1), (512, 512, None)]:
            orrery_ms, baseline_ms = gimp(measure_warp, width, height)
            yield Row(f"Warp, {width} × {height}", orrery_ms, "`gegl:displace`", baseline_ms, max_ratio)
        for name, planet in [
            ("4096²", large_planet),
            ("1024² pixel art", large_planet | {"size": 128, "style": "pixel"}),
        ]:
            fast_kb, small_ms, small_kb, baseline_ms, gimp_kb = gimp(measure_compression, file, planet)
            yield Row(
                f"Size of a {name} sheet, in kB, not ms", fast_kb, "GIMP's export, level 9", gimp_kb, 1.15
            )
            yield Row("The same with `small`, in kB", small_kb, "GIMP's export, level 9", gimp_kb)
            yield Row("Time with `small`, from the seed", small_ms, "GIMP's export, level 9", baseline_ms)
