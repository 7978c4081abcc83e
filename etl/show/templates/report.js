// Adds search and sorting to the player table, which is whole without them.
const table = document.getElementById("player-table");
const search = document.getElementById("search");
const headings = [...table.tHead.rows[0].cells];
const rows = [...table.tBodies[0].rows];

const fold = (text) =>
  text.normalize("NFD").replace(/[-'’.\u0300-\u036f]/g, "").toLowerCase();
const keys = rows.map((row) =>
  fold([row.dataset.name, ...[1, 2, 4, 5].map((n) => row.cells[n].textContent)].join(" ")),
);

function filter() {
  const terms = fold(search.value).split(/\s+/);
  rows.forEach((row, n) => (row.hidden = !terms.every((term) => keys[n].includes(term))));
  const shown = rows.filter((row) => !row.hidden).length;
  document.getElementById("count").value = shown ? `${shown} of ${rows.length}` : "No one matches";
}

function sortBy(heading) {
  const was = heading.getAttribute("aria-sort");
  const ascending = was ? was === "descending" : !heading.classList.contains("num");
  headings.forEach((other) => other.removeAttribute("aria-sort"));
  heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  const { compare } = new Intl.Collator("en", { numeric: true });
  const text = (row) => row.cells[heading.cellIndex].textContent;
  const order = (a, b) => !text(a) - !text(b) || compare(text(a), text(b)) * (ascending ? 1 : -1);
  table.tBodies[0].append(...[...rows].sort(order));
}

for (const heading of headings) {
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  button.addEventListener("click", () => sortBy(heading));
  heading.append(button);
}
search.addEventListener("input", filter);
document.getElementById("finder").hidden = false;
filter();
