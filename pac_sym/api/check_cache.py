"""Verdicts kept between runs, by content and version. Whatever goes wrong here is only a miss."""

import json
import os
import shutil
import sys
from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pac_sym.elaborate.settings import Settings
from pac_sym.judge.findings import Culprit, Finding, Findings, Ground, TheoremFinding
from pac_sym.reading.document import Document, Notice, Position

_PACKAGE = Path(__file__).parents[1]
_ENGINES = ("sympy", "z3-solver", "python-flint")
_VERSIONS_KEPT = 4


class Store(MutableMapping[str, str]):
    """Texts by key, a file each. Iteration covers the entries that this object has read or written.

    A checksum heads each file, so a damaged one, or one that another process is writing, is a miss.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._seen: dict[str, str] = {}

    def __getitem__(self, key: str) -> str:
        if key not in self._seen:
            with suppress(OSError):
                checksum, _, value = self._file(key).read_bytes().partition(b"\n")
                if checksum == _checksum(key, value):
                    self._seen[key] = value.decode("utf-8", "surrogatepass")
        return self._seen[key]

    def __setitem__(self, key: str, text: str) -> None:
        self._seen[key] = text
        value = _encoded(text)
        with suppress(OSError):
            self._file(key).write_bytes(_checksum(key, value) + b"\n" + value)

    def __delitem__(self, key: str) -> None:
        self[key]
        del self._seen[key]
        with suppress(OSError):
            self._file(key).unlink()

    def __iter__(self) -> Iterator[str]:
        return iter(self._seen)

    def __len__(self) -> int:
        return len(self._seen)

    def _file(self, key: str) -> Path:
        return self._folder / sha256(_encoded(key)).hexdigest()


def open_folder() -> Path:
    """The folder for this version of the code. Those of versions long out of use are removed."""
    caches = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    root = Path(os.environ.get("PAC_SYM_CACHE_DIR") or Path(caches, "pac-sym"))
    folder = root / f"verdicts-{code_version(_PACKAGE)}"
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        os.utime(folder)
        versions = sorted(root.glob("verdicts-" + "[0-9a-f]" * 16), key=os.path.getmtime)
        for old in versions[:-_VERSIONS_KEPT]:
            shutil.rmtree(old)
    return folder


@cache
def code_version(package: Path) -> str:
    """Changes with any file of the package, and with the engines that it calls."""
    digest = sha256(repr([sys.version, *map(version, _ENGINES)]).encode())
    for file in sorted(package.rglob("*")):
        if "__pycache__" not in file.parts and file.is_file():
            digest.update(_encoded(file.relative_to(package).as_posix()) + b"\0" + file.read_bytes() + b"\0")
    return digest.hexdigest()[:16]


def document_key(document: Document, settings: Settings) -> str:
    """Taken from the document as read, so that it follows included files and macros too."""
    digest = sha256()
    for part in (settings, document.path, document.notices, document.sources, *document.items):
        digest.update(_encoded(repr(part)))
    return f"document {digest.hexdigest()}"


def findings_to_text(findings: Findings) -> str:
    return json.dumps(asdict(findings))


def findings_from_text(text: str) -> Findings:
    saved = json.loads(text)
    return Findings(
        tuple(_finding(step) for step in saved["steps"]),
        tuple(Notice(**_fields(notice)) for notice in saved["notices"]),
        tuple(
            TheoremFinding(**_fields(each | {"gaps": [Position(**gap) for gap in each["gaps"]]}))
            for each in saved["theorems"]
        ),
    )


def _finding(record: dict[str, Any]) -> Finding:
    grounds = {name: [Ground(**ground) for ground in record[name]] for name in ("declarations", "facts")}
    token = record["token"] and Culprit(
        **_fields(record["token"] | {"end": Position(**record["token"]["end"])})
    )
    return Finding(**_fields(record | grounds | {"token": token}))


def _fields(record: dict[str, Any]) -> dict[str, Any]:
    fields = {name: tuple(value) if isinstance(value, list) else value for name, value in record.items()}
    return {**fields, "position": Position(**record["position"])}


def _checksum(key: str, value: bytes) -> bytes:
    return sha256(_encoded(key) + b"\0" + value).hexdigest().encode()


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")
