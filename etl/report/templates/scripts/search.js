// The search box. Each typed word must be part of a player's name, or start a word of his team
// or his country. Those whose names fit it best come first.

const searchBox = byId("search");
const playerTable = byId("player-table");
const teamWords = readWords(searchBox.dataset.teams);
const countryWords = readWords(searchBox.dataset.countries);
const wholeTeamWords = everyWord(teamWords);
const wholeCountryWords = everyWord(countryWords);
const teams = [...document.querySelectorAll("#team-table a")].map(readTeam);
const players = [...playerTable.tBodies[0].rows].map(readPlayer);
let sorting = readSorting();

function readWords(json) {
  return new Map(Object.entries(JSON.parse(json)));
}

// The words that find a team or a country, which include its code.
function wordsFor(code, wordsByCode) {
  const words = wordsByCode.get(code) ?? [];
  return [fold(code), ...words];
}

function everyWord(wordsByCode) {
  return new Set([...wordsByCode.keys()].flatMap((code) => wordsFor(code, wordsByCode)));
}

function readTeam(link) {
  const code = link.hash.slice(1);
  return { link, words: wordsFor(code, teamWords) };
}

// A column that would be empty is not in the table, and then neither is its heading.
function textUnder(headingId, row) {
  const heading = byId(headingId);
  return heading ? row.cells[heading.cellIndex].textContent : "";
}

function readPlayer(row) {
  const [firstName, lastName] = row.querySelector("summary").childNodes;
  const first = fold(firstName.textContent);
  const last = fold(lastName.textContent);
  const teamCodes = textUnder("teams-heading", row).split(", ");
  const countryCode = textUnder("born-heading", row);
  return {
    row,
    first,
    last,
    words: wordsOf(`${firstName.textContent} ${lastName.textContent}`),
    name: `${first} ${last}`,
    ofTeams: teamCodes.flatMap((code) => wordsFor(code, teamWords)),
    ofCountry: wordsFor(countryCode, countryWords),
  };
}

// The order that a heading gave the table, to which it returns after a search.
function readSorting() {
  const heading = playerTable.querySelector("[aria-sort]");
  const playersByRow = new Map(players.map((player) => [player.row, player]));
  return {
    heading,
    order: heading.getAttribute("aria-sort"),
    players: [...playerTable.tBodies[0].rows].map((row) => playersByRow.get(row)),
  };
}

// The words in the box, less a leading "the", as in "the Habs".
function typedTerms() {
  const typed = searchBox.value.replace(/^\s*the\s+(?=\S)/i, "");
  const terms = typed.split(/[\s,]+/).map(fold);
  return terms.filter((term) => term !== "");
}

// A whole word is not taken as the start of another, or "Blues" would find the Blueshirts,
// and "CAN" the Canucks.
function findsWord(term, words) {
  const isWhole = wholeTeamWords.has(term) || wholeCountryWords.has(term);
  return words.some((word) => (isWhole ? word === term : word.startsWith(term)));
}

function findsTeam(terms, team) {
  return !meansCountry(terms) && terms.every((term) => findsWord(term, team.words));
}

// A country's word alone means the country: "Canadians" were born in Canada, but the
// "Montreal Canadians" are a team.
function meansCountry(terms) {
  return terms.every((term) => wholeCountryWords.has(term));
}

// A country's word must start a name: "France" finds Ty France, but "US" finds no Rasmus.
function findsName(term, name, isCountry) {
  return isCountry ? ` ${name}`.includes(` ${term}`) : name.includes(term);
}

function findsPlayer(terms, { name, ofTeams, ofCountry }) {
  const isCountry = meansCountry(terms);
  const words = isCountry ? ofCountry : [...ofTeams, ...ofCountry];
  return terms.every((term) => findsName(term, name, isCountry) || findsWord(term, words));
}

// Unless his name has every term, only those that are not for his team or country count.
// So "leafs matt" is ordered as "matt" is, and "LA Kings" does not begin with Laferriere.
function fitOfPlayer(terms, player) {
  const isCountry = meansCountry(terms);
  if (terms.every((term) => findsName(term, player.name, isCountry))) {
    return fitOfName(terms, player);
  }
  const words = [...player.ofTeams, ...player.ofCountry];
  const nameTerms = terms.filter((term) => !findsWord(term, words));
  return nameTerms.length > 0 ? fitOfName(nameTerms, player) : Fit.TEAM_OR_COUNTRY;
}

function isSameOrder(items, others) {
  return items.every((item, index) => item === others[index]);
}

// Rows are slow to move, so they stay where they are if they are in order already.
function arrange(orderedPlayers) {
  const body = playerTable.tBodies[0];
  const rows = orderedPlayers.map((player) => player.row);
  const wanted = new Set(rows);
  const standing = [...body.rows].filter((row) => wanted.has(row));
  if (!isSameOrder(rows, standing)) body.prepend(...rows);
}

function restoreSorting() {
  arrange(sorting.players);
  sorting.heading.setAttribute("aria-sort", sorting.order);
}

// Players who fit equally keep the heading's order. It is marked only if all the rows have it.
function putBestFitsFirst(terms) {
  const found = sorting.players.filter((player) => !player.row.hidden);
  const fits = new Map(found.map((player) => [player, fitOfPlayer(terms, player)]));
  const byFit = found.toSorted((a, b) => fits.get(a) - fits.get(b));
  if (isSameOrder(byFit, found)) {
    restoreSorting();
  } else {
    arrange(byFit);
    sorting.heading.removeAttribute("aria-sort");
  }
}

function describeCount() {
  const found = players.filter((player) => !player.row.hidden).length.toLocaleString("en");
  const all = players.length.toLocaleString("en");
  return `${found} of ${all} players in ${byId("count").dataset.season}`;
}

// The players stand under the box during a search, and at the foot of the page otherwise.
function showResults() {
  const terms = typedTerms();
  for (const player of players) player.row.hidden = !findsPlayer(terms, player);
  if (terms.length > 0) {
    putBestFitsFirst(terms);
    const foundTeams = teams.filter((team) => findsTeam(terms, team));
    byId("count").value = describeCount();
    byId("found-teams").replaceChildren(...foundTeams.map((team) => team.link.cloneNode(true)));
    byId("finder").after(byId("players"));
  } else {
    restoreSorting();
    byId("count").value = "";
    byId("found-teams").replaceChildren();
    document.querySelector("main").append(byId("players"));
  }
  playerTable.parentElement.scrollTop = 0;
}

function openOnlyTeam(event) {
  const links = byId("found-teams").children;
  if (event.key === "Enter" && links.length === 1) links[0].click();
}

function resumeSearch() {
  if (searchBox.value) showResults();
}

searchBox.addEventListener("input", showResults);
searchBox.addEventListener("keydown", openOnlyTeam);
playerTable.addEventListener("sorted", () => (sorting = readSorting()));
// Paper has all the players, whatever the search has found.
addEventListener("beforeprint", restoreSorting);
addEventListener("afterprint", resumeSearch);
// After Back, a browser fills the box in again once the page is shown, and fires no event.
addEventListener("pageshow", () => setTimeout(resumeSearch));
for (const id of ["finder", "menu-search", "to-search"]) byId(id).hidden = false;
