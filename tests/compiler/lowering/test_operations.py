"""Every declared operation has its lowering."""

from tablerules.compiler.lowering.effects import MUTATIONS
from tablerules.compiler.lowering.operations import OPERATIONS
from tablerules.language.operations import Mutation, Operation


def test_every_operation_and_mutation_is_lowered():
    assert set(Operation) - set(OPERATIONS) == set()
    assert set(Mutation) - set(MUTATIONS) == set()
