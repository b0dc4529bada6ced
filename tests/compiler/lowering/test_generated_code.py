import ast
import re

import pytest

import tablerules
from tablerules.compiler.runtime.link import INTRINSICS, kernel_units
from tablerules.engine.rules import program_of
from tablerules.source.locate import shipped_names

MADE_UP = re.compile(
    r"(?:v|a|formula_|procedure_|block_|label_|menu_)\d+|fp|item|seat|row|total|team|range|min|max|abs|int"
)


@pytest.mark.parametrize("name", shipped_names())
def test_no_word_of_a_ruleset_becomes_code(name):
    program = program_of(tablerules.load(name))
    known = {*INTRINSICS, *program.constants, "BLOCKS", "LABELS", "FORMULAS", "no_block", "no_label", "total_of"}
    known |= {"look_around", "CARD_TESTS", "no_test"}
    known |= {name for unit in kernel_units() for name in unit.lines()}
    for node in ast.walk(ast.parse(program.code)):
        assert not isinstance(node, ast.Constant) or not isinstance(node.value, str)
        assert not isinstance(node, ast.Name) or node.id in known or MADE_UP.fullmatch(node.id), node.id
