"""An editable install finds a package that pyproject.toml leaves out; a wheel does not."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_every_package_is_listed():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]
    found = {
        ".".join((package, *module.parent.relative_to(ROOT / directory).parts))
        for package, directory in settings["package-dir"].items()
        for module in (ROOT / directory).rglob("*.py")
    }
    assert sorted(settings["packages"]) == sorted(found)
