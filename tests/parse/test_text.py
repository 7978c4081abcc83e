"""The text in a user's file: its encoding, or what the file is instead."""

import bz2
import gzip
import io
import lzma
import tarfile

import pytest

from etl.core.errors import SourceError
from tests.support.cases import cases
from tests.support.program import etl
from tests.support.user_files import read, saved


def test_an_encoding_that_is_not_unicode_is_named():
    text = "Jörg Müller\nAndré Léger\n".encode("cp1252")
    assert "cp1252" in etl("score", "--file", saved(text)).ok().err
    assert "cp1252" in read("café\ndéjà\nzoo".encode("cp1252")).account()
    assert "cp1252" not in read("cafe\nzoo").account() + read("café\nzoo").account()


THICK_WITH_ACCENTS = '"ÉTÉ"\n"DÉÇÀ"\n"ÈRE"\n"ÉPÉE"\n"ÂGÉ"\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_unicode_is_read_however_noisy_it_looks(encoding):
    assert read(THICK_WITH_ACCENTS.encode(encoding)).words == ["AGE", "DECA", "EPEE", "ERE", "ETE"]


def test_bytes_with_no_likely_encoding_are_refused_until_it_is_named():
    data = THICK_WITH_ACCENTS.encode("utf-16-le")
    with pytest.raises(SourceError, match=r"Save it as UTF-8.*--words-encoding"):
        read(data)
    assert len(read(data, encoding="utf-16-le").words) == 5


def tarred(data):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w") as archive:
        member = tarfile.TarInfo("words.txt")
        member.size = len(data)
        archive.addfile(member, io.BytesIO(data))
    return gzip.compress(file.getvalue())


@cases("pack", {"bz2": bz2.compress, "xz": lzma.compress, "tar.gz": tarred})
def test_a_compressed_file_is_called_so(pack):
    with pytest.raises(SourceError, match="is compressed"):
        read(pack(b"puck\ngoal\n"))
