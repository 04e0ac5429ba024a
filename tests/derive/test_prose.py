"""Prose within a derivation: Markdown, and words before the theorem and after its proof."""

import pytest
from derivation_files import FIRST_LINE, refusal, write

import pac_sym
from pac_sym.api.export import exported


def document(folder, body, layout="text"):
    return pac_sym.load(write(folder, body)).document(layout)


def test_markdown_is_accepted_wherever_words_are(tmp_path):
    body = r"""
        proof._title = Markdown(r"On $\tau_1$")
        proof.assume(a > 1, meaning=Markdown(r"It is *large*, as is $\tau_2$."))
        u = proof.define("u", a + 1, meaning=Markdown(r"Like $\tau_3$:"))
        proof.section(Markdown(r"About $\tau_4$"))
        proof.say(Markdown(r"See $\tau_5$ in [@k]"), "and", a, ".")
        proof.cite(b > a, Markdown(r"$\tau_6$ of [@k]"))
        proof.have(u > 2, why=Markdown(r"by $\tau_7$"))
        proof.conclude(b > 1)
        proof.say(Markdown("[@k]: A *book*."))
        """
    latex = document(tmp_path, body, "latex")
    assert all(rf"$\tau_{{{k}}}$" in latex for k in range(1, 8))
    assert r"\emph{large}" in latex and r"A \emph{book}." in latex
    assert "See τ_5 in [1] and a." in document(tmp_path, body)


def test_an_export_typesets_the_title_and_cites_by_key(tmp_path):
    body = """
        proof._title = Markdown("On $u$")
        proof.say(Markdown("See [@k, p. 2].\\n\\n[@k]: A book."))
        proof.conclude(a < exp(a))
        """
    package, _ = exported([write(tmp_path, body)], "sty")
    assert r"\MineTitle}{On $u$}" in package and r"See \cite[{p. 2}]{k}." in package


def test_a_plain_string_stays_plain(tmp_path):
    body = r"proof.say('$x$ *a* [@k]', Markdown('*b*'))" + "\nproof.conclude(a < exp(a))"
    assert "$x$ *a* [@k] <em>b</em>" in document(tmp_path, body, "html")


def test_words_before_the_theorem_and_after_the_proof(tmp_path):
    body = """
        proof.say("Within.")
        proof.introduce("Before", a, ".")
        with proof.suppose(a > 0):
            fact = proof.have(a + 1 > 0)
            proof.say("Last within.")
            proof.conclude(fact)
        proof.section("Remark")
        proof.say("After.")
        """
    latex = document(tmp_path, body, "latex")
    order = ["Before $a$.", r"\begin{theorem}", "Within.", "Last within.", r"\end{proof}", "Remark.} After."]
    assert sorted(order, key=latex.index) == order


def test_words_that_lead_to_a_later_step_stay_in_the_proof(tmp_path):
    latex = document(
        tmp_path, "proof.conclude(a < exp(a))\nproof.say('Also')\nproof.have(1 + a <= exp(a))", "latex"
    )
    assert latex.index("Also") < latex.index(r"\end{proof}")


def test_markdown_may_have_paragraphs_and_displays(tmp_path):
    body = """
        proof.say(Markdown('''
            One.

            Two $$u + v$$ and so
        '''))
        proof.conclude(a < exp(a))
        """
    assert "One.\n\nTwo\n    u + v\nand so\n    a < " in document(tmp_path, body)


def test_prose_may_name_a_case_that_can_arise(tmp_path):
    body = "proof.say('Take', {}, '.')\nproof.conclude(a < exp(a))"
    assert "Take ε < 1/10." in document(tmp_path, body.format("eps < Rational(1, 10)"))
    assert "cannot arise" in refusal(write(tmp_path, "proof.assume(eps > 1)\n" + body.format("eps < 1")))


def test_a_refuted_step_in_markdown_is_refused_at_its_line(tmp_path):
    body = """
        proof.conclude(a < exp(a))
        proof.say(Markdown('''Note.
        For all real $x$, we have $(x+1)^2 = x^2 + 1$.'''))
        """
    assert f"mine.py:{FIRST_LINE + 2}:36: refuted" in refusal(write(tmp_path, body))


def test_markdown_is_judged_under_the_hypotheses_and_the_open_blocks(tmp_path, capsys):
    body = """
        proof.assume(a > 1)
        with proof.suppose(b > a):
            proof.say(Markdown("We have $|b| = b$."))
        proof.conclude(a > 0)
        """
    assert "We have |b| = b." in document(tmp_path, body) and capsys.readouterr().err == ""
    assert "refuted" in refusal(write(tmp_path, body.replace("= b$", "= -b$")))
    assert "−b" in document(tmp_path, body.replace("= b$", "= -b$").replace("b > a", "b < -a"))


def test_a_hypothesis_that_check_cannot_use_leaves_a_step_in_doubt(tmp_path, capsys):
    body = """
        proof.assume(Finite(SetSymbol("H")), Eq(Pr(RandomVariable("X") > 0), 1 + a), Eq(b, a))
        proof.say(Markdown(r"We have $\\sqrt{b^2} = -b$."))
        proof.conclude(t < exp(t))
        """
    assert "−b" in document(tmp_path, body) and "refuted" not in capsys.readouterr().err
    assert "refuted" in refusal(write(tmp_path, body.replace(r"\sqrt{b^2} = -b", "(t+1)^2 = t^2 + 1")))
    document(tmp_path, body.replace(r"\sqrt{b^2} = -b", "(b+1)^2 = b^2 + 1"))
    assert "doubtful: unless the other hypotheses" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (r"proof.say(Markdown('$\frac12$'))", 'write Markdown(r"'),
        (r"proof.say(Markdown(r'$\foo$'))", "not a known command"),
        (r"proof.say(Markdown('[@k]'))", "there is no reference k"),
        (r"proof.assume(a > 1, meaning=Markdown('$$u$$'))", "only one paragraph fits"),
    ],
)
def test_faults_name_the_line(tmp_path, line, message):
    with pytest.raises(pac_sym.InputError, match=f"mine.py:{FIRST_LINE}: ") as caught:
        document(tmp_path, f"{line}\nproof.conclude(a < exp(a))")
    assert message in str(caught.value)
