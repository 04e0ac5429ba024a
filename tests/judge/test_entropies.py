"""H(X | Y) and I(X; Y) are sums, in a document that sums the densities of these variables."""

import pytest
from judged_texts import step_after

SETTING = r"\[ H(V \mid U) = -\sum_{u,v} p(u,v) \log p(v \mid u) \] Then"
OVER_U, OVER_V = r"\sum_{u \in \mathcal{U}}", r"\sum_{v \in \mathcal{V}}"
SPLIT = rf"\Xi = -{OVER_U} p(u) \log p(u) - {OVER_U} {OVER_V} p(u,v) \log p(v \mid u)"


@pytest.mark.parametrize(
    "step",
    [
        r"H(U,V) = H(U) + H(V \mid U)",
        r"I(U;V) = H(U) - H(U \mid V)",
        "I(U;V) = I(V;U)",
        rf"{SPLIT} = H(U) + H(V \mid U)",
    ],
)
def test_an_identity_is_followed(step):
    assert step_after(SETTING, step).status in ("proved", "conditional")


@pytest.mark.parametrize("step", [r"H(U,V) = H(U) + H(U \mid V)", r"H(U \mid V) = H(V \mid U)"])
def test_a_false_one_is_not(step):
    assert step_after(SETTING, step).status not in ("proved", "conditional")


def test_a_wrong_sign_is_found():
    assert step_after(SETTING, rf"{SPLIT} = H(U) - H(V \mid U)").status == "doubtful"


def test_independence_in_words_raises_no_alarm():
    assert step_after(f"{SETTING} for independent variables", "H(U,V) = H(U) + H(V)").status == "unknown"


def test_a_variable_is_no_list_of_chances():
    words = r"Put $Z = \sum_{i=1}^n X_i \log X_i$, and $H(q) = -\sum_{i=1}^n q_i \log q_i$. Then"
    assert step_after(words, r"\Xi = -\sum_{i=1}^n X_i \log X_i = H(X)").status != "proved"


def test_a_sum_with_no_range_does_not_shrink_to_any_named_set():
    assert step_after("Then", r"\Xi = \sum_u g(u) = \sum_{u \in A} g(u)").status == "unknown"


@pytest.mark.parametrize(
    ("step", "status"),
    [
        (r"I(U;V,W) = I(U;V) + I(U;W \mid V)", "conditional"),
        (r"I(U;V,W) = I(U;V) - I(U;W \mid V)", "doubtful"),
        (r"H(U \mid V) \le H(U)", "conditional"),
        (r"H(U \mid V) \ge H(U)", "doubtful"),
    ],
)
def test_with_no_densities_the_laws_of_entropy_are_a_need(step, status):
    assert step_after("Then", rf"\Xi = {step}").status == status
