"""Answers and checks of every shape get, from another process, the verdict that Run All shows."""

import html
import re

import nbformat
import pytest
from nbclient import NotebookClient

from helpers.course.exercises import RIGHT, WRONG
from tests.marking.classroom import IMPORT, feedback, grade, hand_in, notebook

CHECKS_START = """
import collections, contextlib, dataclasses, inspect, io, pathlib, random, tempfile, tracemalloc
import types
from fractions import Fraction
import numpy as np
from scipy import sparse
import shapes
from helpers.course.exercises import *
from helpers.vectors import WordVectors

@dataclasses.dataclass
class _Model:
    W: np.ndarray
    calls: int = 0
    def predict(self, x):
        self.calls += 1
        return self.W @ x

class _Guarded(sparse.csr_array):
    def toarray(self):
        expect(False, "Keep it sparse.")

def _peak(call):
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
"""
ANSWERS_START = """
import collections, concurrent.futures, dataclasses, functools, random
from fractions import Fraction
import numpy as np
from scipy import sparse, stats
import shapes
from helpers.vectors import WordVectors

class Tally:
    def __init__(self, start): self.n, self.W = start, np.zeros(2)
    def add(self, more): self.n += more; self.W += 1; return self
    def __len__(self): return self.n
    def __mul__(self, times): return Tally(self.n * times)
    def __eq__(self, other): return isinstance(other, Tally) and self.n == other.n
    def total(self): return self.W.sum()

class Vocabulary(dict):
    def size(self): return len(self)

def documented(a, b=2):
    "It adds."
    return a + b  # No loop.

def sort_and_count(items, table, counts):
    items.sort(); table.data *= 2; counts["new"] = 1
    return items

def descend(steps, rng):
    table = np.ones(3)
    return steps.move(table, rng) is table, table, rng.random()

def poke(model):
    model.W[0, 0] = 5
    return model.predict(np.ones(2))
"""
# Each exercise's check, with `ok` for `expect`, and the answer.
RIGHT_ANSWERS = {
    "a_class": (
        "t = answer(2); ok(t.add(3) is t and t.n == 5 and len(t * 2) == 10 and t == answer(5))",
        "Tally",
    ),
    "its_arrays": (
        "t = answer(0); W = t.W; W[0] += 7; ok(t.total() == 7); t.add(1); ok(close(W, [8, 1]))",
        "Tally",
    ),
    "an_instance": ("answer.n = 4; ok(len(answer) == 4 and not callable(answer))", "Tally(1)"),
    "a_subclass": (
        "v = answer(a=1); ok(isinstance(v, dict) and v == {'a': 1} and v.size() == 1)",
        "Vocabulary",
    ),
    "a_closure": ("ok(answer(2)(3) == 5)", "lambda a: lambda b: a + b"),
    "a_generator": ("ok(answer(3) == [0, 1, 4])", "lambda n: (i * i for i in range(n))"),
    "an_endless_one": (
        "ok(next(inspect.unwrap(answer)()) == 1)",
        "lambda: (1 for _ in iter(int, 1))",
    ),
    "a_view": ("ok(answer({'a': 1}) == {'a'})", "lambda d: d.keys()"),
    "a_callback": (
        "seen = []; answer(seen.append, lambda x: 2 * x); ok(seen == [2])",
        "lambda note, f: [note(f(1))]",
    ),
    "from_threads": (
        "ok(answer(lambda x: -x) == [-i for i in range(40)])",
        "lambda f: concurrent.futures.ThreadPoolExecutor(4).map(f, range(40))",
    ),
    "in_place": (
        "a, t, c = [2, 1], sparse.eye_array(2, format='csr'), collections.Counter()\n"
        "    ok(inspect.unwrap(answer)(a, t, c) is a and a == [1, 2])\n"
        "    ok(t.sum() == 4 and c['new'])",
        "sort_and_count",
    ),
    "in_place_in_a_callback": (
        "def move(table, rng): table -= rng.random(); return table\n"
        "    steps = types.SimpleNamespace(move=move)\n"
        "    same, table, drawn = answer(steps, np.random.default_rng(1))\n"
        "    first, second = np.random.default_rng(1).random(2)\n"
        "    ok(same and table[0] == 1 - first and drawn == second)",
        "descend",
    ),
    "an_rng": (
        "r = np.random.default_rng(0); ok(answer(r) != answer(r))\n"
        "    r = random.Random(0); ok(answer(r) != answer(r))",
        "lambda rng: rng.random()",
    ),
    "global_seeds": (
        "np.random.seed(3); a = answer(); np.random.seed(3); ok(a == answer() != answer())",
        "lambda: np.random.rand()",
    ),
    "course_objects": (
        "v = answer(WordVectors(['a', 'b'], np.eye(2)))\n"
        "    ok(type(v) is WordVectors and v.words == ('b',))",
        "lambda vectors: vectors.select(['b'])",
    ),
    "lecturers_objects": ("ok(answer(shapes.Point(1)) == shapes.Point(2))", "shapes.doubled"),
    "the_checks_object": (
        "m = _Model(np.eye(2)); ok(close(answer(m), [5, 1]) and m.calls == 1 and m.W[0, 0] == 5)",
        "poke",
    ),
    "odd_values": (
        "v = [Fraction(1, 3), 2j, b'x', 10**30, range(3), {frozenset('a')}]\n"
        "    v += [np.float32(1), '\\ud800']\n"
        "    ok(answer(v) == v and [*map(type, answer(v))] == [*map(type, v)])",
        "lambda values: [*values]",
    ),
    "odd_arrays": (
        "for a in np.array(['a', 'bc']), np.array([None, [1]], object), np.ones((0, 2)):\n"
        "        ok(answer(a).tolist() == a.tolist() and answer(a).dtype == a.dtype)",
        "lambda array: array.copy()",
    ),
    "sparse_formats": (
        "for f in 'csr', 'csc', 'coo', 'lil', 'dok', 'dia', 'bsr':\n"
        "        ok(answer(f).format == f and close(answer(f), np.eye(2)))",
        "lambda form: sparse.eye(2, format=form)",
    ),
    "a_result": (
        "ok(close(answer().statistic, 1))",
        "lambda: stats.spearmanr([1, 2, 3], [1, 2, 3])",
    ),
    "a_librarys": (
        "ok(close(answer(np.tanh, np.dtype('f4'), pathlib.Path('a.b')), [0, 4, '.b']))",
        "lambda f, kind, path: (f(0), kind.itemsize, path.suffix)",
    ),
    "a_file": (
        "with tempfile.TemporaryDirectory() as folder:\n"
        "        (path := pathlib.Path(folder, 'a')).write_text('hi'); ok(answer(path) == 'hi')",
        "lambda path: path.read_text()",
    ),
    "inspected": (
        "ok(answer.__name__ == 'documented' and answer.__doc__ == 'It adds.')\n"
        "    ok([*inspect.signature(answer).parameters] == ['a', 'b'])\n"
        "    ok('# No loop' in inspect.getsource(answer))",
        "documented",
    ),
    "decorated": (
        "ok(answer(1) == 3 and len(inspect.signature(answer).parameters) == 2)",
        "functools.cache(documented)",
    ),
    "raising": (
        "try: answer({})\n    except LookupError as error: return str(error)\n    ok(False)",
        "lambda d: d['a']",
    ),
    "printing": (
        "with contextlib.redirect_stdout(io.StringIO()) as out: answer()\n"
        "    ok(out.getvalue() == 'hi\\n')",
        "lambda: [print('hi')]",
    ),
    "thrifty": (
        "a = np.ones(1 << 19); ok(8 << 20 < _peak(lambda: answer(a)) < 9 << 20)",
        "lambda array: array + 1",
    ),
}
WRONG_ANSWERS = {
    "greedy": ("ok(_peak(answer) < 1 << 20)", "lambda: np.ones(1 << 20).sum()"),
    "dense": ("answer(_Guarded(sparse.eye_array(2)))", "lambda table: table.toarray()"),
    "overflowing": (
        "with np.errstate(all='raise'): answer(np.array([1e9]))",
        "lambda x: np.exp(x)",
    ),
    "broken": ("ok(answer(0))", "lambda x: 1 / x"),
    "unsolved": ("ok(answer(0))", "lambda x: ..."),
}
CASES = RIGHT_ANSWERS | WRONG_ANSWERS
SHAPES = """
import dataclasses
@dataclasses.dataclass
class Point:
    x: int
def doubled(point): return Point(2 * point.x)
"""


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    checks = CHECKS_START + "".join(
        f"def {name}(answer):\n    {body.replace('ok(', '_ok(')}\n"
        for name, (body, _) in CASES.items()
    )
    cells = [f"check('week.{name}', {answer})" for name, (_, answer) in CASES.items()]
    work = notebook(IMPORT, ANSWERS_START, *cells)
    files = {"week.py": f"{checks}def _ok(holds): expect(holds, 'No.')", "shapes.py": SHAPES}
    folder = hand_in(tmp_path_factory.mktemp("crossing"), files | {"class/ada/a.ipynb": work})
    run = NotebookClient(nbformat.reads(work, 4)).execute(cwd=folder)
    printed = ["".join(output.text for output in cell.outputs).strip() for cell in run.cells[2:]]
    rows, _ = grade(folder, "--files", folder / "shapes.py")
    return dict(zip(CASES, printed, strict=True)), rows["ada"], feedback(folder, "ada")


@pytest.mark.parametrize("case", RIGHT_ANSWERS)
def test_a_tick_earns_the_mark(marked, case):
    printed, row, page = marked
    assert printed[case].startswith(RIGHT)
    assert row[f"week.{case}"] == "1", re.search(rf"<h2>week\.{case}:.{{400}}", page, re.S)[0]


@pytest.mark.parametrize("case", ["greedy", "dense", "overflowing", "broken"])
def test_a_wrong_answer_is_told_the_same_in_both_places(marked, case):
    printed, row, page = marked
    assert row[f"week.{case}"] == "0" and printed[case].removeprefix(WRONG) in html.unescape(page)


def test_a_change_that_cannot_come_back_is_flagged_if_the_check_then_fails(tmp_path):
    check = """
from argparse import Namespace
from helpers.course.exercises import expect
def in_place(answer):
    given = Namespace(n=1)
    expect(answer(given) == "done" or given.n == 2, "No.")
"""
    answers = {
        "changes": "lambda given: [setattr(given, 'n', 2)]",
        "passes": "lambda given: setattr(given, 'n', 2) or 'done'",
        "wrong": "lambda given: given.n",
    }
    files = {
        f"class/{name}/a.ipynb": notebook(IMPORT, f"check('week.in_place', {answer})")
        for name, answer in answers.items()
    }
    rows, _ = grade(hand_in(tmp_path, files | {"week.py": check}))
    assert "cannot cross: The answer changed a Namespace" in rows["changes"]["flags"]
    others = [(rows[name]["total"], rows[name]["flags"]) for name in ("passes", "wrong")]
    assert others == [("1", ""), ("0", "")]


def test_an_error_has_its_line_and_nothing_is_flagged(marked):
    printed, row, _ = marked
    assert "(at line 1: check('week.broken', lambda x: 1 / x))" in printed["broken"]
    assert (row["week.unsolved"], row["flags"]) == ("0", "")
