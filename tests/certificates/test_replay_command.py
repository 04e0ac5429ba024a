import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from pac_sym import kernel
from pac_sym.api.certificates import certificate_for
from pac_sym.certificates import dumps, reading
from pac_sym.derive._loading import load
from pac_sym.terms import Symbol, eq, exp, lift, variable

a, x = variable("a"), variable("x")
TANGENT = kernel.instantiate(kernel.axiom("exp_tangent"), {a.data: x})
TEXT = dumps([kernel.arithmetic(exp(x) > 1, [kernel.assume(x > 0), TANGENT], "linear")])
SHOWN = """\
Theorem 1 of 1
  Symbols:
    fixed numbers: x
  Hypotheses:
    x > 0
  Statement:
    exp(x) > 1
  Axioms:
    exp_tangent

The kernel checked 4 steps.
Hypotheses are assumed, not proved. Whatever a proof cites or leaves to do is among them.
"""


def edited(*changes):
    """The document, with a value put at each path."""
    document = json.loads(TEXT)
    for *path, last, value in changes:
        place = document
        for key in path:
            place = place[key]
        place[last] = value
    return document


def test_it_prints_what_the_kernel_found(run):
    result = run(TEXT)
    assert (result.exit_code, result.stdout) == (0, SHOWN)


def test_it_says_that_different_sources_are_independent(run):
    first, second = (Symbol(name, sources=frozenset({name}))() for name in "XY")
    assert "assumed to be independent" in run(dumps([kernel.separate_sources(first, second)])).stdout


def test_the_example_in_the_docs(run):
    page = (Path(__file__).parents[2] / "docs/reference/trust.md").read_text(encoding="utf-8")
    certificate, output = re.findall(r"^```(?:json|text)\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert run(certificate, "--solver", "cvc5").stdout == output


def test_json(run):
    theorem = {
        "statement": "exp(x) > 1",
        "hypotheses": ["x > 0"],
        "axioms": ["exp_tangent"],
        "symbols": [{"name": "x", "kind": "number", "sources": []}],
        "contradictory": False,
    }
    assert json.loads(run(TEXT, "--format", "json").stdout) == {"theorems": [theorem], "steps": 4}


def test_a_derivation_is_checked_without_the_search_or_sympy(tmp_path):
    (tmp_path / "proof.json").write_text(certificate_for([load("hoeffding-risk")]))
    command = [sys.executable, "-X", "importtime", "-m", "pac_sym", "replay", str(tmp_path / "proof.json")]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert "Pr[abs(R(h) − R̂(h)) ≥ ε] ≤ 2·exp((−2)·m·ε^2)" in result.stdout
    modules = set(re.findall(r"\| +([\w.]+)$", result.stderr, re.MULTILINE))
    ours = {name.split(".")[1] for name in modules if name.startswith("pac_sym.")}
    assert {"kernel", "certificates"} <= ours
    assert not {"prover", "library", "derive", "_derivations", "symbolic", "judge", "api"} & ours
    assert not {"sympy", "mpmath", "cvc5"} & modules


def test_a_cited_statement_is_shown_as_a_hypothesis(run, tmp_path):
    (tmp_path / "cites.py").write_text(
        "from pac_sym.derive import *\n"
        "proof = Derivation('Proved in full')\n"
        "proof.cite('x^3 > 8', 'A famous book')\n"
        "proof.conclude('x > 2')\n"
    )
    result = run(certificate_for([load(tmp_path / "cites.py")]), "--format", "json")
    assert json.loads(result.stdout)["theorems"][0]["hypotheses"] == ["x^3 > 8"]


def test_a_hypothesis_that_only_the_file_gives_is_not_shown(run):
    hypotheses = json.loads(TEXT)["theorems"][0][2]
    statement = json.loads(TEXT)["theorems"][0][1]
    assert run(edited(("theorems", 0, 2, [*hypotheses, statement]))).stdout == SHOWN


def test_hypotheses_that_contradict_each_other_are_pointed_out(run):
    absurd = kernel.arithmetic(eq(1, 2), [kernel.assume(x > 0), kernel.assume(x < 0)])
    assert "the hypotheses contradict each other" in run(dumps([absurd])).stdout


def test_a_statement_that_may_have_no_value_is_refused(run):
    result = run(dumps([TANGENT, kernel.arithmetic(eq(lift(1) / 0, lift(1) / 0))]))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "theorems[1]" in result.stderr and "has a value, which needs 0 ≠ 0" in result.stderr


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (("steps", 3, 1, [0]), "steps[3]: the rule arithmetic is refused: lt(1, exp(x)) does not follow"),
        (("steps", 1, 2, "exp_add"), "steps[3]: the rule arithmetic is refused"),
        (
            ("steps", 1, 2, "riemann"),
            "steps[1]: the rule axiom is refused: there is no axiom called 'riemann'",
        ),
        (("steps", 0, 2, 0), "steps[0]: the rule assume is refused: 0 is not a complete statement"),
        (("theorems", 0, 0, 2), "theorems[0]: steps[2] proves another statement"),
        (("theorems", 0, 2, []), "theorems[0]: steps[3] rests on a hypothesis that the file does not give"),
    ],
)
def test_a_proof_that_does_not_check_is_refused_with_the_place(run, change, message):
    result = run(edited(change))
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the file is empty"),
        (TEXT[: TEXT.index('["axiom"') + 4], "column 2: the file is cut off"),
        (TEXT[:-3], "the file is cut off"),
        ("\\documentclass{article}", "line 1, column 1: this is not JSON"),
        (b"%PDF-1.5\n\xd0\xd4", "byte 9: this is not text"),
        ("[" * 100_000, "nest too deeply"),
        ("9" * 5_000, "too long"),
        ({"derivations": []}, "this is not a certificate"),
        (TEXT.replace('"terms"', '"steps"'), 'the field "steps" is given twice'),
        (edited(("version", 2)), "version 2, and this release reads up to 1: upgrade"),
        (edited(("version", True)), "the version must be a whole number"),
        (edited(("title", "The Riemann hypothesis")), 'no field "title"'),
        (edited(("axioms", {"exp_tangent": 0})), 'no field "axioms"'),
        (edited(("steps", None)), "the list of steps is missing"),
        (edited(("theorems", [])), "the list of theorems is empty"),
        (edited(("steps", json.loads(TEXT)["steps"][:3])), "theorems[0]: there is no step 3"),
        (edited(("steps", 3, 1, [3])), "steps[3]: there is no step 3 before this place"),
        (edited(("steps", 3, 1, [-1])), "steps[3]: there is no step -1"),
        (edited(("steps", 0, 0, "derive")), 'steps[0]: this release knows no rule "derive"'),
        (edited(("steps", 3, 3, "(exit)")), 'steps[3]: this release knows no strategy "(exit)"'),
        (edited(("steps", 2, 1, [])), "steps[2]: the number of premises of instantiate is 1, not 0"),
        (edited(("steps", 0, ["interval", [], 2, [], 10**9])), "steps[0]: the precision must be"),
        (edited(("symbols", 0, 0, "x\x1b[2K")), 'symbols[0]: "x\\u001b[2K" is not a name'),
        (edited(("symbols", 0, 0, "x\u202e")), 'symbols[0]: "x\\u202e" is not a name'),
        (edited(("symbols", 0, 3, ["S\n"])), 'symbols[0]: "S\\n" is not a name'),
        (edited(("symbols", 0, 2, 10**12)), "symbols[0]: the arity must be"),
        (edited(("terms", 0, ["num", [], "-0x" + "f" * 9_000])), "terms[0]: a numeral cannot be negative"),
        (edited(("terms", 0, ["true", []])), "terms[2]: lt takes a number and a number"),
        (
            edited(("terms", [["pi", []], *(["add", [n, n]] for n in range(100))])),
            "terms[16]: written out, this term has more than 100,000 parts",
        ),
        (
            edited(("terms", [["pi", []], *(["neg", [n]] for n in range(200))])),
            "terms[160]: the formula is nested more than 160 levels deep",
        ),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_used_is_refused_with_the_place(run, content, message):
    result = run(content)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_limits_on_size(run, monkeypatch):
    assert "at most 16 MiB" in run(TEXT + " " * reading.MAX_BYTES).stderr
    monkeypatch.setattr(reading, "MAX_ROWS", 5)
    with pytest.raises(reading.UnusableCertificate, match="more than 5 terms"):
        reading.read(TEXT)


def test_a_step_that_would_take_for_ever_is_stopped_and_named(run):
    f, nested = Symbol("f", arity=1), x
    for _ in range(60):
        nested = f(nested)
    document = json.loads(dumps([kernel.assume(nested > 0), kernel.assume(x + x > 0)]))
    double = [row[0] for row in document["terms"]].index("add")
    symbols = [row[0] for row in document["symbols"]]
    document["steps"] += [
        ["instantiate", [0], [[symbols.index("f"), double, symbols.index("x")]]],
        ["instantiate", [2], [[symbols.index("x"), double]]],
    ]
    result = run(document, "--timeout", "1.5")
    assert result.exit_code == 2
    assert re.search(
        r"(steps\[\d\]|reading the file): the check was stopped after 1.5 seconds", result.stderr
    )


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf"])
def test_a_time_limit_must_be_one(run, seconds):
    assert run(TEXT, "--timeout", seconds).exit_code == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_has_saved_again_gives_the_same(run, encoding):
    text = json.dumps(json.loads(TEXT), indent=2, sort_keys=True).replace("\n", "\r\n")
    assert run(text.encode(encoding)).stdout == SHOWN
