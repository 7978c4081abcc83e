// Makes each heading of a table a button that sorts by its column.

const collator = new Intl.Collator("en", { numeric: true, ignorePunctuation: true });

// Players sort by surname and then by first name, and anything else by its text.
function textKey(cell) {
  const name = cell.querySelector("summary");
  if (!name) return [cell.textContent.trim()];
  const [firstName, surname] = name.childNodes;
  return [surname.textContent, firstName.textContent];
}

// A rank or a score sorts by the first number in its cell. An empty cell has none.
function numberKey(cell) {
  const text = cell.textContent.trim();
  if (!text) return null;
  const [digits] = text.replaceAll(",", "").match(/[\d.]+/);
  const isNegative = /^[−▼]/.test(text);
  return isNegative ? -Number(digits) : Number(digits);
}

// The first parts that differ decide, so Taylor Hall comes before Filip Hallander.
function compareTexts(a, b, sign) {
  const orders = a.map((part, index) => collator.compare(part, b[index]));
  return sign * (orders.find((order) => order !== 0) ?? 0);
}

// A cell with no number goes last, whichever way the column is sorted.
function compareNumbers(a, b, sign) {
  if (a === b) return 0;
  if (a === null) return 1;
  if (b === null) return -1;
  return sign * (a - b);
}

// The first click puts the best first: the highest score, but the lowest rank. The next reverses.
function nextOrder(heading) {
  const order = heading.getAttribute("aria-sort");
  if (order) return order === "ascending" ? "descending" : "ascending";
  const holdsScores = heading.matches(".num:not(.rank)");
  return holdsScores ? "descending" : "ascending";
}

// `rows` is in the page's first order, which rows that are tied keep.
function sortBy(heading, rows) {
  const order = nextOrder(heading);
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", order);

  const holdsNumbers = heading.matches(".num, .rank");
  const keyOf = holdsNumbers ? numberKey : textKey;
  const compare = holdsNumbers ? compareNumbers : compareTexts;
  const sign = order === "ascending" ? 1 : -1;
  const entries = rows.map((row) => ({ row, key: keyOf(row.cells[heading.cellIndex]) }));
  entries.sort((a, b) => compare(a.key, b.key, sign));

  const table = heading.closest("table");
  table.tBodies[0].append(...entries.map((entry) => entry.row));
  table.parentElement.scrollTop = 0;
  table.dispatchEvent(new Event("sorted"));
}

for (const head of document.querySelectorAll("thead")) {
  const rows = [...head.closest("table").tBodies[0].rows];
  for (const heading of head.rows[0].cells) {
    const button = element("button", "", ...heading.childNodes);
    button.addEventListener("click", () => sortBy(heading, rows));
    heading.append(button);
  }
}
