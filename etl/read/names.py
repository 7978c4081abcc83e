"""Names as they are searched."""

import re
import unicodedata

from anyascii import anyascii


def searchable(name: str) -> str:
    """Lower case, with accents folded and a name's own punctuation and spaces left out."""
    letters = (anyascii(c) if c.isalpha() else c for c in unicodedata.normalize("NFC", name))
    return re.sub(r"[-'’.\s\u0300-\u036f]", "", "".join(letters)).lower()


def search_terms(text: str) -> list[str]:
    return list(filter(None, map(searchable, text.replace(",", " ").split())))
