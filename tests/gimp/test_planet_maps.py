"""The layers of orrery-planet-maps, and their use as inputs of orrery-planet."""

import numpy as np
import pytest

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g

WORLD = {"type": "terran", "seed": 2}
ARGUMENT_BY_OUTPUT = {
    "surface": "surface_map",
    "height": "height_map",
    "specular": "specular_map",
    "clouds": "cloud_map",
    "glow": "glow_map",
}


def render_maps_and_planet(world):
    """Inside GIMP: returns the map layers by name, their composite, and the planet rendered from those
    layers."""
    image = g.run_effect("planet-maps", width=512, **world)
    layers = {layer.get_name(): layer for layer in g.list_layers(image)}
    active_params = harness.get_sensitive_params("planet", **world)
    map_arguments = {
        argument: layers[name]
        for name, argument in ARGUMENT_BY_OUTPUT.items()
        if argument.replace("_", "-") in active_params
    }
    planet = g.read_frames(g.run_effect("planet", size=128, frames=2, **world, **map_arguments))
    return (
        {name: g.read_raw_pixels(layer, np.uint16) for name, layer in layers.items()},
        g.read_composite(image),
        planet,
    )


def test_layers_equal_the_kernel_maps_and_reproduce_the_planet(gimp):
    layers, composite, planet = gimp(render_maps_and_planet, WORLD)
    expected = harness.run_effect("planet-maps", width=512, **WORLD).outputs
    assert layers.keys() == expected.keys()
    for name, layer in layers.items():
        assert np.array_equal(layer, expected[name][0]), name
    assert np.array_equal(composite, expected["surface"][0] >> 8)
    map_arguments = {argument: expected[name][0] for name, argument in ARGUMENT_BY_OUTPUT.items()}
    assert (
        np.abs(
            planet.astype(int) - harness.render("planet", size=128, frames=2, **WORLD, **map_arguments)
        ).max()
        <= 1
    )
    # The planet's own maps have another width, so their finest detail differs.
    assert (
        np.abs(planet.astype(int) - harness.render("planet", size=128, frames=2, evolution=0, **WORLD)).mean()
        < 2
    )


@pytest.mark.parametrize("planet_type", ["star", "gas-giant", "moon", "lava", "machine", "toy"])
def test_active_maps_of_each_type_reproduce_its_planet(gimp, planet_type):
    _, _, planet = gimp(render_maps_and_planet, {"type": planet_type})
    assert (
        np.abs(
            planet.astype(int) - harness.render("planet", size=128, frames=2, evolution=0, type=planet_type)
        ).mean()
        < 3
    )
