import pytest

from pacproof.checks.claims.visible_lemmas import stock_for
from pacproof.checks.core.kernel import rules
from pacproof.checks.prover.attempts import Progress
from pacproof.checks.prover.proof import Proof


@pytest.fixture
def proof_of():
    """A proof that may use all that is built in."""
    return lambda goal: Proof(goal, progress=Progress(stock_for(None)))


@pytest.fixture
def cited():
    """The last names of what a finished proof borrowed, once the kernel has accepted it."""

    def names(proof, goal):
        rules.require_proof_of(goal, proof.fact.theorem)
        return {id.rpartition(".")[2] for id, _ in rules.derivation(proof.fact.theorem).borrowed}

    return names
