"""The architecture's rules, checked on the text of the C sources.

Each find_* function takes a mapping from a path, relative to the repository's root, to the file's text, and
returns one message for each violation.
"""

import graphlib
import posixpath
import re
from collections import defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PRODUCT_DIRECTORIES = ("common/", "plugins/")

# A file may include its own layer and the layers of earlier rows, but no other layer of its own row.
LAYER_ROWS = [
    ["common/pch"],
    ["common/core"],
    ["common/simd"],
    ["common/texture"],
    ["common/shade"],
    ["common/world"],
    ["common/scene"],
    ["common/render"],
    ["common/io"],
    ["common/effects"],
    ["plugins/shared"],
    ["plugins/gegl", "plugins/gimp"],
]
LAYER_RANKS = {layer: rank for rank, row in enumerate(LAYER_ROWS) for layer in row}

# The build's include path, which is searched after the including file's directory.
INCLUDE_DIRECTORIES = ["common", "plugins", "plugins/gimp", "common/effects"]

# Each rule is a pattern, the directories in which it must not occur, and the directories exempt from that.
FORBIDDEN_NAMES = [
    (r"\bORR_TYPE_\w*|\bOrrArgs\b|->\s*args\b", ("common/scene/", "common/render/"), ()),
    (r"\bOrrArgs\b|\bOrrParam(?:Type|Flags)?\b", ("common/world/",), ()),
    (r"\bOrr(?:Planet|World)Args\b", PRODUCT_DIRECTORIES, ("common/effects/planet/",)),
]

COMMENT_OR_LITERAL = re.compile(r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""", re.DOTALL)
INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*"([^"]+)"', re.MULTILINE)
STRING_COMPARISON = re.compile(r"\b\w*(?:str\w*cmp0?|str_equal|str_has_prefix|str_has_suffix|strstr)\s*\(")
EFFECT_NAME = re.compile(r"effect\w*\)?\s*->\s*name\b")
TYPE_DEFINITION = re.compile(r"(\btypedef\s+)?\b(?:struct|union|enum)\b\s*(\w+)?\s*(?::[\w\s]+)?\{")


def read_sources():
    return {
        path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
        for directory in (*PRODUCT_DIRECTORIES, "tests/")
        for path in sorted((ROOT / directory).rglob("*.[ch]"))
    }


def select_sources(sources, directories):
    return {path: text for path, text in sources.items() if path.startswith(directories)}


def strip_comments_and_literals(text):
    """Removes comments, and replaces each string literal by "" and each character literal by ''."""
    return COMMENT_OR_LITERAL.sub(lambda match: " " if match[0][0] == "/" else 2 * match[0][0], text)


def find_closing_bracket(code, open_index):
    """The index of the bracket that closes the "(" or "{" at open_index."""
    opening = code[open_index]
    closing = {"(": ")", "{": "}"}[opening]
    depth = 0
    for index in range(open_index, len(code)):
        depth += (code[index] == opening) - (code[index] == closing)
        if depth == 0:
            return index
    raise ValueError(f"unbalanced {opening!r} before {code[open_index : open_index + 80]!r}")


def get_layer(path):
    """The first two directories of path."""
    return "/".join(posixpath.dirname(path).split("/")[:2])


def build_include_graph(sources):
    """Maps each product file to the files that it includes. Generated headers are not in sources."""
    graph = defaultdict(list)
    for path, text in select_sources(sources, PRODUCT_DIRECTORIES).items():
        directories = [posixpath.dirname(path), *INCLUDE_DIRECTORIES]
        for name in INCLUDE.findall(text):
            candidates = [posixpath.normpath(f"{directory}/{name}") for directory in directories]
            graph[path] += [candidate for candidate in candidates if candidate in sources][:1]
    return graph


def find_unknown_layers(sources):
    layers = {get_layer(path) for path in select_sources(sources, PRODUCT_DIRECTORIES)}
    return [f"{layer} is not in LAYER_ROWS" for layer in sorted(layers - LAYER_RANKS.keys())]


def is_include_allowed(layer, included_layer):
    """A layer that is not in LAYER_ROWS ranks above all others."""
    unknown_rank = len(LAYER_ROWS)
    rank, included_rank = (LAYER_RANKS.get(name, unknown_rank) for name in (layer, included_layer))
    return included_layer == layer or included_rank < rank


def find_upward_includes(sources):
    return [
        f"{path} includes {included}"
        for path, includes in build_include_graph(sources).items()
        for included in includes
        if not is_include_allowed(get_layer(path), get_layer(included))
    ]


def find_include_cycles(sources):
    """Reports only the first cycle."""
    try:
        graphlib.TopologicalSorter(build_include_graph(sources)).prepare()
    except graphlib.CycleError as error:
        return [" includes ".join(reversed(error.args[1]))]
    return []


def find_forbidden_names(sources):
    return [
        f"{path} mentions {name}"
        for pattern, directories, exempt_directories in FORBIDDEN_NAMES
        for path, text in select_sources(sources, directories).items()
        if not path.startswith(exempt_directories)
        for name in sorted(set(re.findall(pattern, text)))
    ]


def find_effect_name_comparisons(sources):
    """A front end must read what it needs from the descriptor, and not dispatch on the effect's name."""
    violations = []
    for path, text in select_sources(sources, ("plugins/",)).items():
        code = strip_comments_and_literals(text)
        for call in STRING_COMPARISON.finditer(code):
            arguments = code[call.end() : find_closing_bracket(code, call.end() - 1)]
            if EFFECT_NAME.search(arguments) and '""' in arguments:
                violations.append(f"{path} compares an effect's name to a literal")
    return violations


def list_defined_types(text):
    """The tag and the typedef name of each struct, union and enum body, without GObject's underscore."""
    code = strip_comments_and_literals(text)
    names = []
    for definition in TYPE_DEFINITION.finditer(code):
        is_typedef, tag = definition.groups()
        after_body = code[find_closing_bracket(code, definition.end() - 1) + 1 :]
        alias = re.match(r"\s*(\w*)", after_body)[1] if is_typedef else None
        names += {name.lstrip("_") for name in (tag, alias) if name}
    return names


def find_duplicate_types(sources):
    paths_by_name = defaultdict(list)
    for path, text in sources.items():
        for name in list_defined_types(text):
            paths_by_name[name].append(path)
    return [
        f"{name} is defined in {', '.join(paths)}"
        for name, paths in sorted(paths_by_name.items())
        if len(paths) > 1
    ]


@pytest.mark.parametrize(
    "find_violations",
    [
        find_unknown_layers,
        find_upward_includes,
        find_include_cycles,
        find_forbidden_names,
        find_effect_name_comparisons,
        find_duplicate_types,
    ],
)
def test_sources_have_no_violation(find_violations):
    violations = find_violations(read_sources())
    assert not violations, "\n".join(violations)


def test_include_graph_resolves_real_sources():
    assert "common/core/args.h" in build_include_graph(read_sources())["common/core/effect.h"]


def test_unknown_layer_is_detected():
    sources = {"common/scene/sky/a.c": "", "common/misc/a.c": "", "tests/tools/a.c": ""}
    assert find_unknown_layers(sources) == ["common/misc is not in LAYER_ROWS"]


@pytest.mark.parametrize(
    ("path", "name", "included", "is_allowed"),
    [
        ("common/shade/a.c", "core/b.h", "common/core/b.h", True),
        ("common/scene/a.c", "scene/sky/b.h", "common/scene/sky/b.h", True),
        ("plugins/gimp/a.c", "shared/b.h", "plugins/shared/b.h", True),
        ("common/core/a.c", "shade/b.h", "common/shade/b.h", False),
        ("common/core/a.c", "../simd/b.h", "common/simd/b.h", False),
        ("common/effects/a.c", "shared/b.h", "plugins/shared/b.h", False),
        ("common/effects/a.c", "misc/b.h", "common/misc/b.h", False),
        ("plugins/gimp/a.c", "gegl/b.h", "plugins/gegl/b.h", False),
        ("plugins/gegl/a.c", "gimp/b.h", "plugins/gimp/b.h", False),
    ],
)
def test_upward_include_is_detected(path, name, included, is_allowed):
    expected = [] if is_allowed else [f"{path} includes {included}"]
    assert find_upward_includes({path: f'#include "{name}"\n', included: ""}) == expected


def test_include_cycle_is_detected():
    sources = {"common/io/a.h": '#include "io/b.h"', "common/io/b.h": '#include "c.h"', "common/io/c.h": ""}
    assert find_include_cycles(sources) == []
    (cycle,) = find_include_cycles(sources | {"common/io/c.h": '#include "io/a.h"'})
    assert "common/io/c.h includes common/io/a.h" in cycle


@pytest.mark.parametrize(
    ("path", "name", "is_allowed"),
    [
        ("common/scene/a.c", "ORR_TYPE_LAVA", False),
        ("common/scene/a.c", "OrrArgs", False),
        ("common/scene/a.c", "OrrStyleArgs", True),
        ("common/render/a.c", "->args", False),
        ("common/render/a.c", "OrrPlanetArgs", False),
        ("common/world/a.c", "OrrArgs", False),
        ("common/world/a.c", "OrrParam", False),
        ("common/world/a.c", "ORR_TYPE_LAVA", True),
        ("common/effects/a.c", "OrrWorldArgs", False),
        ("plugins/gimp/a.c", "OrrPlanetArgs", False),
        ("common/effects/planet/a.c", "OrrPlanetArgs", True),
    ],
)
def test_forbidden_name_is_detected(path, name, is_allowed):
    expected = [] if is_allowed else [f"{path} mentions {name}"]
    assert find_forbidden_names({path: f"f ({name});"}) == expected


@pytest.mark.parametrize(
    ("code", "violation_count"),
    [
        ('g_str_equal (call->effect->name, "planet")', 1),
        ('strcmp ("planet",\n  (*effect)->name) == 0', 1),
        ('g_strcmp0 (get_effect (call) ? effect->name : nullptr, "orb")', 1),
        ('g_str_has_prefix (effect->name, "planet")', 1),
        ('g_str_equal (effect->name, name) && f ("planet")', 0),
        ('g_str_equal (param->name, "seed")', 0),
        ('g_strconcat ("orrery:", effect->name, nullptr)', 0),
        ('/* g_str_equal (effect->name, "planet") */', 0),
    ],
)
def test_effect_name_comparison_is_detected(code, violation_count):
    assert len(find_effect_name_comparisons({"plugins/gimp/a.c": code})) == violation_count


@pytest.mark.parametrize(
    ("code", "is_duplicate"),
    [
        ("typedef struct\n{\n  struct { int x; } inner;\n} Job;", True),
        ("typedef union { int x; } Job;", True),
        ("typedef enum : unsigned\n{ A = '}' } Job;", True),
        ("struct Job { int x; };", True),
        ("struct _Job { int x; };", True),
        ("typedef struct Job Job;", False),
        ("static struct { int x; } Job;", False),
        ("/* typedef struct { int x; } Job; */", False),
    ],
)
def test_duplicate_type_is_detected(code, is_duplicate):
    sources = {"common/io/a.c": "typedef struct Job { int x; } Job;", "tests/b.c": code}
    expected = ["Job is defined in common/io/a.c, tests/b.c"] if is_duplicate else []
    assert find_duplicate_types(sources) == expected
