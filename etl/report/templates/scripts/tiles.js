// Draws a name's tiles when it is opened. Until then they are text: "J8 O1 + D2 O1 E1 = 13".

function drawTile(letter, points) {
  const className = Number(points) ? "tile" : "tile void";
  return element("span", className, letter, element("sub", "", points));
}

function drawWord(text) {
  const matches = [...text.matchAll(/(?<letter>\D+)(?<points>\d+) /gu)];
  const tiles = matches.map(({ groups }) => drawTile(groups.letter, groups.points));
  return element("span", "word", ...tiles);
}

function drawName(details) {
  const rack = details.querySelector("p");
  const isDrawn = rack.className === "rack";
  if (isDrawn) return;
  const [names, score] = rack.textContent.split("= ");
  const words = names.split("+ ").map(drawWord);
  const longest = Math.max(1, ...words.map((word) => word.children.length));
  rack.className = "rack";
  rack.style.setProperty("--longest", longest);
  rack.replaceChildren(...words, `= ${score}`);
}

function drawIfName({ target }) {
  if (target.matches("th details")) drawName(target);
}

// A toggle does not bubble, so it is caught on its way down.
addEventListener("toggle", drawIfName, { capture: true });
