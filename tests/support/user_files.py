"""Makes the files that users bring, and reads a word list from one."""

import io
import zipfile
from pathlib import Path

from etl.core.records import ReadingOptions
from etl.parse.words.reading import read_word_list
from etl.scoring.tile_sets import TILE_SETS
from etl.scoring.tiles import Tiles

WORDS = ["aa", "ant", "café", "dog", "emu", "null", "true", "word", "zoo"]
LEGAL = ["AA", "ANT", "CAFE", "DOG", "EMU", "NULL", "TRUE", "WORD", "ZOO"]


def read(content, tiles="english", name="words.txt", **options):
    data = content.encode() if isinstance(content, str) else content
    return read_word_list(
        data,
        name,
        Tiles(TILE_SETS[tiles] if isinstance(tiles, str) else tiles),
        ReadingOptions(**options),
    )


def lines(form, words=WORDS):
    return "".join(
        form.format(word=word, WORD=word.upper(), Word=word.title(), n=n) + "\n"
        for n, word in enumerate(words, 1)
    )


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def saved(content):
    Path("file").write_bytes(content.encode() if isinstance(content, str) else content)
    return "file"
