"""Converts the manual to the HTML that the dialogs' Help buttons open.

usage: help.py OUTPUT_DIRECTORY DEPFILE CMARK-GFM
"""

import html
import posixpath
import re
import shutil
import subprocess
import sys
from pathlib import Path

SOURCE_ROOT = Path(__file__).resolve().parent.parent
DOCS = SOURCE_ROOT / "docs"
README = SOURCE_ROOT / "README.md"
IMAGES = DOCS / "images"
STYLESHEET = SOURCE_ROOT / "data/help.css"
PAGE_TEMPLATE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="stylesheet" href="{root}/help.css">
<nav>{menu}</nav>
<main>
{body}</main>
</html>
"""


def list_pages() -> list[Path]:
    return [*SOURCE_ROOT.glob(README.name), *sorted(DOCS.glob("*.md")), *sorted(DOCS.glob("effects/*.md"))]


def get_output_path(source: Path) -> str | None:
    """Returns the path of `source` relative to the output directory, or None if the help omits it."""
    if source == README:
        return "index.html"
    if source in list_pages():
        return source.relative_to(DOCS).with_suffix(".html").as_posix()
    return source.relative_to(DOCS).as_posix() if source.parent == IMAGES else None


def get_relative_url(target: Path, page: Path) -> str | None:
    """Returns the URL of `target` relative to `page`, or None if the help omits `target`."""
    output_path = get_output_path(target)
    return output_path and posixpath.relpath(output_path, posixpath.dirname(get_output_path(page) or ""))


def read_title(page: Path) -> str:
    heading = re.search("^# (.*)", page.read_text("utf-8"), re.MULTILINE)
    return html.escape(heading[1] if heading else page.stem)


def make_anchor(heading: str) -> str:
    """Returns the id that GitHub gives `heading`, so that links work in both the Markdown and the HTML."""
    return re.sub(r"[^\w\- ]", "", html.unescape(re.sub("<.*?>", "", heading)).lower()).replace(" ", "-")


def convert_markdown(page: Path, converter: str) -> str:
    return subprocess.check_output([converter, "--unsafe", "-e", "table", page], encoding="utf-8")


def rewrite_links(body: str, page: Path) -> str:
    """Points relative links at the output files. A link to a file outside the manual becomes plain text."""

    def rewrite_attribute(match: re.Match[str]) -> str:
        url = get_relative_url((page.parent / match[2]).resolve(), page)
        return f' {match[1]}="{url}{match[3]}"' if url else ""

    return re.sub(r' (href|src)="([^":#]+)([^":]*)"', rewrite_attribute, body)


def render_menu(page: Path) -> str:
    """Returns links to all pages, in one paragraph per directory, with `page` marked as current."""
    groups: dict[Path, str] = {}
    for other in sorted(list_pages(), key=lambda other: (len(other.parts), read_title(other).lower())):
        current = ' aria-current="page"' if other == page else ""
        link = f'<a href="{get_relative_url(other, page)}"{current}>{read_title(other)}</a>\n'
        groups[other.parent] = groups.get(other.parent, "") + link
    return "".join(f"<p>\n{links}</p>" for links in groups.values())


def render_page(page: Path, converter: str) -> str:
    body = rewrite_links(convert_markdown(page, converter), page)
    body = re.sub("<(h[1-6])>(.*)(?=</h)", lambda h: f'<{h[1]} id="{make_anchor(h[2])}">{h[2]}', body)
    root = ".." if page.parent.parent == DOCS else "."
    return PAGE_TEMPLATE.format(title=read_title(page), root=root, menu=render_menu(page), body=body)


def main(output_directory: Path, depfile: Path, converter: str) -> None:
    shutil.rmtree(output_directory, ignore_errors=True)
    (output_directory / "effects").mkdir(parents=True)
    shutil.copytree(IMAGES, output_directory / IMAGES.name)
    shutil.copy(STYLESHEET, output_directory)
    for page in list_pages():
        (output_directory / str(get_output_path(page))).write_text(render_page(page, converter), "utf-8")

    # The directories are dependencies too, since adding a file changes their modification time.
    sources = [*list_pages(), *IMAGES.iterdir(), STYLESHEET, DOCS, DOCS / "effects", IMAGES]
    names = [path.as_posix().replace(" ", r"\ ") for path in (output_directory, *sources)]
    depfile.write_text(f"{names[0]}: {' '.join(names[1:])}\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
