"""Generated lines, with the start of the digest of the statement that release 1 read in each."""

import json
import re
from pathlib import Path

import pacproof as pp

# Among them are words that have since gained a meaning, and products of other names.
REALS = "x e ab a b kl cosh in p x_1 x1 ε p_i log_2 _ x_k prod whole"


def test_a_line_keeps_its_meaning():
    recorded = json.loads(Path(__file__).with_name("lines.json").read_bytes())
    refused = []
    for line, digest in recorded.items():
        try:
            assert pp.formula(line, nat="n k i", int="l", real=REALS).key[:12] == digest, line
        except pp.InputError:
            refused.append(line)
    assert len(recorded) == 150
    # A full stop may now end a sentence, and an underscore start an index. The changelog says so.
    assert [line for line in refused if not re.search(r"\b3\.(?!\d)|\b1_0", line)] == []
