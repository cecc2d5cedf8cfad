"""The figures that the README and the manual quote, against the stored results."""

import re
from functools import partial
from pathlib import Path

import pytest

from helpers.evaluation import (
    PAPER_TABLE_2,
    PAPER_TABLE_3,
    PAPER_TABLE_4,
    load_relations,
    score_ratings,
)
from helpers.evaluation.semeval import RATINGS
from helpers.systems import pilots, stored
from helpers.systems.catalog import SYSTEMS, counterparts

ROOT = Path(__file__).resolve().parents[1]


def rows(page, heading):
    """The cells of each row of the tables under a heading."""
    section = (ROOT / page).read_text("utf-8").partition(f"# {heading}\n")[2].partition("\n#")[0]
    found = [line.strip("|").split("|") for line in section.splitlines() if line.startswith("| ")]
    return [[cell.strip(" `") for cell in row] for row in found[1:]]


def agrees(cell, value):
    printed = re.match(r"\d*\.?(\d*)", cell)
    return abs(float(printed[0]) - value) <= 0.51 * 10 ** -len(printed[1])


def percent(name, shared=False):
    return 100 * stored(name).score("msr", shared).accuracy


def rho(name):
    return stored(name).semeval().spearman


def assert_three_columns(row, cells, published, measure):
    row = "pattern-nb" if row == "UTD-NB" else row.lower()
    assert agrees(cells[0], published[row]), row
    for cell, name in zip(cells[1:], counterparts(row), strict=True):
        assert agrees(cell, measure(name)) if name else cell in ("", "not trained"), row


TABLES = {
    "Table 2": ({row: figures[-1] for row, figures in PAPER_TABLE_2.items()}, percent),
    "Table 3": (
        {row: figures[-1] for row, figures in PAPER_TABLE_3.items()},
        partial(percent, shared=True),
    ),
    "Table 4": ({row: figures[0] for row, figures in PAPER_TABLE_4.items()}, rho),
}


@pytest.mark.parametrize("heading", TABLES)
def test_the_papers_tables(heading, needs):
    needs("msr", "semeval")
    table = rows("docs/papers.md", heading)
    assert len(table) == len(TABLES[heading][0])
    for row, *cells in table:
        assert_three_columns(row, cells, *TABLES[heading])


def test_what_moves_the_scores(needs):
    needs("msr", "semeval")
    table = rows("docs/papers.md", "What moves the scores")
    assert len(table) >= 10
    for name, analogies, spearman, _ in table:
        assert agrees(analogies, percent(name)) and agrees(spearman, rho(name)), name


def test_the_three_ratings(needs):
    needs("semeval")
    table = rows("docs/papers.md", "The origin")
    assert sorted(name for name, *_ in table) == sorted(SYSTEMS)
    relations = {split: load_relations(split) for split in ("test", "train")}
    for name, *cells in table:
        system = stored(name)
        for cell, rating in zip(cells, RATINGS, strict=True):
            for split, printed in zip(relations, cell.split("("), strict=True):
                result = score_ratings(relations[split], system.ratings(split, rating))
                assert agrees(printed, result.spearman), name


def test_the_headline_results(needs):
    needs("msr", "semeval")
    table = [row for row in rows("README.md", "Headline results") if "RNN" in row[0]]
    assert len(table) >= 5
    for measure, *cells in table:
        heading = "Table 4" if "SemEval" in measure else "Table 2"
        assert_three_columns(measure.split()[-1], cells, *TABLES[heading])


def test_the_table_of_pilots():
    table = {row[0]: row[1:] for row in rows("docs/systems.md", "The recipe")}
    for pilot in pilots():
        *scores, perplexity = table[pilot["trial"]]
        values = 100 * pilot["U"], 100 * pilot["U_and_V"], pilot["spearman"]
        assert all(map(agrees, scores, values)), pilot["trial"]
        assert agrees(perplexity, pilot["perplexity"]), pilot["trial"]
