"""A proof about distributions is run again for means, unless it needs them to be discrete."""

import pytest

import pacproof as pp
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected
from pacproof.theorems.classics.moments.exchange import means_commute
from pacproof.theorems.library.laws.definitions import E, M, is_mean, iterated, measure, n
from pacproof.theorems.library.laws.replay import replayed
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.samples import all_in, prob_all_in
from pacproof.theorems.library.tuples import s


def test_the_replayed_fact_is_about_a_mean_and_borrows_nothing_about_distributions():
    goal = measure(iterated(M, n), pp.set_of(s, all_in(s, E))) == power(measure(M, E), n)
    p = pp.Proof(pp.for_all((n, M, E), pp.implies(is_mean(M), goal)))
    p.intro()
    p.unfold(measure)
    p.use(replayed(p, prob_all_in, n, M, E))
    borrowed = {name for name, _ in rules.derivation(p.qed().theorem).borrowed}
    assert "library.laws.replay.one_more_draw" in borrowed
    assert not borrowed & {prob_all_in.id, "foundations.one-more-draw", "foundations.mean-linear"}


def test_a_proof_that_needs_a_discrete_distribution_is_refused():
    with pytest.raises(Rejected, match=r"foundations\.discrete"):
        replayed(pp.Proof(pp.TRUE), means_commute)
