// Adds search and sorting to the player table, which is whole without them.
const table = document.getElementById("player-table");
const search = document.getElementById("search");
const headings = [...table.tHead.rows[0].cells];

const fold = (text) =>
  text.normalize("NFD").replace(/[-'’.\u0300-\u036f]/g, "").toLowerCase();
const termsIn = (text) => fold(text).split(/[\s,]+/).filter(Boolean);

// By a team's or a country's code, the words of its name.
const wordsOf = (selector) =>
  new Map([...document.querySelectorAll(selector)].map((o) => [o.value, termsIn(o.textContent)]));
const teams = wordsOf("#places .club");
const countries = wordsOf("#places :not(.club)");

const players = [...table.tBodies[0].rows].map((row) => {
  const [, name, team, , country] = [...row.cells].map((cell) => cell.textContent);
  const own = team.split(", ");
  const codes = [...own, country].map(fold);
  const words = [...own.flatMap((code) => teams.get(code)), ...(countries.get(country) ?? [])];
  return { row, name: `${row.dataset.name} ${fold(name)}`, codes, places: [...codes, ...words] };
});

// The first of these that finds anyone decides, so CHI is Chicago and jack is no Blue Jacket.
const readings = [
  (player, terms) => terms.length === 1 && player.codes.includes(terms[0]),
  (player, terms) => terms.every((t) => player.name.includes(t) || player.places.includes(t)),
  (player, terms) =>
    terms.every((t) => player.name.includes(t) || player.places.some((p) => p.startsWith(t))),
];

function filter() {
  const terms = termsIn(search.value);
  const results = readings.map((fits) => players.filter((player) => fits(player, terms)));
  const found = new Set(results.find((result) => result.length));
  players.forEach((player) => (player.row.hidden = !found.has(player)));
  const count = `${found.size.toLocaleString("en")} of ${players.length.toLocaleString("en")}`;
  document.getElementById("count").value = found.size ? count : "No one matches";
}

function sortBy(heading) {
  const was = heading.getAttribute("aria-sort");
  const ascending = was ? was === "descending" : !heading.classList.contains("num");
  headings.forEach((other) => other.removeAttribute("aria-sort"));
  heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  const { compare } = new Intl.Collator("en", { numeric: true });
  const text = (row) => row.cells[heading.cellIndex].textContent;
  const order = (a, b) => !text(a) - !text(b) || compare(text(a), text(b)) * (ascending ? 1 : -1);
  table.tBodies[0].append(...players.map((player) => player.row).sort(order));
}

function fromTheTop(change) {
  return () => {
    change();
    table.parentElement.scrollTop = 0;
  };
}

for (const heading of headings) {
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  button.addEventListener("click", fromTheTop(() => sortBy(heading)));
  heading.append(button);
}
search.addEventListener("input", fromTheTop(filter));
// After Back, a browser fills the box in again once the page is shown, and says nothing of it.
addEventListener("pageshow", () => setTimeout(filter));
document.getElementById("finder").hidden = false;
filter();
