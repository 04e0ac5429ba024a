"""Whole-process times of `pac-sym check`, as ratios to importing SymPy and Z3 in the same run.

usage: python benchmarks/checker.py [--rounds N] [--no-growth] [PATH...]

A file is timed cold, unchanged, after a one-line edit, and at ten times its length. A folder is timed cold
and unchanged. The edits are made in a copy of the file's folder, and the cache is a temporary one.
"""

import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

EXAMPLE = Path(__file__).parents[1] / "examples" / "label-noise.tex"
BASELINE = "import sympy, z3"
RELATION = re.compile(rb"\\(?:leq?|geq?)(?![A-Za-z])|&=")


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # at the peak of the largest process


def run(arguments: list[str], cache: Path) -> Cost:
    start = time.perf_counter()
    environment = {**os.environ, "PAC_SYM_CACHE_DIR": str(cache)}
    process = subprocess.Popen([sys.executable, "-P", *arguments], stdout=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"{' '.join(arguments)} exited with {process.returncode}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def edited(text: bytes) -> bytes:
    """Add a term to the middle relation, so that at least one step must be judged anew."""
    signs = list(RELATION.finditer(text)) or list(re.finditer(rb"=", text))
    end = signs[len(signs) // 2].end() if signs else len(text)
    return text[:end] + b" 0 + " + text[end:]


def repeated(text: bytes, times: int) -> bytes:
    """Each copy adds a zero of its own to its steps. Equal copies would be answered from memory."""
    parts = re.fullmatch(rb"(.*?\\begin\{document\})(.*)(\\end\{document\}.*)", text, re.DOTALL)
    head, body, tail = parts.groups() if parts else (b"", text, b"")
    copies = (RELATION.sub(rb"\g<0> 0 \\cdot %d + " % (number + 2), body) for number in range(times))
    return head + b"\n\n".join(copies) + tail


def one_round(path: Path, scratch: Path, has_growth: bool) -> Iterator[tuple[str, Cost]]:
    def check(target: Path, *options: str) -> Cost:
        return run(["-m", "pac_sym", "check", str(target), "--format", "json", *options], scratch / "cache")

    if path.is_file():
        path = shutil.copytree(path.parent, scratch / "copy", copy_function=shutil.copyfile) / path.name
    yield BASELINE, run(["-c", BASELINE], scratch)
    yield "cold", check(path)
    yield "unchanged", check(path)
    if path.is_file():
        text = path.read_bytes()
        path.write_bytes(edited(text))
        yield "after a one-line edit", check(path)
        if has_growth and path.suffix != ".ipynb":
            for name, times in (("one copy", 1), ("ten copies", 10)):
                path.write_bytes(repeated(text, times))
                yield name, check(path, "--no-cache")


def measure(path: Path, rounds: int, has_growth: bool) -> None:
    costs: defaultdict[str, list[Cost]] = defaultdict(list)
    for _ in range(rounds):  # taking turns spreads any load on the machine over all of them
        with tempfile.TemporaryDirectory() as scratch:
            for name, cost in one_round(path, Path(scratch), has_growth):
                costs[name].append(cost)
    seconds = {name: statistics.median(cost.seconds for cost in runs) for name, runs in costs.items()}
    print(path.name)
    for name, median in seconds.items():
        peak = max(cost.megabytes for cost in costs[name])
        growth = f"   {median / seconds['one copy']:.1f} times one" if name == "ten copies" else ""
        print(f"  {name:<24}{median:7.2f} s   ratio {median / seconds[BASELINE]:6.2f}{peak:7.0f} MB{growth}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("paths", nargs="*", type=Path, default=[EXAMPLE], metavar="PATH")
    parser.add_argument("--rounds", type=int, default=3, choices=range(1, 100), metavar="N")
    parser.add_argument("--no-growth", action="store_true", help="leave out the tenfold document")
    options = parser.parse_args()
    for path in options.paths:
        measure(path.resolve(), options.rounds, not options.no_growth)


if __name__ == "__main__":
    main()
