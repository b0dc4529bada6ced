"""Finding spaces on a board, the groups that they form, and where shapes fit."""

from typing import Final

from tablerules.kernel.faults import spend
from tablerules.kernel.intrinsics import M
from tablerules.kernel.lists import push, sort_pass
from tablerules.kernel.memory import MAX_INT, NONE
from tablerules.kernel.rules import MARKS, NEIGHBOURS, SORT_KEYS

# ---- A grid, as a constant list: these, its spaces row by row, and then each space's row and column from 0
GRID_ROWS: Final = 1
GRID_COLUMNS: Final = 2
GRID_FIRST: Final = 3  # its first space
GRID_SPACES: Final = 4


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


def spaces_in_line(to: int, table: int, space: int, rule_line: int) -> None:
    """`table` lists a board's first space, and then the next space from each."""
    M[to] = 0
    space = M[table + 2 + space - M[table + 1]]
    while space != NONE:
        push(to, space, MAX_INT, rule_line)
        space = M[table + 2 + space - M[table + 1]]
    spend(M[to], rule_line)


def space_under(grid: int, space: int, square: int) -> int:
    """`square` is the address of a row and a column, counted from the space."""
    rows = M[grid + GRID_ROWS]
    columns = M[grid + GRID_COLUMNS]
    where = grid + GRID_SPACES + rows * columns + 2 * (space - M[grid + GRID_FIRST])
    return space_at(grid + GRID_SPACES, M[where] + M[square], M[where + 1] + M[square + 1], rows, columns)


def covered_spaces(to: int, grid: int, squares: int, space: int) -> None:
    M[to] = M[squares] // 2
    for index in range(M[to]):
        M[to + 1 + index] = space_under(grid, space, squares + 1 + 2 * index)


def fits_marks(grid: int, squares: int, space: int) -> bool:
    for square in range(squares + 3, squares + M[squares], 2):
        under = space_under(grid, space, square)
        if under == NONE or not M[MARKS + under]:
            return False
    return True


def placements(to: int, grid: int, squares: int, spaces: int, rule_line: int) -> None:
    spend(M[spaces] * M[squares] // 2, rule_line)
    mark_all(spaces, 1)
    M[to] = 0
    for index in range(1, M[spaces] + 1):
        if fits_marks(grid, squares, M[spaces + index]):
            push(to, M[spaces + index], MAX_INT, rule_line)
    mark_all(spaces, 0)
