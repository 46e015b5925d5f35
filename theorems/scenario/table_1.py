"""Table 1: which sufficient conditions for PAC are not necessary."""

import pacproof as pp
from pacproof.theorems.scenario.paper import PAPER


def _route(*names: str) -> tuple[str, ...]:
    return tuple(f"scenario.{name}" for name in names)


_NO_SCHEME = _route("stable-without-scheme")
_NO_STRONG_COMPRESSION = _route("stable-without-scheme", "strong-gives-scheme")

# In each cell the paper's route comes first, and the one through “growing gap” last.
table = pp.Table(
    "scenario.table-1",
    title="Each cell says that, under the assumption, the condition is not necessary for PAC. "
    "The paper leaves open the cell for stability and compression.",
    source=PAPER.at("Table 1").source,
    columns=("finite VC dimension", "compression", "strong compression"),
    rows={
        "nothing": (
            (_route("prop-9", "strictest-pac"), _route("thm-8.i")),
            (_route("prop-11", "prop-12"), _NO_SCHEME),
            (_route("prop-11", "prop-12", "strong-gives-scheme"), _NO_STRONG_COMPRESSION),
        ),
        "stability": (
            (_route("prop-14", "disc-stable", "disc-pac"), _route("thm-8.iii")),
            (_NO_SCHEME,),
            (_route("prop-15", "mex-stable", "mex-pac"), _NO_STRONG_COMPRESSION),
        ),
    },
)
