"use strict";
const table = document.querySelector(".marks"), body = table.tBodies[0], rows = [...body.rows];
const heads = [...table.tHead.rows[0].cells], collator = new Intl.Collator(undefined, { numeric: true });

// A cell with no mark, or no text, goes last in either direction. Ties keep the order of the sheet.
function sortBy(head) {
  const numeric = head.classList.contains("figure");
  const descending = head.ariaSort ? head.ariaSort === "ascending" : numeric;
  const keyed = rows.map(row => {
    const text = row.cells[head.cellIndex].textContent.trim(), key = numeric ? parseFloat(text) : text;
    return { row, key, blank: key === "" || Number.isNaN(key) };
  });
  const compare = numeric ? (a, b) => a - b : collator.compare;
  keyed.sort((a, b) => a.blank || b.blank ? a.blank - b.blank : compare(a.key, b.key) * (descending ? -1 : 1));
  body.replaceChildren(); // taking rows out one by one is far slower
  for (const { row } of keyed) body.append(row);
  for (const other of heads) other.ariaSort = null;
  head.ariaSort = descending ? "descending" : "ascending";
}
for (const head of heads) {
  const button = document.createElement("button");
  button.append(...head.childNodes);
  button.addEventListener("click", () => sortBy(head));
  head.append(button);
}

const filters = document.getElementById("filters"), [shown, search, choice] = filters.children;
const fold = text => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
let searched;
function filter() {
  searched ??= rows.map(row => fold([...row.cells].map(cell => cell.textContent).join(" ")));
  const words = fold(search.value).split(/\s+/), kind = choice.value;
  const isKind = row => !kind || row.dataset.verdict === kind ||
    [...row.querySelectorAll(".flag")].some(flag => kind === "flag" || flag.textContent === kind);
  rows.forEach((row, i) => { row.hidden = !(isKind(row) && words.every(word => searched[i].includes(word))); });
  const count = rows.filter(row => !row.hidden).length;
  shown.value = count < rows.length ? `${count} of ${rows.length}` : "";
}
filters.addEventListener("input", filter);
filters.hidden = false;

// The page has each program once. Whoever else handed it in gets a copy when their turn comes.
let opener;
function showStudent() {
  const student = document.querySelector("article:target");
  if (!student) return opener?.focus({ preventScroll: true });
  for (const pointer of student.querySelectorAll("[data-program]")) {
    pointer.replaceWith(...document.getElementById(pointer.dataset.program).cloneNode(true).childNodes);
  }
  const drawer = student.querySelector(".drawer");
  drawer.tabIndex = -1;
  drawer.focus({ preventScroll: true });
}
addEventListener("hashchange", showStudent);
addEventListener("load", showStudent);
addEventListener("click", event => { opener = event.target.closest("main a") ?? opener; });
addEventListener("keydown", event => {
  if (event.key === "Escape") document.querySelector("article:target .close")?.click();
});
addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
});
