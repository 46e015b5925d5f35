"""Which statements count as axioms."""

import json
from functools import cache
from pathlib import Path

# The id and the digest of each axiom. Any other statement called an axiom is refused.
REGISTER = Path(__file__).resolve().parents[2] / "theorems" / "foundations" / "axioms.json"


@cache
def _registered() -> dict[str, str]:
    digests: dict[str, str] = json.loads(REGISTER.read_text(encoding="utf-8"))
    return digests


def is_foundation(id: str, digest: str) -> bool:
    return _registered().get(id) == digest
