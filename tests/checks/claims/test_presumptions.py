"""What a proved statement about chance takes for granted, and a neighbour that it must not."""

import pacproof as pp


def test_an_instance_with_a_normal_variable_is_owned_up_to():
    normal = pp.ask("Let G be a standard normal random variable. Then P(G >= 1) <= 1.")
    coin = pp.ask("Let G be a Rademacher random variable. Then P(G >= 1) <= 1.")
    assert (normal.verdict, coin.verdict) == ("proved", "proved")
    assert "normal variables exist" in normal.reason
    assert coin.reason is None


def test_pairwise_independent_events_need_not_be_independent():
    answer = pp.ask(
        r"Let $A_1, \dots, A_n$ be pairwise independent events. "
        r"Then $P(\bigcap_{i=1}^n A_i) = \prod_{i=1}^n P(A_i)$."
    )
    assert answer.verdict == "refuted"
    assert int(answer.witness["n"]) >= 3
