"""Finding derivation files, and running them."""

import difflib
import sys
import traceback
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Protocol

from pac_sym.catalogue import built_in_files
from pac_sym.derive._diagnosis import located
from pac_sym.errors import DerivationError, InputError
from pac_sym.kernel import Refusal
from pac_sym.record import Place, Record
from pac_sym.symbolic.factors import run_keeping_factors
from pac_sym.theories.compiled import Compiled, compiled_theorems


class Unfinished(Protocol):
    def _finish(self, name: str) -> Record: ...


started: ContextVar[list[Unfinished]] = ContextVar("started")
_running: ContextVar[tuple[Path, ...]] = ContextVar("running", default=())


def load(source: str | Path, directory: Path = Path()) -> Record:
    """The verified record of a built-in name, or of a file, whose path may be relative to `directory`."""
    if isinstance(source, str) and source in built_in_files():
        return _built_in(source)
    path = directory / source
    if not path.is_file():
        close = difflib.get_close_matches(str(source).replace("_", "-"), built_in_files(), n=1)
        hint = f"did you mean {close[0]}?" if close else "`pac-sym list` shows the built-in names"
        raise InputError(f"{source} is neither a built-in derivation nor a file; {hint}")
    if path.suffix != ".py":
        raise InputError(f"{source} is not a derivation: a derivation is a Python file ending in .py")
    return _run(path)


def earlier(source: str | Path, directory: Path) -> Record | Compiled:
    """A theorem to be applied. A built-in one is replayed, which is quicker than searching for its steps."""
    if isinstance(source, str) and source in built_in_files():
        if source not in compiled_theorems():
            raise DerivationError(f"{source} is not compiled: run `python -m pac_sym.derive.compiling`")
        return compiled_theorems()[source]
    return load(source, directory)


@cache
def _built_in(name: str) -> Record:
    return _run(built_in_files()[name])


def _run(path: Path) -> Record:
    if path.resolve() in _running.get():
        raise InputError(f"{path} applies itself, directly or through other files")
    derivations: list[Unfinished] = []
    collecting, nesting = started.set(derivations), _running.set((*_running.get(), path.resolve()))
    sys.path.insert(0, str(path.parent))  # as Python does for a script, so that it can import its neighbours
    try:
        run_keeping_factors(path)
    except DerivationError:
        raise
    except (Exception, SystemExit) as error:
        raise _explained(error, path) from error
    finally:
        sys.path.remove(str(path.parent))
        started.reset(collecting)
        _running.reset(nesting)
    if len(derivations) != 1:
        raise InputError(f"{path} must start exactly one Derivation, and it starts {len(derivations)}")
    return derivations[0]._finish(path.stem.replace("_", "-"))


def _explained(error: BaseException, path: Path) -> Exception:
    """The error at the author's own line, without a traceback."""
    if isinstance(error, SyntaxError) and error.filename in (str(path), None):
        return InputError(
            located(Place(str(path), error.lineno or 1), f"this is not valid Python: {error.msg}")
        )
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == str(path)]
    message = str(error) if isinstance(error, InputError | Refusal) else f"{type(error).__name__}: {error}"
    if isinstance(error, TypeError) and "truth value" in message:
        message = "Python cannot chain comparisons of formulas, or join them with `and` or `or`"
        message += "\nWrite 0 < x and x < 1 as two arguments, or join formulas with & and |."
    inside = any(Path(frame.filename).match("pac_sym/search/engine.py") for frame in frames)
    if inside and not isinstance(error, InputError | Refusal):
        message = f"pac-sym failed on this step, which is a bug ({message}). Try it in smaller steps"
    if not lines:
        return InputError(f"{path}: {message}")
    kind = DerivationError if isinstance(error, Refusal) else InputError
    return kind(located(Place(str(path), lines[-1] or 1), *message.split("\n")))
