"""A claim that nobody has stated or confirmed gets no verdict, and lends nothing."""

import pacproof as pp
from pacproof.checks.claims.examine import examine
from pacproof.checks.claims.verdicts import judge

n = pp.nat("n")


def results(*claims):
    return judge({claim.id: examine(claim) for claim in claims})


def test_an_unstated_claim_is_unknown_and_shows_no_statement():
    (result,) = results(pp.Claim("pending.blank", text=" Let $n > 0$. ")).values()
    assert (result.verdict, result.as_expected) == ("unknown", False)
    assert "not stated" in result.reason
    assert (result.entry.statement.text, result.entry.text) == ("", "Let $n > 0$.")


def test_a_draft_is_neither_refuted_nor_proved():
    false, true = pp.for_all(n, n >= 1), pp.for_all(n, n >= 0)
    found = results(
        pp.Claim("pending.false", statement=false, draft=True, expect="refuted"),
        pp.Claim("pending.true", statement=true, draft=True),
        pp.Claim("pending.confirmed", statement=false),
    )
    assert [each.verdict for each in found.values()] == ["unknown", "unknown", "refuted"]
    assert "not confirmed" in found["pending.false"].reason
    assert found["pending.false"].evidence.trials is None


def test_a_proof_from_a_draft_is_unknown():
    draft = pp.Claim("pending.lender", statement=pp.for_all(n, n >= 0), draft=True)
    user = pp.Claim("pending.user", statement=pp.for_all(n, n + 1 >= 1))
    user.proof(lambda p: p.qed(draft))
    assert results(draft, user)["pending.user"].reason == "it uses pending.lender, which is unknown"


def test_a_paper_gives_its_claims_its_version_and_their_order():
    paper = pp.Paper("Anon", outline=["Lemma 1", "Theorem 2", "Lemma 10"], version="v2", results=3)
    entry = pp.Claim("pending.placed", source=paper.at("Lemma 10")).entry()
    assert (entry.position, entry.version, entry.paper_results) == (2, "v2", 3)
