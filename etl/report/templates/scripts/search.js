// The search box. Each typed word must be part of a player's name, or start a word of his team
// or his country.

const TEAMS_COLUMN = 2;
const COUNTRY_COLUMN = 4;

const searchBox = byId("search");
const teamWords = readWords(searchBox.dataset.teams);
const countryWords = readWords(searchBox.dataset.countries);
const wholeTeamWords = everyWord(teamWords);
const wholeCountryWords = everyWord(countryWords);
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

function everyWord(wordsByCode) {
  return new Set([...wordsByCode.keys()].flatMap((code) => wordsFor(code, wordsByCode)));
}

function readTeam(link) {
  const code = link.hash.slice(1);
  return { link, words: wordsFor(code, teamWords) };
}

function readPlayer(row) {
  const [firstName, lastName] = row.querySelector("summary").childNodes;
  const plainName = row.dataset.plain ?? "";
  const teamCodes = row.cells[TEAMS_COLUMN].textContent.split(", ");
  const countryCode = row.cells[COUNTRY_COLUMN].textContent;
  return {
    row,
    name: `${fold(firstName.textContent)} ${fold(lastName.textContent)} ${plainName}`,
    ofTeams: teamCodes.flatMap((code) => wordsFor(code, teamWords)),
    ofCountry: wordsFor(countryCode, countryWords),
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
    const foundTeams = teams.filter((team) => findsTeam(terms, team));
    byId("count").value = describeCount();
    byId("found-teams").replaceChildren(...foundTeams.map((team) => team.link.cloneNode(true)));
    byId("finder").after(byId("players"));
  } else {
    byId("count").value = "";
    byId("found-teams").replaceChildren();
    document.querySelector("main").append(byId("players"));
  }
  byId("player-table").parentElement.scrollTop = 0;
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
// After Back, a browser fills the box in again once the page is shown, and fires no event.
addEventListener("pageshow", () => setTimeout(resumeSearch));
for (const id of ["finder", "menu-search", "to-search"]) byId(id).hidden = false;
