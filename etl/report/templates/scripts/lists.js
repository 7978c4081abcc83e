// Follows a search into the page's other lists, which may be folded and may name players who
// have left. Each list that has the name gets a link, which unfolds it at that place.

const lists = [...document.querySelectorAll("[data-list]")].map(readList);

// A name is found by its words, with those of any former name, and by them run together.
// The surname is bold in a table's row, and has a span of its own in a list of surnames.
// Elsewhere it is taken to be all but the first word.
function readEntry(entry) {
  const label = entry.querySelector("summary") ?? entry.querySelector("th, p > span, li > span");
  const words = wordsOf(label.textContent);
  const [first, ...rest] = label.firstChild.textContent.trim().split(" ").map(fold);
  const surname = label.querySelector("b, span");
  return {
    entry,
    words,
    first: surname ? fold(label.firstChild.textContent) : first,
    last: surname ? fold(surname.textContent) : rest.join(""),
    name: `${words.join(" ")} ${words.join("")}`,
  };
}

function readList(list) {
  return { list, entries: [...list.querySelectorAll("li, tbody tr")].map(readEntry) };
}

// The link leads to the first of those found.
function linkTo(list, found) {
  const link = element("a", "", `${list.dataset.list} (${found.length.toLocaleString("en")})`);
  link.href = `#${list.closest("section").id}`;
  link.addEventListener("click", (event) => {
    // The browser would stop at the top of the section, so the history is written here instead.
    // Back then returns to the search, whichever place the address named before.
    event.preventDefault();
    history.replaceState(null, "", "#finder");
    history.pushState(null, "", link.href);
    for (const entry of found) entry.closest(".rest")?.setAttribute("open", "");
    found[0].tabIndex = -1;
    found[0].focus({ preventScroll: true });
    found[0].scrollIntoView({ block: "center" });
  });
  return link;
}

// In a list of surnames, a first name only narrows the search: "Domi" finds no Dominic there.
function findsEntry(terms, isCountry, list, { name, last }) {
  const listedName = "bySurname" in list.dataset ? last : name;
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
      if (isFound) found.push({ entry, fit: fitOfName(terms, names) });
    }
    const byFit = found.sort((a, b) => a.fit - b.fit).map(({ entry }) => entry);
    if (byFit.length > 0) links.push(linkTo(list, byFit));
  }
  byId("found-lists").replaceChildren(...links);
  // The listeners of search.js came first, and have hidden the players and linked the teams.
  const hasLinks = byId("finder").querySelector("a") !== null;
  byId("hint").hidden = hasLinks || players.some(({ row }) => !row.hidden);
}

searchBox.addEventListener("input", searchLists);
addEventListener("pageshow", () => setTimeout(searchLists));
