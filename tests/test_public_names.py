"""What scripts and saved files depend on: names, each argument's position, and each choice's index.
XCF stores a filter's choice as its index, and Script-Fu can pass arguments by position."""

from pathlib import Path

from tests import render_harness as harness
from tests.gimp import gimp_helpers as g
from tests.gimp.session import Session

PUBLIC_NAMES_PATH = Path(__file__).with_name("public-names.txt")
STANDARD_ARGUMENT_COUNT = 3  # run-mode, image and drawables


def list_declared_names(effects):
    """Inside GIMP: each procedure's arguments in order, and its operation's properties."""
    declared = {}
    for effect in effects:
        arguments = g.Gimp.get_pdb().lookup_procedure(f"orrery-{effect}").get_arguments()
        operation = f"orrery:{effect}"
        properties = g.Gegl.Operation.list_properties(operation) if g.Gegl.has_operation(operation) else []
        declared[effect] = [spec.name for spec in arguments], sorted(spec.name for spec in properties)
    return declared


def list_public_names():
    with Session() as gimp:
        declared = gimp(list_declared_names, list(harness.get_registry()))
    for effect, (arguments, properties) in declared.items():
        params = {param["name"]: param for param in harness.get_registry()[effect]["params"]}
        for position, name in list(enumerate(arguments))[STANDARD_ARGUMENT_COUNT:]:
            yield f"orrery-{effect} {position} {name} {params[name]['type']}"
            for index, choice in enumerate(params[name]["choices"]):
                yield f"orrery-{effect} {name} {index} = {choice}"
        yield from (f"orrery:{effect} {name}" for name in properties)
    for variant in harness.get_variant_catalog():
        yield f"variant {variant['name']} {variant['type']}"
    for generator, tunings in {
        item["generator"]: item["tunings"] for item in harness.get_variant_catalog()
    }.items():
        yield f"generator {generator}"
        yield from (f"generator {generator} {tuning['name']} = {tuning['default']:.6g}" for tuning in tunings)


def test_public_names_equal_the_recorded_list():
    recorded, names = set(PUBLIC_NAMES_PATH.read_text().splitlines()), set(list_public_names())
    assert not recorded - names, (
        "these public names were removed or moved; scripts and saved files depend on them"
    )
    assert not names - recorded, "add these to tests/public-names.txt"
