// How a name is compared with what is typed, in the players' table and in the other lists.

// How closely a search fits a player. The lowest comes first.
// The `player` command has the same order, in `read/players.py`.
const Fit = { WHOLE_NAME: 1, WHOLE_WORD: 2, START_OF_NAME: 3, PART_OF_NAME: 4, TEAM_OR_COUNTRY: 5 };

const plainLetters = new Map(Object.entries(JSON.parse(byId("search").dataset.letters)));

// Text in small, plain letters, without its accents, spaces or punctuation.
function fold(text) {
  const ignored = /[-'’.\s\u0300-\u036f]/g;
  const letters = [...text.toLowerCase().normalize("NFC")];
  const plain = letters.map((letter) => plainLetters.get(letter) ?? letter).join("");
  return plain.normalize("NFD").replace(ignored, "");
}

function wordsOf(name) {
  return name.split(/[\s-]+/).map(fold);
}

// How closely terms that were found in a name fit it. Either part of it may be typed first.
function fitOfName(terms, { first, last, words }) {
  const typed = terms.join("");
  const wholeNames = [last, first + last, last + first];
  if (wholeNames.includes(typed)) return Fit.WHOLE_NAME;
  if (words.includes(typed)) return Fit.WHOLE_WORD;
  if ([...wholeNames, ...words].some((name) => name.startsWith(typed))) return Fit.START_OF_NAME;
  return Fit.PART_OF_NAME;
}
