"""The page in headless Chromium. Each visit also checks the console and the requests."""

import re

import pytest

PHONE = {"width": 375, "height": 700}
UNFOLD = "document.querySelectorAll('details').forEach(each => each.open = true)"


@pytest.fixture(params=["built_in_report", "own_report", "manuscript_report"])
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
    assert len(links) > 15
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


def test_on_a_phone_whatever_is_wider_than_its_box_says_so(visit, report):
    page = visit(report, viewport=PHONE)
    page.evaluate(UNFOLD)
    page.wait_for_function(
        """() => [...document.querySelectorAll('.formula, .scroll')].every(
            e => e.scrollWidth <= e.clientWidth + 1 || (getComputedStyle(e).overflowX == 'auto'
                && getComputedStyle(e, '::after').content.includes('scroll')))""",
        timeout=120_000,
    )
    for link in page.locator("nav a").all():
        box = link.bounding_box()
        assert 0 <= box["x"] <= PHONE["width"] - box["width"]
    assert page.locator(".diagram:visible").count() == 0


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


@pytest.mark.parametrize("target", ["claim-mine.source", "definition-marked"])
def test_back_returns_to_the_filter_and_the_card(visit, own_report, target):
    page = visit(own_report, viewport=PHONE)
    page.click('nav a[href="#claims"]')
    page.check("[value=conditional]")
    page.check("[value=proved]")
    page.fill("[type=search]", "mine")
    before, link = shown(page), page.locator(f'.claim:visible dd a[href="#{target}"]').first
    link.evaluate("e => e.scrollIntoView({block: 'center'})")
    top = link.bounding_box()["y"]
    link.click()
    assert 0 <= page.locator(":target").bounding_box()["y"] < PHONE["height"]
    page.fill("[type=search]", "wide")
    page.go_back()
    assert (shown(page), page.input_value("[type=search]")) == (before, "mine")
    assert link.bounding_box()["y"] == pytest.approx(top, abs=2)
    page.wait_for_function("e => document.activeElement == e", arg=link.element_handle())


def test_the_filter_finds_the_headings_that_the_page_shows(visit, manuscript_report):
    page = visit(manuscript_report)
    page.fill("[type=search]", "Ames: Counting")
    assert len(shown(page)) == 5
    page.fill("[type=search]", "not checked yet")
    assert shown(page) == ["ms.unstated", "ms.draft", "ms.true-draft"]


def test_the_graph_shows_every_axiom_of_every_claim(visit, built_in_report):
    page = visit(built_in_report)
    missing = page.evaluate(
        """() => {
        const linked = (card, label) => [...[...card.querySelectorAll(':scope > dl > dt')]
            .find(e => e.textContent == label)?.nextElementSibling.querySelectorAll('a') ?? []];
        const drawn = card => [
            document.querySelector(`.axioms[href="#${card.id}"] title`)?.textContent ?? '',
            ...linked(card, 'Uses').flatMap(a => drawn(document.getElementById(a.hash.slice(1))))];
        return [...document.querySelectorAll('.claim')].flatMap(card => linked(card, 'Axioms')
            .filter(a => !drawn(card).join().includes(a.textContent)).map(a => card.id + a.hash));
        }"""
    )
    assert missing == []


def test_in_print_the_graph_can_be_read_or_is_a_list(visit, built_in_report, own_report):
    for report, drawn in ((built_in_report, False), (own_report, True)):
        page = visit(report, viewport={"width": 672, "height": 1000})
        page.emulate_media(media="print")
        assert page.locator(".diagram").first.is_visible() == drawn
        assert page.locator(".listed").is_visible() != drawn


def test_the_graph_shows_what_a_proof_rests_on(visit, built_in_report):
    page = visit(built_in_report)
    diagram = page.locator('.diagram:has(a[href="#claim-scenario.thm-4"])')
    assert diagram.locator('.lemma[href$="epsilon_net"]').count() == 1
    assert "foundations.exchangeable" in diagram.locator('.axioms[href$="thm-4"]').text_content()
    page.set_viewport_size(PHONE)
    assert "epsilon_net" in page.locator(".listed > li").first.inner_text()
    uses = page.locator('[id="claim-scenario.thm-17"]').inner_text()
    assert "no-free-lunch" in uses
    assert "mex-pac" not in uses
    assert page.locator('.diagram:has([href$="thm-17"]):has([href$="mex-pac"])').count() == 0


def test_the_finite_test_of_a_proved_claim_is_an_extra(visit, own_report):
    page = visit(own_report)
    proved = page.locator('[id="claim-mine.marked"]')
    assert "0 ≤ n ≤ 3" not in proved.inner_text()
    proved.locator(".extra summary").click()
    assert re.search(r"no limit on the result\s+Tried on\s+0 ≤ n ≤ 3", proved.inner_text())
    assert "Scope" in page.inner_text('[id="claim-mine.small"]')


def test_definitions_and_reasons_are_links(visit, built_in_report):
    page = visit(built_in_report)
    assert page.locator('#definition-pac a[href^="#definition-failure"]').count() == 1
    unlinked = page.evaluate(
        """[...document.querySelectorAll('.proof p.names')].flatMap(e => [...e.childNodes])
        .filter(e => e.nodeType == Node.TEXT_NODE).map(e => e.data.trim())"""
    )
    assert set(unlinked) == {"by", ","}


def test_a_command_can_be_copied(visit, own_report):
    page = visit(own_report, permissions=["clipboard-read", "clipboard-write"])
    card = page.locator('[id="claim-mine.wrong"]')
    card.locator(".source summary").click()
    card.get_by_role("button", name="Copy").first.click()
    card.get_by_text("Copied").wait_for()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == "pacproof show mine.wrong 'my claims/déjà.py'"


def test_a_users_report_has_its_own_title_and_counts(visit, pacproof, write_claims, tmp_path):
    body = (
        "from pacproof.theorems.scenario import prop_9\nfact('a.b', by=[prop_9.claim])\nfact('a.c')"
    )
    assert (
        pacproof("report", tmp_path / "out", write_claims(tmp_path / "a.py", body)).returncode == 0
    )
    page = visit(tmp_path / "out")
    assert page.title() == "Review: The claims of a.py"
    assert page.locator("#claims h3").all_inner_texts() == ["The claims of a.py"]
    assert page.inner_text("#summary").startswith("2 claims: 2 proved. They rest on 1 other claim.")
    assert page.locator("#filter .badge").all_inner_texts() == ["✓ proved (2)"]
    assert page.locator("#borrowed .claim").count() == 1


def test_a_manuscript_stands_beside_our_statement_and_stays_text(visit, manuscript_report):
    page = visit(manuscript_report)
    card = page.locator('[id="claim-ms.searched"]')
    theirs, ours = card.locator("blockquote"), card.locator(".statement")
    assert theirs.bounding_box()["x"] + theirs.bounding_box()["width"] < ours.bounding_box()["x"]
    assert re.match(r"For all .*<img src=x>", theirs.text_content())
    assert theirs.locator("math msup").count() == 1
    assert page.locator("img, math [href]").count() == 0
    for id in ("draft", "true-draft", "unstated"):
        text = page.inner_text(f'[id="claim-ms.{id}"]')
        assert "not checked yet" in text
        assert not re.search(r"proved|(?<!nor )refuted|is false", text)


def test_a_mistake_has_its_picture_and_typeset_formulas(visit, built_in_report):
    page = visit(built_in_report)
    assert "What half circle decides" in page.inner_text("#false-1")
    assert page.locator("#false-2 msqrt mfrac").count() == 2
    assert page.locator("#false-2 svg.plot").count() == 2
    assert page.locator("#false .badge.proved").count() == 0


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
    assert markup in page.inner_text('[id="claim-mine.witness"] .quantities')
    assert markup in page.inner_text("#definition-marked")
    assert page.title() == f"Review: {markup}: \\x1b[31m\\u202e; The claims of déjà.py"


def test_the_built_in_report_is_complete(visit, built_in_report):
    page = visit(built_in_report)
    assert page.locator("figure .warning, .formula code").count() == 0
    assert page.locator("figure:has(svg.plot[aria-label])").count() == 8
    assert page.locator("td .badge").all_inner_texts() == ["✓ proved"] * 6
    assert page.locator("#graph a:visible").count() >= page.locator(".claim").count() > 50
    claim = page.locator('[id="claim-notes.finite-class"]')
    labels = set(claim.locator("dt").all_text_contents())
    assert labels >= {"Verdict", "Definitions", "Tried on", "Tightest at", "Axioms", "Lemmas"}
    assert claim.locator(".command").text_content() == "pacproof show notes.finite-class"
