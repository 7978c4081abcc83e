"""The layout of the tests themselves."""

import re

from tests.support.program import ROOT

IMPORTS_A_TEST_FILE = re.compile(r"^ *(from|import) (tests\b|\.).*\btest_", re.MULTILINE)


def test_shared_code_comes_from_support_and_never_from_a_test_file():
    files = ROOT.glob("tests/**/*.py")
    assert [file for file in files if IMPORTS_A_TEST_FILE.search(file.read_text("utf-8"))] == []
