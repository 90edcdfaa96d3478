"""Every fenced block of the docs is run, quotes its source, or says why it cannot be run."""

import pytest

from tests.docs.examples import check
from tests.docs.pages import PAGES, blocks_in, text_of

BLOCKS = [block for page in PAGES for block in blocks_in(text_of(page), page.name)]


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("block", BLOCKS, ids=lambda block: block.place)
def test_example(block):
    check(block)


@pytest.mark.parametrize(
    "markdown",
    [
        "```\ntrue\n```",
        "    true",
        "```bash\ntrue\n```",
        "```sh\nfalse\ntrue\n```",
        "```sh\necho --announce\n```",
        "```console\n$ echo 1\n2\n```",
        "```console\n$ echo 1\n```",
        "```python\nassert 1 == 2\n```",
        "```pycon\n>>> 1 + 1\n3\n```",
        "```pycon\n1 + 1\n```",
        "<!-- not run: -->\n```sh\nfalse\n```",
        "<!-- not run: slow -->\n```sh\ngridhouse sudoku sovle\n```",
        "<!-- not run: slow -->\n```sh\n./play play sudoku --levle easy\n```",
        "<!-- not run: slow -->\n```console\n$ python benchmarks/none.py\n```",
        "<!-- not run: slow -->\n```sh\npython benchmarks/sudoku.py --none\n```",
        "<!-- not run: slow -->\n```sh\nGRIDHOUSE_" + "NONE=1 pytest\n```",
        "<!-- from: LICENSE -->\n```text\nPermission\n...\nMIT License\n```",
    ],
)
def test_a_wrong_example_fails(markdown):
    (block,) = blocks_in(markdown)
    with pytest.raises(AssertionError):
        check(block)
