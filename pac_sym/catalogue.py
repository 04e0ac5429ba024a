"""The built-in derivations, listed without running them. Private."""

import ast
from functools import cache
from importlib.util import find_spec
from pathlib import Path


@cache
def built_in_files() -> dict[str, Path]:
    # In a checkout that is not installed, the files are still beside the package.
    package = find_spec("pac_sym._derivations")
    folder = (
        Path(package.origin).parent
        if package and package.origin
        else Path(__file__).parents[1] / "derivations"
    )
    return {path.stem.replace("_", "-"): path for path in sorted(folder.glob("[a-z]*.py"))}


def title_of(path: Path) -> str:
    calls = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call))
    return next(
        str(ast.literal_eval(call.args[0])) for call in calls if ast.unparse(call.func) == "Derivation"
    )
