import doctest
from pathlib import Path

from support import RELEASED, ROOT

import ninefold


def test_the_package_under_test_is_an_installed_one():
    assert Path(ninefold.__file__).parent != ROOT / "python" / "ninefold"
    assert Path(ninefold.__file__).with_name("py.typed").exists()


def test_the_examples_run(monkeypatch):
    monkeypatch.chdir(RELEASED)
    page = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    for result in page, doctest.testmod(ninefold):
        assert result.attempted
        assert not result.failed
