"""Generates the manual's tables of arguments, variants and tunings. --check only reports stale pages.

An argument is shared if several effects give the same table row for it, in the same group of their dialogs.
Its row then appears once, on the page that TOPICS names, and the other effects' pages link to it.
"""

import itertools
import posixpath
import re
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from tests import render_harness as harness

# Objects of orrery-describe's JSON.
Effect = dict[str, Any]
Param = dict[str, Any]


@dataclass(frozen=True)
class Argument:
    """One row of a table. Arguments are equal only if their defaults, ranges and texts all are."""

    name: str
    group: str | None  # the dialog page, or None for a main control
    row: str


@dataclass(frozen=True)
class Topic:
    """The page that documents the arguments in `groups` that `effect` shares with other effects."""

    page: str  # relative to docs/
    effect: str
    groups: tuple[str, ...]


# The first topic that matches an argument applies.
TOPICS = [
    Topic("worlds.md", "planet-maps", ("World", "Colors", "Features")),
    Topic("maps.md", "planet", ("Your maps",)),
    Topic("styles.md", "planet", ("Style",)),
    Topic("layers.md", "glitch", ("Animation",)),
    Topic("layers.md", "planet", ("Output",)),
    Topic("effects/sheet.md", "planet", ("Sheet",)),
    Topic("effects/planet.md", "planet", ("Body", "Light", "Air and rings", "Animation")),
]
DOCS = harness.SOURCE_ROOT / "docs"
START_MARKER, END_MARKER = "<!-- arguments -->", "<!-- /arguments -->"
# The dialogs show these groups last, in this order.
LAST_GROUPS = ["Style", "Animation", "Output", "Sheet"]
ARGUMENT_HEADER = "| Argument | Default | Values | Meaning |\n|---|---|---|---|"
LINK_HEADER = "| Group | Arguments |\n|---|---|"
# The Values cell for each parameter type that has neither a range nor choices.
VALUES_BY_TYPE = {
    "bool": "on, off",
    "seed": "integer",
    "color": "color",
    "gradient": "gradient",
    "palette": "palette",
    "buffer": "layer",
    "text": "text",
    "file": "file",
}


def format_number(value: float) -> str:
    return f"{value:.10g}".replace("-", "−")


def format_values(param: Param) -> str:
    if param["type"] == "choice":
        return ", ".join(f"`{choice}`" for choice in param["choices"])
    if param["type"] in VALUES_BY_TYPE:
        return VALUES_BY_TYPE[param["type"]]
    words = [format_number(param["min"]), "to", format_number(param["max"]), *filter(None, [param["unit"]])]
    return " ".join(words).replace(" °", "°")


def format_default(param: Param) -> str:
    text: str = param["default"]
    if param["type"] == "bool":
        return "on" if text == "true" else "off"
    if text == "" or (param["type"] == "color" and text in ("none", "#00000000")):
        return "none"
    if param["type"] in ("int", "seed", "double"):
        return text if text == "auto" else format_number(float(text))
    return text if text == "auto" and param["type"] != "choice" else f"`{text}`"


def format_row(param: Param) -> str:
    label = "" if param["label"].lower() == param["name"].replace("-", " ") else f"**{param['label']}.** "
    meaning = re.sub(r"([|*<_])", r"\\\1", " ".join(param["help"].split()))
    return f"| `{param['name']}` | {format_default(param)} | {format_values(param)} | {label}{meaning} |"


def format_link(text: str, target_page: str, source_page: str, heading: str = "") -> str:
    path = posixpath.relpath(target_page, posixpath.dirname(source_page) or ".")
    anchor = f"#{heading.lower().replace(' ', '-')}" if heading else ""
    return f"[{text}]({'' if target_page == source_page else path}{anchor})"


def get_effect_page(effect_name: str) -> str:
    return f"effects/{effect_name}.md"


def list_arguments(effect: Effect) -> list[Argument]:
    """Returns the arguments in the order of the dialog: main controls first, and LAST_GROUPS last."""
    arguments = [Argument(param["name"], param["page"], format_row(param)) for param in effect["params"]]
    groups = [None, *(argument.group for argument in arguments if argument.group not in LAST_GROUPS)]
    return sorted(arguments, key=lambda argument: [*groups, *LAST_GROUPS].index(argument.group))


def find_shared_arguments(arguments_by_effect: dict[str, list[Argument]]) -> dict[Argument, str]:
    """Maps each shared argument to the page that documents it."""
    effect_counts = Counter(argument for arguments in arguments_by_effect.values() for argument in arguments)
    topic_pages: dict[Argument, str] = {}
    for topic in TOPICS:
        for argument in arguments_by_effect[topic.effect]:
            if argument.group in topic.groups and effect_counts[argument] > 1:
                topic_pages.setdefault(argument, topic.page)
    return topic_pages


def format_tables(arguments: list[Argument]) -> list[str]:
    """Returns Markdown blocks: a table for each group, under the group's name."""
    rows_by_group = defaultdict(list)
    for argument in arguments:
        rows_by_group[argument.group].append(argument.row)
    blocks = []
    for group, rows in rows_by_group.items():
        blocks += [f"### {group}"] if group else []
        blocks.append("\n".join([ARGUMENT_HEADER, *rows]))
    return blocks


def format_link_table(arguments: list[Argument], topic_pages: dict[Argument, str], page: str) -> list[str]:
    """Returns Markdown blocks for `page` that name the shared `arguments` and link to their tables."""
    names_by_link = defaultdict(list)
    for argument in arguments:
        group = str(argument.group)
        names_by_link[format_link(group, topic_pages[argument], page, group)].append(f"`{argument.name}`")
    rows = [f"| {link} | {', '.join(names)} |" for link, names in names_by_link.items()]
    return ["### Shared arguments", "\n".join([LINK_HEADER, *rows])] if rows else []


def generate_sections(registry: dict[str, Effect]) -> dict[str, str]:
    """Returns the Arguments section of each effect's page and each topic's page, by path."""
    arguments_by_effect = {name: list_arguments(effect) for name, effect in registry.items()}
    topic_pages = find_shared_arguments(arguments_by_effect)
    effect_names = {get_effect_page(name): name for name in registry}
    sections = {}
    for page in dict.fromkeys([*effect_names, *topic_pages.values()]):
        effect_name = effect_names.get(page, "")
        arguments = arguments_by_effect.get(effect_name, [])
        linked = [argument for argument in arguments if topic_pages.get(argument, page) != page]
        own = [argument for argument in arguments if argument not in linked]
        # The shared rows that this page documents for other effects only.
        hosted = [shared for shared, topic_page in topic_pages.items() if topic_page == page]
        hosted = [argument for argument in hosted if argument not in own]
        sharing_effects = ", ".join(
            format_link(registry[name]["label"], get_effect_page(name), page)
            for name in registry
            if set(hosted) & set(arguments_by_effect[name])
        )
        # Sprite Sheet's main controls are the other effects' Sheet group, so their rows would repeat.
        hosted_by_row = {argument.row: argument for argument in hosted}
        linked += [hosted_by_row[argument.row] for argument in own if argument.row in hosted_by_row]
        own = [argument for argument in own if argument.row not in hosted_by_row]

        subject = f"Of `orrery-{effect_name}`, grouped" if effect_name else "Grouped"
        syntax_link = format_link("Scripts and batch runs", "batch.md", page, "Arguments")
        blocks = [
            "## Arguments",
            f"{subject} as in the dialog. In bold is the label, where it differs.\n"
            f"{syntax_link} says how to write each kind.",
            *format_tables(own),
            *format_link_table(linked, topic_pages, page),
            *format_tables(hosted),
        ]
        if hosted:
            blocks.append(
                f"Each of these effects' pages lists the shared arguments that it takes: {sharing_effects}."
            )
        sections[page] = "\n\n".join(blocks)
    return sections


def generate_variant_section(catalog: list[dict[str, Any]]) -> str:
    """Returns a table of variants for each type."""
    blocks = []
    for world_type, entries in itertools.groupby(catalog, lambda entry: entry["type"]):
        rows = [f"| `{entry['name']}` | {entry['description']} |" for entry in entries]
        blocks += [
            f"## `{world_type}`",
            f"![{world_type}: seeds, and each variant in three styles](images/gallery-{world_type}.webp)",
            "\n".join(["| Variant | Shows |", "|---|---|", *rows]),
        ]
    return "\n\n".join(blocks)


def generate_tuning_section(catalog: list[dict[str, Any]]) -> str:
    """Returns a table for each set of tunings, under the names of the generators that have it."""
    generators_by_table: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for entry in catalog:
        rows = [
            f"| `{tuning['name']}` | {format_number(tuning['default'])} | "
            f"{format_number(tuning['min'])} to {format_number(tuning['max'])} | {tuning['help']} |"
            for tuning in entry["tunings"]
        ]
        table = "\n".join([ARGUMENT_HEADER.replace("Argument", "Tuning"), *rows]) if rows else "No tunings."
        generators_by_table[table][entry["generator"]].append(entry["name"])
    blocks = []
    for table, generators in generators_by_table.items():
        examples = ", ".join(f"`{variants[0]}.world`" for variants in generators.values())
        blocks += [f"## {', '.join(f'`{name}`' for name in generators)}", f"As in {examples}.", table]
    return "\n\n".join(blocks)


def main(check_only: bool) -> int:
    errors = []
    sections = generate_sections(harness.get_registry()) | {
        "gallery.md": generate_variant_section(harness.get_variant_catalog()),
        "tunings.md": generate_tuning_section(harness.get_variant_catalog()),
    }
    for page, section in sections.items():
        path = DOCS / page
        text = path.read_text() if path.exists() else ""
        prefix, _, remainder = text.partition(START_MARKER)
        _, end_marker, suffix = remainder.partition(END_MARKER)
        updated_text = f"{prefix}{START_MARKER}\n{section}\n{END_MARKER}{suffix}"
        if not end_marker:
            errors.append(f"{path} must exist, and contain the lines {START_MARKER} and {END_MARKER}")
        elif check_only and updated_text != text:
            errors.append(f"{path} is stale: run build-aux/dev tables")
        elif updated_text != text:
            path.write_text(updated_text)
    sys.stderr.writelines(f"{error}\n" for error in errors)
    return 1 if errors else 0


if __name__ == "__main__":
    sys.exit(main("--check" in sys.argv))
