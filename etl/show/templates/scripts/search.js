// The search box. Each typed word must be part of a player's name, or start a word of his team
// or his country.

const TEAMS_COLUMN = 2;
const COUNTRY_COLUMN = 4;

const searchBox = byId("search");
const teamWords = readWords(searchBox.dataset.teams);
const countryWords = readWords(searchBox.dataset.countries);
const wholeTeamWords = new Set([...teamWords.values()].flat());
const teams = [...document.querySelectorAll("#team-table a")].map(readTeam);
const players = [...byId("player-table").tBodies[0].rows].map(readPlayer);

// Text in small letters, without its accents, spaces or punctuation.
function fold(text) {
  const ignored = /[-'’.\s\u0300-\u036f]/g;
  return text.normalize("NFD").replace(ignored, "").toLowerCase();
}

function readWords(json) {
  return new Map(Object.entries(JSON.parse(json)));
}

// The words that find a team or a country, which include its code.
function wordsFor(code, wordsByCode) {
  const words = wordsByCode.get(code) ?? [];
  return [fold(code), ...words];
}

function readTeam(link) {
  const code = link.hash.slice(1);
  return { link, name: "", words: wordsFor(code, teamWords) };
}

function readPlayer(row) {
  const [firstName, lastName] = row.querySelector("summary").childNodes;
  const plainName = row.dataset.plain ?? "";
  const teamCodes = row.cells[TEAMS_COLUMN].textContent.split(", ");
  const countryCode = row.cells[COUNTRY_COLUMN].textContent;
  return {
    row,
    name: `${fold(firstName.textContent)} ${fold(lastName.textContent)} ${plainName}`,
    words: [
      ...teamCodes.flatMap((code) => wordsFor(code, teamWords)),
      ...wordsFor(countryCode, countryWords),
    ],
  };
}

// The words in the box, less a leading "the", as in "the Habs".
function typedTerms() {
  const typed = searchBox.value.replace(/^\s*the\s+(?=\S)/i, "");
  const terms = typed.split(/[\s,]+/).map(fold);
  return terms.filter((term) => term !== "");
}

// A whole word is not taken as the start of another, or "Blues" would find the Blueshirts.
function findsWord(term, word) {
  return wholeTeamWords.has(term) ? word === term : word.startsWith(term);
}

// Whether every term finds this player or team.
function isFound({ name, words }, terms) {
  return terms.every((term) => name.includes(term) || words.some((word) => findsWord(term, word)));
}

function describeCount() {
  const found = players.filter((player) => !player.row.hidden).length.toLocaleString("en");
  const all = players.length.toLocaleString("en");
  return `${found} of ${all} players in ${byId("count").dataset.season}`;
}

function putPlayersLast() {
  document.querySelector("main").append(byId("players"));
}

// The players stand under the box during a search, and at the foot of the page otherwise.
function showResults() {
  const terms = typedTerms();
  for (const player of players) player.row.hidden = !isFound(player, terms);
  if (terms.length > 0) {
    const foundTeams = teams.filter((team) => isFound(team, terms));
    byId("count").value = describeCount();
    byId("found-teams").replaceChildren(...foundTeams.map((team) => team.link.cloneNode(true)));
    byId("finder").after(byId("players"));
  } else {
    byId("count").value = "";
    byId("found-teams").replaceChildren();
    putPlayersLast();
  }
  byId("player-table").parentElement.scrollTop = 0;
}

function resumeSearch() {
  if (searchBox.value) showResults();
}

searchBox.addEventListener("input", showResults);
addEventListener("beforeprint", putPlayersLast);
addEventListener("afterprint", showResults);
// After Back, a browser fills the box in again once the page is shown, and fires no event.
addEventListener("pageshow", () => setTimeout(resumeSearch));
byId("finder").hidden = false;
byId("to-search").hidden = false;
