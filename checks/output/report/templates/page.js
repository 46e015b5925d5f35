"use strict";
const form = document.getElementById("filter");
const search = form.querySelector("[type=search]");
const boxes = [...form.querySelectorAll("[value]")];
const claims = [...document.querySelectorAll(".claim")];
const links = [...document.querySelectorAll("a[href]")];

const chosen = () => boxes.filter((box) => box.checked).map((box) => box.value);
const targetOf = (hash) => document.getElementById(hash.slice(1));

// A link must reach its target, so that one card is shown whatever the filter says.
function filter(target = null) {
  const verdicts = chosen();
  const words = search.value.toLowerCase().split(/\s+/);
  for (const claim of claims) {
    const heading = claim.closest(".group").firstElementChild.textContent;
    const text = `${heading} ${claim.dataset.text}`.toLowerCase();
    const isWanted = !verdicts.length || verdicts.includes(claim.dataset.verdict);
    claim.hidden = claim !== target && !(isWanted && words.every((word) => text.includes(word)));
  }
  for (const group of document.querySelectorAll(".group")) {
    group.hidden = !group.querySelector(".claim:not([hidden])");
  }
  const count = claims.filter((claim) => !claim.hidden).length;
  document.getElementById("shown").textContent =
    count < claims.length ? `Showing ${count} of ${claims.length} claims.` : "";
}

function openProofs(open) {
  for (const proof of document.querySelectorAll(".claim .proof")) proof.open = open;
}

function reveal(target) {
  filter(target);
  const folded = target?.closest("details");
  if (folded) folded.open = true;
}

// Cards come and go above the link that was followed, so Back looks for the link itself.
function follow(link) {
  const top = link.getBoundingClientRect().top;
  history.replaceState({ verdicts: chosen(), text: search.value, link: links.indexOf(link), top }, "");
  history.scrollRestoration = "manual";
  reveal(targetOf(link.getAttribute("href")));
}

function arrive() {
  const left = history.state;
  if (!left) {
    const target = targetOf(location.hash);
    reveal(target);
    target?.scrollIntoView();
    return;
  }
  for (const box of boxes) box.checked = left.verdicts.includes(box.value);
  search.value = left.text;
  const link = links[left.link];
  filter(link?.closest(".claim"));
  if (!link) return;
  scrollBy(0, link.getBoundingClientRect().top - left.top);
  // The browser moves the focus to the fragment after this event.
  setTimeout(() => link.focus({ preventScroll: true }));
}

async function copy(button) {
  const code = button.previousElementSibling;
  getSelection().selectAllChildren(code);
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Selected: press Ctrl+C";
  }
  setTimeout(() => (button.textContent = "Copy"), 3000);
}

// Phones hide their scroll bars.
const widths = new ResizeObserver((changes) => {
  const measured = changes.map(({ target }) => [target, target.scrollWidth > target.clientWidth + 1]);
  requestAnimationFrame(() => measured.forEach(([box, isWide]) => box.classList.toggle("wide", isWide)));
});
for (const box of document.querySelectorAll(".formula, .scroll")) widths.observe(box);

form.hidden = false;
for (const button of document.querySelectorAll(".copy")) button.hidden = false;
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", (event) =>
  event.target.id === "open-proofs" ? openProofs(event.target.checked) : filter());
form.addEventListener("reset", () => {
  openProofs(false);
  setTimeout(filter);
});
document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link) follow(link);
  if (event.target.matches(".copy")) copy(event.target);
});
addEventListener("popstate", arrive);
addEventListener("pageshow", arrive);
addEventListener("beforeprint", () => {
  for (const folded of document.querySelectorAll("details.printed")) folded.open = true;
});
