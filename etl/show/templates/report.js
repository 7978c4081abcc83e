// Adds sorting, search and drawn tiles to a page that is whole without them.
const byId = (id) => document.getElementById(id);

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

// Sorting. A column of ranks or scores sorts by its first number, and players sort by surname.
const { compare } = new Intl.Collator("en", { numeric: true, ignorePunctuation: true });

function sortKey(cell, isNumeric) {
  const name = cell.querySelector("summary");
  if (name) return `${name.querySelector("b").textContent} ${name.textContent}`;
  const text = cell.textContent.trim();
  if (!isNumeric || !text) return text;
  const [number] = text.replaceAll(",", "").match(/[\d.]+/);
  return /^[−▼]/.test(text) ? -number : +number;
}

function sortBy(heading, rows) {
  const was = heading.getAttribute("aria-sort");
  // The first click puts the best first: the highest score, but the lowest rank.
  const isAscending = was ? was === "descending" : !heading.matches(".num:not(.rank)");
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", isAscending ? "ascending" : "descending");
  const isNumeric = heading.matches(".num, .rank");
  const keys = new Map(rows.map((row) => [row, sortKey(row.cells[heading.cellIndex], isNumeric)]));
  const sign = isAscending ? 1 : -1;
  const byNumber = (a, b) => (a === "") - (b === "") || sign * (a - b); // No figure goes last.
  const order = isNumeric ? byNumber : (a, b) => sign * compare(a, b);
  const table = heading.closest("table");
  table.tBodies[0].append(...[...rows].sort((a, b) => order(keys.get(a), keys.get(b))));
  table.parentElement.scrollTop = 0;
}

for (const head of document.querySelectorAll("thead")) {
  const rows = [...head.parentElement.tBodies[0].rows];
  for (const heading of head.rows[0].cells) {
    const button = element("button", "", ...heading.childNodes);
    button.addEventListener("click", () => sortBy(heading, rows));
    heading.append(button);
  }
}

// Tiles. An opened name holds text such as "J8 O1 + D2 O1 E1 = 13".
function drawTiles({ target: details }) {
  const text = details.querySelector("p");
  if (text.className) return;
  const [names, sum] = text.textContent.split("= ");
  const words = names.split("+ ").map((name) =>
    [...name.matchAll(/(\D+)(\d+) /gu)].map(([, letter, points]) =>
      element("span", +points ? "tile" : "tile void", letter, element("sub", "", points))));
  text.className = "rack";
  text.replaceChildren(...words.map((tiles) => element("span", "word", ...tiles)), `= ${sum}`);
}
addEventListener("toggle", drawTiles, true);

// Search. Each typed word must be part of a player's name, or start a word of his team or country.
const search = byId("search");
const fold = (text) => text.normalize("NFD").replace(/[-'’.\s\u0300-\u036f]/g, "").toLowerCase();
const [teamWords, countryWords] = [search.dataset.teams, search.dataset.countries].map(
  (json) => new Map(Object.entries(JSON.parse(json))));
const wordsOf = (words, code) => [fold(code), ...(words.get(code) ?? [])];

const teams = [...document.querySelectorAll("#team-table a")].map((link) => (
  { link, words: wordsOf(teamWords, link.hash.slice(1)) }));
const players = [...byId("player-table").tBodies[0].rows].map((row) => {
  const [first, last] = [...row.querySelector("summary").childNodes].map((n) => fold(n.textContent));
  const [, , teamCodes, , country] = [...row.cells].map((cell) => cell.textContent);
  const own = teamCodes.split(", ").flatMap((code) => wordsOf(teamWords, code));
  const words = [...own, ...wordsOf(countryWords, country)];
  return { row, words, name: `${first} ${last} ${row.dataset.plain ?? ""}` };
});

// A whole word is not taken as the start of another, or "Blues" would find the Blueshirts.
const wholeWords = new Set([...teamWords.values()].flat());
const starts = (term, word) => (wholeWords.has(term) ? word === term : word.startsWith(term));

const putPlayersLast = () => document.querySelector("main").append(byId("players"));

function filter() {
  const typed = search.value.replace(/^\s*the\s+(?=\S)/i, "");
  const terms = typed.split(/[\s,]+/).map(fold).filter(Boolean);
  const fits = ({ name = "", words }) =>
    terms.every((term) => name.includes(term) || words.some((word) => starts(term, word)));
  for (const player of players) player.row.hidden = !fits(player);
  const [found, all] = [players.filter(fits), players].map((list) => list.length.toLocaleString("en"));
  const count = byId("count");
  count.value = terms.length ? `${found} of ${all} players in ${count.dataset.season}` : "";
  const links = terms.length ? teams.filter(fits).map(({ link }) => link.cloneNode(true)) : [];
  byId("found-teams").replaceChildren(...links);
  // The table stands under the box during a search, and at the foot of the page otherwise.
  if (terms.length) byId("finder").after(byId("players"));
  else putPlayersLast();
  byId("player-table").parentElement.scrollTop = 0;
}

search.addEventListener("input", filter);
addEventListener("beforeprint", putPlayersLast);
addEventListener("afterprint", filter);
// After Back, a browser fills the box in again once the page is shown, and fires no event.
addEventListener("pageshow", () => setTimeout(() => search.value && filter()));
byId("finder").hidden = byId("to-search").hidden = false;
