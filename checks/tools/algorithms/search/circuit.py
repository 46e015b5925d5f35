"""Boolean circuits whose gates are lists of clauses, written out for a SAT solver."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

Clause = list[int]


class Circuit:
    """Variables 1 to `inputs` are the inputs. A literal is a variable or its negative."""

    def __init__(self, inputs: int) -> None:
        self.inputs = self.variables = inputs
        self.gates: dict[int, list[Clause]] = {}

    def fresh(self) -> int:
        self.variables += 1
        return self.variables

    def gate(self, clauses: Iterable[Clause]) -> int:
        """A literal that stands for: every clause has a true literal."""
        listed = list(clauses)
        self.gates[variable := self.fresh()] = listed
        return variable

    def all_of(self, literals: Iterable[int]) -> int:
        return self.gate([literal] for literal in literals)

    def any_of(self, literals: Iterable[int]) -> int:
        return self.gate([list(literals)])

    def clauses(self, root: int) -> Iterator[Clause]:
        """Clauses that some values of the other variables satisfy just when `root` is true.

        A gate is tied to its meaning only in the directions in which it is used.
        """
        gates = self.gates
        certain, used = [root], set[int]()
        while certain:
            literal = certain.pop()
            for clause in gates.get(literal, [[literal]]):
                if len(clause) == 1 and clause[0] in gates:
                    certain += clause
                else:
                    used.update(clause)
                    yield clause
        # A gate only mentions earlier ones, so its uses are all known when it is reached.
        for variable in reversed(gates):
            if variable in used:
                for clause in gates[variable]:
                    used.update(clause)
                    yield [-variable, *clause]
            if -variable in used:
                broken = [variable]
                for clause in gates[variable]:
                    used.update([-literal for literal in clause])
                    if len(clause) == 1:
                        broken.append(-clause[0])
                    else:
                        broken.append(selector := self.fresh())
                        yield from ([-selector, -literal] for literal in clause)
                yield broken

    def evaluate(self, root: int, values: dict[int, int], lanes: int) -> int:
        """Runs many inputs at once, one in each bit of `lanes`.

        `values` holds both literals of every input, and gains those of the gates.
        """

        def value(literal: int) -> int:
            result = lanes
            for clause in self.gates[abs(literal)]:
                either = 0
                for part in clause:
                    bits = values[part] if part in values else value(part)
                    if bits is lanes:
                        break
                    either = either | bits if either else bits
                else:
                    result &= either
                    if not result:
                        break
            values[abs(literal)] = result
            values[-abs(literal)] = lanes ^ result if result else lanes
            return values[literal]

        return values[root] if root in values else value(root)
