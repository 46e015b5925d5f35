"use strict";
const form = document.getElementById("filter");
const search = form.querySelector("[type=search]");
const claims = [...document.querySelectorAll(".claim")];

function filter() {
  const verdicts = [...form.querySelectorAll("[value]:checked")].map((box) => box.value);
  const words = search.value.toLowerCase().split(/\s+/);
  for (const claim of claims) {
    const text = claim.dataset.text.toLowerCase();
    const isWanted = !verdicts.length || verdicts.includes(claim.dataset.verdict);
    claim.hidden = !(isWanted && words.every((word) => text.includes(word)));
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

// A link must reach its target even if that is filtered out or folded away.
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (target?.hidden) {
    for (const box of form.querySelectorAll("[value]")) box.checked = false;
    search.value = "";
    filter();
  }
  const folded = target?.closest("details");
  if (folded) folded.open = true;
  return target;
}

form.hidden = false;
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", (event) =>
  event.target.id === "open-proofs" ? openProofs(event.target.checked) : filter());
form.addEventListener("reset", () => {
  openProofs(false);
  setTimeout(filter);
});
document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link) reveal(link.getAttribute("href"));
});
addEventListener("hashchange", () => reveal(location.hash)?.scrollIntoView());
addEventListener("pageshow", filter);
addEventListener("beforeprint", () => {
  for (const folded of document.querySelectorAll("details.printed")) folded.open = true;
});
reveal(location.hash);
