"""Renders a toy world's biome map, and the result of Terrain on it."""

from pathlib import Path

from tests import render_harness as harness


def write_images(output_directory: Path) -> None:
    biomes = harness.run_effect("planet-maps", type="toy", seed=5, width=40).outputs["biome"][0]
    biome_map = (biomes >> 8).astype("uint8")
    terrains = [
        harness.render("terrain", biome_map, width=480, biome_sharpness=sharpness)[0] for sharpness in (0, 1)
    ]
    enlarged = biome_map.repeat(12, axis=0).repeat(12, axis=1)
    harness.build_contact_sheet([enlarged, *terrains], 3).save(output_directory / "terrain.webp", quality=85)
