"""Checks that the manual documents every argument, that its links resolve, and that its scripts run."""

import contextlib
import os
import re
import subprocess
from pathlib import Path

from PIL import Image

from tests import render_harness as harness
from tests.bench import summary
from tests.gimp.session import run_script_fu

PAGES = [*harness.SOURCE_ROOT.glob("*.md"), *sorted(harness.SOURCE_ROOT.glob("docs/**/*.md"))]
# Each script runs on a newly loaded image, bound to `image` and `layer`.
SCRIPT_TEMPLATE = """
(let* ((image (car (gimp-file-load RUN-NONINTERACTIVE "picture.png")))
       (layer (vector-ref (car (gimp-image-get-layers image)) 0)))
  (gimp-message "running {page}")
  {script}
  (for-each gimp-image-delete (vector->list (car (gimp-get-images)))))
"""


def get_help_directory():
    return Path(os.environ["ORRERY_BUILD"], "plugins/gimp/help")


def find_links(html):
    """Returns (path, anchor) for each relative link and image."""
    return re.findall(r' (?:href|src)="([^":#]*)#?([^":]*)"', html)


def find_argument_rows(html):
    """Returns the names in the first column of the tables."""
    return re.findall(r"<tr>\n<td><code>([\w-]+)</code></td>", html)


def get_section(page, anchor):
    """Returns the HTML from the heading `anchor` to the next heading of the same or a higher level."""
    match = re.search(rf'<h(\d) id="{anchor}">(.*)', page.read_text(), re.DOTALL)
    assert match, f"{page} has no heading with id {anchor!r}"
    return re.split(f"<h[1-{match[1]}] ", match[2])[0]


def find_scripts(markdown):
    """Returns the Scheme code blocks, and the scripts that shell commands pass to GIMP with -b."""
    scripts = re.findall(r"```scheme\n(.*?)```", markdown, re.DOTALL)
    for commands in re.findall(r"```sh\n(.*?)```", markdown, re.DOTALL):
        scripts += re.findall(r" -b '(.*?)'", commands, re.DOTALL)
    return scripts


def test_argument_tables_are_current():
    command = ["python3", harness.SOURCE_ROOT / "build-aux/tables.py", "--check"]
    env = os.environ | {"PYTHONPATH": harness.SOURCE_ROOT}
    result = subprocess.run(command, capture_output=True, text=True, env=env)
    assert result.returncode == 0, result.stderr


def test_every_effect_page_has_an_image_and_an_example():
    for name in harness.get_registry():
        text = (harness.SOURCE_ROOT / f"docs/effects/{name}.md").read_text()
        assert "../images/" in text and re.search(rf"```scheme[^`]*\(orrery-{name}\s", text), name


def test_help_has_a_row_or_a_link_to_a_row_for_every_argument():
    for name, effect in harness.get_registry().items():
        page = get_help_directory() / f"effects/{name}.html"
        section = get_section(page, "arguments")
        documented_names = set(find_argument_rows(section))
        for path, anchor, cell in re.findall(r'<td><a href="([^"#]*)#([^"]*)">.*\n<td>(.*)</td>', section):
            linked_names = set(re.findall("<code>(.*?)</code>", cell))
            target_section = get_section(page.parent / path if path else page, anchor)
            assert linked_names <= set(find_argument_rows(target_section)), (name, path, anchor)
            documented_names |= linked_names
        assert not {param["name"] for param in effect["params"]} - documented_names, name


def test_performance_page_has_the_selected_rows():
    results = summary.PAGE.read_text().partition(summary.START_MARKER)[2].partition(summary.END_MARKER)[0]
    descriptions = re.findall(r"^\| (?!Job \|)(.*?)(?: \(.*?\))? \|", results, re.MULTILINE)
    expected = [entry.description for entries in summary.SECTIONS.values() for entry in entries]
    assert descriptions == expected, "run build-aux/dev bench --record"


def test_markdown_links_and_images_resolve():
    broken_links = [
        f"{page.name}: {path}"
        for page in PAGES
        for path, _ in find_links(subprocess.check_output(["cmark-gfm", "--unsafe", page], text=True))
        if not (page.parent / path).exists()
    ]
    assert not broken_links


def test_help_links_and_anchors_resolve():
    pages = list(get_help_directory().rglob("*.html"))
    assert len(pages) > len(harness.get_registry())
    for page in pages:
        for path, anchor in find_links(page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page, path)
            assert not anchor or f'id="{anchor}"' in target.read_text(), (page, path, anchor)


def test_every_script_runs(tmp_path):
    Image.radial_gradient("L").resize((96, 64)).convert("RGBA").save(tmp_path / "picture.png")
    scripts = [
        SCRIPT_TEMPLATE.format(page=page.name, script=script)
        for page in PAGES
        for script in find_scripts(page.read_text())
    ]
    assert len(scripts) >= len(harness.get_registry())
    (tmp_path / "all.scm").write_text("".join(scripts))
    with contextlib.chdir(tmp_path):
        result = run_script_fu('(load "all.scm")')
    assert result.returncode == 0 and result.stderr.count("running ") == len(scripts), result.stderr[-1000:]
