"""Joins the rows of a displayed formula into one line."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from pacproof.checks.core.errors import InputError
from pacproof.checks.language.tokens import RELATIONS, Token

ROW = "\\\\"
_CONNECTIVES = ("and", "or", "->", "<->")
_OPERATORS = ("+", "-", "*", "/")
_PUNCTUATION = (",", ";", ".")
_QUANTIFIERS = ("∀", "∃")
_UNCLEAR = "it is unclear how this row goes on from the one before; join them"
_Error = Callable[[Token, str], InputError]


def joined_rows(tokens: Sequence[Token], error: _Error) -> list[Token]:
    """A row goes on from the one before, or else `ROW` stays between the two statements."""
    formulas = (list(each) for _, each in groupby(tokens, lambda token: token.formula))
    return [token for each in formulas for token in _joined(each, error)]


def _joined(tokens: list[Token], error: _Error) -> list[Token]:
    if all(token.text not in (ROW, "&") for token in tokens):
        return tokens
    rows: list[list[Token]] = [[]]
    breaks: list[Token] = []
    for token in _unbroken_lists(tokens):
        if token.text == ROW:
            rows.append([])
            breaks.append(token)
        else:
            rows[-1].append(token)
    line = _bare(rows[0], error)
    for between, written in zip(breaks, rows[1:], strict=True):
        row = _bare(written, error)
        is_new = line and row and _is_new(line, row, error)
        if is_new and _is_indented(written) and not _is_indented(next(filter(None, rows))):
            raise error(row[0], _UNCLEAR)
        line += [between, *row] if is_new else row
    if any(token.text == ROW for token in line):
        for token in line:
            if token.text in _CONNECTIVES:
                raise error(token, "it is unclear which rows this joins; ask about them apart")
    last = next((token for token in reversed(tokens) if token.text not in (ROW, "&")), tokens[0])
    return [*line, last] if last.text in _PUNCTUATION else line


def _unbroken_lists(tokens: list[Token]) -> Iterator[Token]:
    """A row that ends with a comma inside brackets goes on with the next argument."""
    depth, is_after_comma = 0, False
    for token in tokens:
        depth += (token.text in ("(", "[", "\\{")) - (token.text in (")", "]", "\\}"))
        if not (depth > 0 and is_after_comma and token.text in (ROW, "&")):
            is_after_comma = token.text == ","
            yield token


def _bare(row: list[Token], error: _Error) -> list[Token]:
    """Without the marks that align it, and the punctuation of the sentence that it ends."""
    while row and row[-1].text in ("&", *_PUNCTUATION):
        row = row[:-1]
    kept: list[Token] = []
    for at, token in enumerate(row):
        if token.text != "&":
            kept.append(token)
        elif kept:
            after = next(each for each in row[at:] if each.text != "&")
            joints = {*RELATIONS, *_CONNECTIVES, *_QUANTIFIERS, ",", ":", ":="}
            if {kept[-1].text, after.text} & joints or kept[-1].span != after.span:
                continue
            if kept[0].text not in _QUANTIFIERS or any(each.text == ":" for each in kept):
                raise error(token, "another formula or a remark starts here; join it with a word")
            kept.append(token._replace(text=":"))
    return kept


def _is_indented(row: list[Token]) -> bool:
    """It starts right of the column of relations, as the rest of a long side does."""
    first = next((at for at, token in enumerate(row) if token.text in RELATIONS), 0)
    return row[0].text == "&" and row[first - 1].text != "&"


def _is_new(line: list[Token], row: list[Token], error: _Error) -> bool:
    first, joints = row[0], (*RELATIONS, *_CONNECTIVES, *_OPERATORS)
    are_statements = all(any(each.text in RELATIONS for each in part) for part in (line, row))
    if first.text in _QUANTIFIERS or first.span != line[-1].span:
        return False
    if line[-1].text in joints:
        # A sign may be printed at the end of one row and again at the start of the next.
        is_clear = first.text not in joints
    elif first.text in joints:
        is_clear = not (first.text == "-" and are_statements)
    elif is_clear := are_statements:
        return True
    if not is_clear:
        raise error(first, _UNCLEAR)
    return False
