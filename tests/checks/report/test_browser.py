"""The page in headless Chromium. Each visit also checks the console and the requests."""

import pytest

PHONE = {"width": 375, "height": 700}
UNFOLD = "document.querySelectorAll('details').forEach(each => each.open = true)"


@pytest.fixture(params=["built_in_report", "own_report"])
def report(request):
    return request.getfixturevalue(request.param)


def shown(page):
    return page.locator(".claim:visible h4").all_inner_texts()


def rgb(colour):
    return [float(part) for part in colour[colour.index("(") + 1 : -1].split(",")][:3]


def contrast(*colours):
    """The ratio of WCAG 2, which asks for 4.5 in running text."""

    def luminance(colour):
        shares = [part / 255 for part in rgb(colour)]
        linear = [s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(map(luminance, colours)) / min(map(luminance, colours))


def style(page, selector, name):
    return page.locator(selector).first.evaluate("(e, name) => getComputedStyle(e)[name]", name)


def test_every_link_has_one_target_in_the_page(visit, report):
    page = visit(report)
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(e => e.id)")
    links = page.evaluate(
        "[...document.body.querySelectorAll('[href]')].map(e => e.getAttribute('href'))"
    )
    assert len(ids) == len(set(ids))
    assert len(links) > 20
    assert set(links) <= {f"#{id}" for id in ids}


def test_nothing_overflows_a_phone(visit, report):
    page = visit(report, viewport=PHONE)
    page.evaluate(UNFOLD)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    spilling = page.evaluate(
        """[...document.querySelectorAll('article, dd, p, td, .statement')]
        .filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.outerHTML.slice(0, 200))"""
    )
    assert spilling == []


def test_a_long_statement_wraps_and_one_that_cannot_scrolls(visit, built_in_report, own_report):
    scrolls = "e => e.scrollWidth > e.clientWidth + 1"
    page = visit(built_in_report, viewport=PHONE)
    long = page.locator('[id="claim-scenario.thm-6"] .statement .formula')
    assert long.bounding_box()["height"] > 100
    assert not long.evaluate(scrolls)
    page = visit(own_report, viewport=PHONE)
    assert page.locator('[id="claim-mine.wide"] .statement .formula').evaluate(scrolls)


def test_filter_by_verdict_and_text(visit, own_report):
    page = visit(own_report)
    everything = shown(page)
    page.check("[value=refuted]")
    assert shown(page) == ["mine.witness", "mine.wrong"]
    page.check("[value=cited]")
    assert shown(page) == ["mine.source", "mine.witness", "mine.wrong"]
    page.fill("[type=search]", "WRONG mine")
    assert shown(page) == ["mine.wrong"]
    assert page.inner_text("#shown") == "Showing 1 of 10 claims."
    page.fill("[type=search]", "nowhere")
    assert page.locator("#claims h3:visible").count() == 0
    page.click("[type=reset]")
    page.locator("#shown:empty").wait_for(state="attached")
    assert shown(page) == everything


def test_a_link_reaches_a_claim_that_was_filtered_out(visit, own_report):
    page = visit(own_report)
    page.check("[value=proved]")
    page.click('#false a[href="#claim-mine.wrong"]')
    box = page.locator('[id="claim-mine.wrong"]').bounding_box()
    assert 0 <= box["y"] < page.viewport_size["height"]


def test_a_step_leads_to_its_lemma(visit, built_in_report):
    page = visit(built_in_report)
    page.check("#open-proofs")
    page.locator('[id="claim-notes.finite-class"] .proof a[href^="#lemma-"]').first.click()
    assert page.locator(":target math").first.is_visible()


def test_it_reads_without_javascript(visit, own_report):
    page = visit(own_report, java_script_enabled=False)
    assert len(shown(page)) == 10
    assert not page.locator("#filter").is_visible()
    proof = page.locator('[id="claim-mine.leaning"] .proof')
    proof.locator("summary").click()
    assert "by mine.source" in proof.inner_text()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_and_pictures_stand_out(visit, built_in_report, own_report, scheme):
    page = visit(built_in_report, color_scheme=scheme)
    paper = style(page, "body", "backgroundColor")
    assert (sum(rgb(paper)) < 200) == (scheme == "dark")
    colours = page.evaluate(
        "[...document.querySelectorAll('svg text')].map(e => getComputedStyle(e).fill)"
    )
    page = visit(own_report, color_scheme=scheme)
    colours += page.evaluate(
        "[...document.querySelectorAll('.badge, a, p, dt')].map(e => getComputedStyle(e).color)"
    )
    assert min(contrast(colour, paper) for colour in set(colours)) >= 4.5


def test_print_is_dark_on_white_without_the_controls(visit, own_report):
    page = visit(own_report, color_scheme="dark")
    page.emulate_media(media="print")
    assert style(page, "body", "backgroundColor") == "rgb(255, 255, 255)"
    assert page.locator("nav:visible, #filter:visible").count() == 0
    assert len(shown(page)) == 10


def test_markup_stays_text(visit, own_report):
    page = visit(own_report)
    page.evaluate(UNFOLD)
    assert page.locator("img, main h1, main script, math [href]").count() == 0
    markup = '<img src=x onerror="document.title=1"></script>*stars* [a](b) | {{ 7 * 7 }}'
    assert page.inner_text('[id="claim-mine.marked"] .title') == markup
    assert markup in page.inner_text('[id="claim-mine.witness"] .values')
    assert markup in page.inner_text("#definition-marked")
    assert page.title() == f"Review: {markup}: \\x1b[31m\\u202e"


def test_the_built_in_report_is_complete(visit, built_in_report):
    page = visit(built_in_report)
    assert page.locator("figure .warning, .formula code").count() == 0
    assert page.locator("figure:has(svg.plot[aria-label])").count() == 6
    assert page.locator("td .badge").all_inner_texts() == ["✓ proved"] * 6
    assert page.locator("#graph a").count() >= page.locator(".claim").count() > 50
    claim = page.locator('[id="claim-notes.finite-class"]')
    labels = set(claim.locator("dt").all_text_contents())
    assert labels >= {"Verdict", "Definitions", "Scope", "Tightest at", "Axioms", "Lemmas"}
    assert claim.locator(".command").inner_text() == "pacproof show notes.finite-class"
