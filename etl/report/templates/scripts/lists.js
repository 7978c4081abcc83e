// Follows a search into the page's other lists, which may be folded and may name players who
// have left. Each list that has the name gets a link, which unfolds it at that place.

const plainNames = new Map(players.map(({ row }) => [foldedName(row), row.dataset.plain]));
const lists = [...document.querySelectorAll("[data-list]")].map(readList);

// The name in a row or an item, with any former name.
function foldedName(entry) {
  const name = entry.querySelector("summary") ?? entry.querySelector("th, p > span, li > span");
  return name.textContent.split(" ").map(fold).join(" ");
}

// A name is found by its words, by them run together, and by its spelling in plain letters.
// The surname is bold in a table's row, and has a span of its own in a list of surnames.
function readEntry(entry) {
  const name = foldedName(entry);
  const plainName = plainNames.get(name) ?? "";
  const surname = entry.querySelector("summary b, :is(p, li) > span > span")?.textContent ?? "";
  return {
    entry,
    name: `${name} ${fold(name)} ${plainName}`,
    surname: `${fold(surname)} ${plainName.split(" ").at(-1)}`,
  };
}

function readList(list) {
  return { list, entries: [...list.querySelectorAll("li, tbody tr")].map(readEntry) };
}

function linkTo(list, found) {
  const link = element("a", "", `${list.dataset.list} (${found.length.toLocaleString("en")})`);
  link.href = `#${list.closest("section").id}`;
  link.addEventListener("click", (event) => {
    event.preventDefault();
    for (const entry of found) entry.closest(".rest")?.setAttribute("open", "");
    found[0].tabIndex = -1;
    found[0].focus({ preventScroll: true });
    found[0].scrollIntoView({ block: "center" });
  });
  return link;
}

// In a list of surnames, a first name only narrows the search: "Domi" finds no Dominic there.
function findsEntry(terms, isCountry, list, { name, surname }) {
  const listedName = "bySurname" in list.dataset ? surname : name;
  return (
    terms.some((term) => findsName(term, listedName, isCountry)) &&
    terms.every((term) => findsName(term, name, isCountry))
  );
}

function searchLists() {
  const terms = typedTerms();
  const isCountry = meansCountry(terms);
  const links = [];
  for (const { list, entries } of lists) {
    const found = [];
    for (const { entry, ...names } of entries) {
      const isFound = findsEntry(terms, isCountry, list, names);
      entry.classList.toggle("found", isFound);
      if (isFound) found.push(entry);
    }
    if (found.length > 0) links.push(linkTo(list, found));
  }
  byId("found-lists").replaceChildren(...links);
  // The listeners of search.js came first, and have hidden the players and linked the teams.
  const hasLinks = byId("finder").querySelector("a") !== null;
  byId("hint").hidden = hasLinks || players.some(({ row }) => !row.hidden);
}

searchBox.addEventListener("input", searchLists);
addEventListener("pageshow", () => setTimeout(searchLists));
