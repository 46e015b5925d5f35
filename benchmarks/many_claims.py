"""`check` and `report` on 500 claims against 125: four times the claims, at most five the cost."""

import sys
import tempfile
from pathlib import Path

from measure import PACPROOF, at_most, median_costs

FEW, MANY = 125, 500
PER_MODULE = 5
TARGET = 1.25 * MANY / FEW
MEBIBYTE = 1 << 20

HEADER = """\
from pacproof import Claim, for_all, nat

n = nat("n")
"""
CLAIM = """
claim_{k} = Claim("many.claim-{k}", statement=for_all(n, (n + {k}) * 3 >= n)).over(n=range(5))
claim_{k}.proof(lambda p: p.qed({used}))
"""


def write_claims(folder: Path, count: int) -> str:
    """One connected graph: a chain in each module, whose start uses a claim of the first module."""
    folder.mkdir()
    for start in range(0, count, PER_MODULE):
        text = f"from part_0 import claim_0\n{HEADER}" if start else HEADER
        for k in range(start, start + PER_MODULE):
            used = f"claim_{k - 1}" if k > start else "claim_0" if start else ""
            text += CLAIM.format(k=k, used=used)
        (folder / f"part_{start}.py").write_text(text, encoding="utf-8")
    return str(folder)


def main() -> int:
    met = []
    with tempfile.TemporaryDirectory() as scratch:
        folders = [write_claims(Path(scratch, f"claims_{size}"), size) for size in (FEW, MANY)]
        for command in (["check"], ["report", str(Path(scratch, "report"))]):
            few, many = median_costs(*((*PACPROOF, *command, each) for each in folders), repeats=3)
            name = f"{command[0]}, {MANY} claims / {FEW}"
            memory = many.peak_bytes / MEBIBYTE, few.peak_bytes / MEBIBYTE
            met.append(at_most(name, many.seconds, few.seconds, TARGET))
            met.append(at_most(f"memory of {name}", *memory, TARGET, "MiB"))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
