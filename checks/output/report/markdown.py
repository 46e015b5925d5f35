"""The findings as Markdown, for a review form or a CI summary."""

import re
from collections.abc import Iterator, Mapping

from pacproof.checks.claims.records import Formula, Result, Table
from pacproof.checks.output.report.review import Content, Item, Review, Text
from pacproof.checks.output.report.wording import verdict_of
from pacproof.checks.output.views.counterexample import in_a_line
from pacproof.checks.output.views.mathematics import plain
from pacproof.checks.output.views.tables import Cell, settle
from pacproof.checks.output.views.text import visible
from pacproof.checks.runner.run import Run

# Inline markup, GitHub's mathematics, and what would start a link or a mention by itself.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~$#@]|:(?=//)|(?<=www)\.", re.IGNORECASE)
_LIST_MARK = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)])")


def escaped(text: str) -> str:
    """One line that renders as this text and nothing else."""
    line = _MARKUP.sub(r"\\\g<0>", " ".join(visible(text).split()))
    return _LIST_MARK.sub(r"\1\\\2", line)


def as_markdown(review: Review, run: Run) -> str:
    return "\n\n".join(_blocks(review, run)) + "\n"


def _blocks(review: Review, run: Run) -> Iterator[str]:
    yield "# Findings"
    if review.papers:
        yield "\n".join(
            "\n  - ".join([f"- {escaped(paper.title)}", *map(escaped, paper.notes)])
            for paper in review.papers
        )
    yield escaped(review.summary)
    for section in review.sections:
        yield f"## {section.title}"
        if section.items:
            yield "\n".join(map(_item, section.items))
        if section.minor:
            yield f"### {section.minor_title}"
            yield "\n".join(map(_item, section.minor))
    for table in run.tables:
        yield f"## {escaped(table.source or table.id)}"
        yield _table(table, run.results)


def _item(item: Item) -> str:
    head = [f"**{escaped(item.place)}**"] if item.place.strip() else []
    if item.result:
        head.append(f"{escaped(item.result.entry.id)} ({verdict_of(item.result)})")
    lines = [f"  - Grade: {item.grade}"] if item.grade else []
    lines += [f"  - {label}:{_content(content)}" for label, content in item.lines]
    return "\n".join([f"- {': '.join(head)}", *lines])


def _content(content: Content) -> str:
    match content:
        case Text("prose", text):
            return f" {escaped(plain(text))}"
        case Text(_, text):
            return f" {_code(' '.join(text.split()))}"
        case Formula(text):
            return f" {escaped(text)}"
        case list():
            return "".join(f"\n    - {escaped(in_a_line(each))}" for each in content)
    return f" {escaped(content)}"


def _code(text: str) -> str:
    """It can be copied from the source as well as from the rendered page."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    line = re.sub("[\r\n]", " ", visible(text))
    return f"{fence} {line} {fence}" if "`" in line else f"{fence}{line}{fence}"


def _table(table: Table, results: Mapping[str, Result]) -> str:
    def text(cell: Cell) -> str:
        route = ", ".join(cell.routes[0].ids) if cell.routes else ""
        return f"{cell.verdict} ({route})" if route else cell.verdict

    rows = [["", *map(escaped, table.columns)], ["---"] * (len(table.columns) + 1)]
    for label, cells in settle(table, results).items():
        rows.append([escaped(label), *(escaped(text(cell)) for cell in cells)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
