"""How many written theorems `check` proves whole, of true ones and of false ones that are easy to misread.

usage: python benchmarks/theorems.py [FILE.jsonl]

Each line has a `name`, `is_true` and a LaTeX `text`, whose last theorem counts. All is model-labelled.
"""

import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

import pac_sym


def main() -> None:
    source = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_suffix(".jsonl")
    verdicts: dict[bool, Counter[str]] = {True: Counter(), False: Counter()}
    with tempfile.TemporaryDirectory() as folder:
        for row in map(json.loads, source.read_text(encoding="utf-8").splitlines()):
            (paper := Path(folder, "paper.tex")).write_text(row["text"], encoding="utf-8")
            theorem = pac_sym.check(paper, cache=False).theorems[-1]
            verdicts[row["is_true"]][theorem.status] += 1
            if (theorem.status == "proved") != row["is_true"]:
                print(f"{row['name']}: {theorem.status}: {theorem.reason}")
    for is_true, counts in verdicts.items():
        print(f"{counts.total()} {'true' if is_true else 'false'}: {dict(counts)}")


if __name__ == "__main__":
    main()
