"""Runs programs in the languages that Orrery is translated into."""

import subprocess

from tests.render_harness import SOURCE_ROOT

PO_DIRECTORY = SOURCE_ROOT / "po"
LANGUAGES = (PO_DIRECTORY / "LINGUAS").read_text().split()


def build_locale_environment(language, directory):
    """Returns environment variables for messages in language and German number formats.

    The locale is compiled into directory, so the system need not have it.
    """
    if not (directory / "de_DE.UTF-8").exists():
        subprocess.check_call(["localedef", "-i", "de_DE", "-f", "UTF-8", directory / "de_DE.UTF-8"])
    return {"LOCPATH": str(directory), "LC_ALL": "de_DE.UTF-8", "LANGUAGE": language}
