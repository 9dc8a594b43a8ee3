"""Rebuilds docs/images: calls write_images() of each named module, or of all in this directory."""

import importlib
import sys
from pathlib import Path

package_directory = Path(__file__).parent
output_directory = package_directory.parent / "images"
output_directory.mkdir(exist_ok=True)
for name in sys.argv[1:] or sorted(path.stem for path in package_directory.glob("[a-z]*.py")):
    print(name, flush=True)
    importlib.import_module(f"docs.pictures.{name}").write_images(output_directory)
