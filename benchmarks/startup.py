"""Whole-process times of the command, as ratios to importing SymPy and Z3 in the same run.

usage: python benchmarks/startup.py [ROUNDS]
"""

import statistics
import subprocess
import sys
import time

BASELINE = ["-c", "import sympy, z3"]
COMMANDS = [["--help"], ["list"], ["derive", "consistent-finite"], ["derive", "noisy-labels"]]


def seconds(arguments: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    rounds = int(sys.argv[1]) if sys.argv[1:] else 7
    runs = [BASELINE, *(["-P", "-m", "pac_sym", *command] for command in COMMANDS)]
    # Taking turns spreads any load on the machine over all of them. The first round warms the caches.
    times = [[seconds(run) for run in runs] for _ in range(rounds + 1)][1:]
    baseline, *medians = map(statistics.median, zip(*times, strict=True))
    print(f"{'import sympy, z3':<34}{baseline:6.2f} s")
    for command, median in zip(COMMANDS, medians, strict=True):
        print(f"{'pac-sym ' + ' '.join(command):<34}{median:6.2f} s   ratio {median / baseline:.2f}")


if __name__ == "__main__":
    main()
