"""The tokens still to be read, and the arguments that a command takes from them."""

from collections.abc import Sequence

from pacproof.checks.tools.manuscripts.sources import Source, Token, written

Tokens = list[Token]


def _is_blank_line(space: Token) -> bool:
    """TeX makes a command of it, which can be an argument."""
    return space.text.count("\n") > 1


class Stream:
    def __init__(self) -> None:
        # The open files, each with what is to be read before the rest of it, last token first.
        self._levels: list[tuple[Source | None, Tokens]] = [(None, [])]

    @property
    def open_files(self) -> list[Source]:
        return [source for source, _ in self._levels if source]

    def enter(self, source: Source) -> None:
        self._levels.append((source, []))

    def leave_all_but(self, files: int) -> None:
        del self._levels[files + 1 :]

    def push(self, tokens: Sequence[Token]) -> None:
        self._levels[-1][1].extend(reversed(tokens))

    def take(self, *, may_leave: bool = False) -> Token | None:
        """None at the end of a file, which an argument cannot cross."""
        while True:
            source, waiting = self._levels[-1]
            if waiting:
                return waiting.pop()
            if source and (more := source.more()) is not None:
                self.push(more)
            elif source and may_leave:
                self._levels.pop()
            else:
                return None

    def drop_expansions(self) -> None:
        """Forgets what macros have put back, which a runaway one has filled."""
        waiting = self._levels[-1][1]
        while waiting and waiting[-1].depth:
            waiting.pop()

    def skip_raw(self, pattern: str) -> str | None:
        """The text skipped. None if there is no match, or it has been cut into tokens already."""
        source, waiting = self._levels[-1]
        is_raw = all(token.kind == "space" for token in waiting)
        return source.skip(pattern) if source and is_raw else None

    def accept(self, character: str) -> Token | None:
        """Takes this character if it is the next but for spaces."""
        seen: Tokens = []
        while (token := self.take()) is not None:
            if token.text == character:
                return token
            seen.append(token)
            if token.kind != "space" or _is_blank_line(token):
                break
        self.push(seen)
        return None

    def argument(self, command: Token) -> Tokens:
        while (token := self.take()) is not None:
            if token.kind != "space" or _is_blank_line(token):
                return self.until("}", token) if token.text == "{" else [token]
        raise command.where.error(f"the file ends before the argument of {command.text}")

    def optional(self) -> Tokens | None:
        opening = self.accept("[")
        return self.until("]", opening) if opening else None

    def word(self, command: Token) -> str:
        return written(self.argument(command)).strip()

    def until(self, closing: str, opening: Token) -> Tokens:
        inside: Tokens = []
        depth = 0
        while (token := self.take()) is not None:
            if token.text == closing and depth <= 0:
                return inside
            depth += (token.text == "{") - (token.text == "}")
            inside.append(token)
        self.push(inside)
        raise opening.where.error(f"this `{opening.text}` is never closed")
