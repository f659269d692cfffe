"""The examples in the manual and in the docstrings."""

import doctest
import re
from pathlib import Path

import gridleap


def test_the_manual_prints_what_it_says():
    page = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {}, "python.md", None, None)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert (failed, attempted > 20) == (0, True)


def test_the_package_prints_what_its_docstring_says():
    assert tuple(doctest.testmod(gridleap)) == (0, 3)
