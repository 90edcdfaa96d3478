"""docs/architecture.md agrees with the contract that import-linter checks, and with the tree."""

import re
import tomllib
from xml.etree import ElementTree

from tests.docs.pages import PACKAGE, ROOT, text_of

PAGE = text_of(ROOT / "docs/architecture.md")


def contract_layers():
    contracts = tomllib.loads(text_of(ROOT / "pyproject.toml"))["tool"]["importlinter"]["contracts"]
    (layers,) = [one["layers"] for one in contracts if one["type"] == "layers"]
    return [set(layer.split(" | ")) for layer in layers if layer != "__main__"]


def test_the_table_has_the_layers_of_the_contract():
    section = PAGE.split("\n## Layers")[1].split("\n## ")[0]
    rows = re.findall(r"^\| (`.*?`) \|", section, re.MULTILINE)
    assert [set(re.findall(r"\w+", row)) for row in rows] == contract_layers()


def test_the_diagram_has_the_layers_of_the_contract():
    layers = ElementTree.parse(ROOT / "docs/architecture.svg").findall("*[@class='layer']")
    assert [set("".join(layer.itertext()).split()) for layer in layers] == contract_layers()


def test_every_kernel_is_listed():
    games = PACKAGE / "games"
    kernels = {path.relative_to(games).as_posix() for path in games.rglob("*_kernel.py")}
    assert set(re.findall(r"^\| `(\S+_kernel\.py)`", PAGE, re.MULTILINE)) == kernels
