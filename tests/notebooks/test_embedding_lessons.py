"""What the prose and the names of notebooks 06, 07, 15 and 16 promise. No notebook is run."""

import re
from symtable import symtable

import nbformat
import pytest

from helpers.paths import course_folder
from helpers.systems import stored

# What a student may well import or assign while solving an exercise, or trying the answer out.
LIKELY = {"norm", "cosine", "mean", "dot", "log", "exp", "tile", "n", "i", "x", "y", "a", "b", "c"}
LIKELY |= {"answer", "result", "score", "test", "total", "correct", "senses", "mask", "examples"}


def cells_of(number):
    [path] = course_folder("notebooks").glob(f"{number}-*.ipynb")
    return nbformat.read(path, as_version=4).cells


def read_by_functions(table):
    for inner in table.get_children():
        if inner.get_name() not in ("listcomp", "setcomp", "dictcomp", "genexpr"):
            yield from (symbol.get_name() for symbol in inner.get_symbols() if symbol.is_global())
        yield from read_by_functions(inner)


@pytest.mark.parametrize("number", ["06", "07", "15", "16"])
def test_no_likely_answer_takes_a_name_that_the_notebook_needs(number):
    needed, made_since_exercise = set(), set()
    for cell in (cell for cell in cells_of(number) if cell.cell_type == "code"):
        if {"exercise", "solution"} & set(cell.metadata.get("tags", [])):
            made_since_exercise.clear()
            continue
        table = symtable(cell.source.replace("await ", ""), cell.id, "exec")
        names = table.get_symbols()
        made_since_exercise |= {name.get_name() for name in names if name.is_local()}
        needed |= {name.get_name() for name in names} - made_since_exercise
        needed |= set(read_by_functions(table))  # An explorer may call these at any time.
    assert "np" in needed and not needed & LIKELY


def test_07_quotes_the_stored_systems_scores(needs):
    needs("msr")

    def percent(name):
        return round(100 * stored(name).score("msr").accuracy, 1)

    prose = " ".join(cell.source for cell in cells_of("07") if cell.cell_type == "markdown")
    prose = re.sub(r"\s+", " ", prose)
    for sentence in [
        f"network answers {percent('paper-80')}% to {percent('paper-640')}%",
        f"rises by {percent('paper-640') - percent('paper-80'):.1f} points",
        f"is {percent('rnn-80') - 16.2:.1f} points above",
        f"explain {percent('rnn-80') - percent('paper-80'):.1f} of them",
        f"The other {percent('paper-80') - 16.2:.1f} must",
        f"four networks, reaches {percent('best')}%",
        f"reaches {percent('word2vec')}% on the same text",
    ]:
        assert sentence in prose
