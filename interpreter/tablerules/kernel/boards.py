"""Finding spaces on a board, and the groups that they form."""

from tablerules.kernel.faults import spend
from tablerules.kernel.intrinsics import M
from tablerules.kernel.lists import push, sort_pass
from tablerules.kernel.memory import MAX_INT, NONE
from tablerules.kernel.rules import MARKS, NEIGHBOURS, SORT_KEYS


def space_at(table: int, row: int, column: int, rows: int, columns: int) -> int:
    """Counting from 0 in the box around the board."""
    if row < 0 or row >= rows or column < 0 or column >= columns:
        return NONE
    return M[table + row * columns + column]


def mark_all(spaces: int, mark: int) -> None:
    for index in range(1, M[spaces] + 1):
        M[MARKS + M[spaces + index]] = mark


def spread(to: int, steps: int) -> None:
    """Adds to the list the marked spaces within so many steps of those in it, and takes their marks off."""
    done = 0
    while steps > 0 and done < M[to]:
        reached = M[to]
        for index in range(done + 1, reached + 1):
            beside = M[NEIGHBOURS + M[to + index]]
            for side in range(1, M[beside] + 1):
                space = M[beside + side]
                if M[MARKS + space]:
                    M[MARKS + space] = 0
                    push(to, space, MAX_INT, 0)
        done = reached
        steps -= 1


def start_at(to: int, space: int) -> None:
    M[to] = 1
    M[to + 1] = space
    M[MARKS + space] = 0


def within(to: int, steps: int, space: int, spaces: int, rule_line: int) -> None:
    spend(M[spaces] * 4, rule_line)
    mark_all(spaces, 1)
    start_at(to, space)
    spread(to, steps)
    mark_all(spaces, 0)
    M[to] -= 1
    for index in range(1, M[to] + 1):
        M[to + index] = M[to + index + 1]


def group_sizes(to: int, spaces: int, rule_line: int) -> None:
    spend(M[spaces] * 4, rule_line)
    mark_all(spaces, 1)
    M[to] = 0
    for index in range(1, M[spaces] + 1):
        if M[MARKS + M[spaces + index]]:
            start_at(SORT_KEYS, M[spaces + index])
            spread(SORT_KEYS, MAX_INT)
            push(to, M[SORT_KEYS], MAX_INT, rule_line)
    for index in range(1, M[to] + 1):
        M[SORT_KEYS + index] = -M[to + index]
    sort_pass(to, SORT_KEYS, 1)
