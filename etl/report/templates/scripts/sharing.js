// A card's link puts its address in the address bar. This copies it too, where that is allowed.

async function copyAddress(link) {
  const notice = link.nextElementSibling;
  try {
    await navigator.clipboard.writeText(link.href);
    const isLocalFile = location.protocol === "file:";
    notice.value = isLocalFile ? "Copied. A friend needs this file too." : "Copied.";
  } catch {
    notice.value = "Copy it from the address bar.";
  }
}

for (const link of document.querySelectorAll(".share a")) {
  link.addEventListener("click", () => copyAddress(link));
}
