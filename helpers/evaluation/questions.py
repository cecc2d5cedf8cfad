"""Sets of analogy questions: the named ones, and those in a student's file."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from pathlib import Path

from helpers.datasets import fetch
from helpers.errors import WordspaceError
from helpers.files import open_text
from helpers.paths import course_folder
from helpers.vectors.word_vectors import WordVectors, fold

DOWNLOADS = {"msr": "msr.csv", "google": "questions-words.txt"}
MAX_CHARACTERS = 20_000_000
NO_SECTION = "questions"
# A title that happens to have four words: "My own analogy questions".
TITLE = re.compile(r"[A-Z].*\b(?i:analog(y|ies)|questions|test)\b|Analog(y|ies) ")
# What a header may call the columns of a, b, c, d and the category.
HEADINGS = (
    r"(word)?a|[a-z]*1|first(word)?",
    r"(word)?b|[a-z]*2|second(word)?",
    r"(word)?c|[a-z]*3|third(word)?",
    r"(word)?d|[a-z]*4|fourth(word)?|target|answer|expected|solution",
    r"type|category|section|relation|pattern|group",
)


@dataclass(frozen=True, repr=False)
class Questions:
    """Each item is four words: a is to b as c is to d. `note` names lines that were passed over."""

    items: tuple[tuple[str, ...], ...]
    categories: tuple[str, ...]
    note: str = field(default="", compare=False)

    def __repr__(self) -> str:
        counts = f"{len(self):,} questions in {len(set(self.categories))} categories"
        return f"Questions({counts}) {self.note}".strip()

    def __len__(self) -> int:
        return len(self.items)

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        return iter(self.items)

    def __getitem__(self, position: int) -> tuple[str, ...]:
        return self.items[position]

    def __add__(self, other: "Questions") -> "Questions":
        return Questions(self.items + other.items, self.categories + other.categories)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(word for question in self for word in question)

    @cached_property
    def pairs(self) -> list[tuple[frozenset[str], frozenset[str]]]:
        """{a, b} and {c, d} of each question, without their order or case."""
        return [(frozenset(map(fold, q[:2])), frozenset(map(fold, q[2:]))) for q in self]

    def where(self, keep: Iterable[bool]) -> "Questions":
        """The questions for which `keep` is true."""
        mask = list(keep)
        return Questions(tuple(compress(self.items, mask)), tuple(compress(self.categories, mask)))

    def within(self, vectors: WordVectors) -> "Questions":
        """The questions whose four words all have a vector."""
        known = {word for word in self.words if word in vectors}
        return self.where(known.issuperset(question) for question in self)

    def without_pairs_of(self, other: "Questions") -> "Questions":
        """The questions that share no word pair with any of `other`."""
        taken = {pair for both in other.pairs for pair in both}
        return self.where(taken.isdisjoint(both) for both in self.pairs)


def load_questions(name_or_path: str | Path, encoding: str = "utf-8") -> Questions:
    """The paper's "msr", word2vec's "google", our own "generated", or the questions in a file."""
    if name_or_path == "generated":
        return read_questions(course_folder("data") / "questions.txt")
    if isinstance(name_or_path, str) and name_or_path in DOWNLOADS:
        return read_questions(fetch(name_or_path) / DOWNLOADS[name_or_path])
    return read_questions(Path(name_or_path).expanduser(), encoding)


def development_questions() -> Questions:
    """What settings are chosen on: ours and Google's syntactic ones, less MSR's word pairs."""
    google = load_questions("google")
    syntactic = google.where(name.startswith("gram") for name in google.categories)
    return (load_questions("generated") + syntactic).without_pairs_of(load_questions("msr"))


def read_questions(path: Path, encoding: str = "utf-8") -> Questions:
    """Four words a line, under `: section` lines or in a table that may have a category column."""
    with open_text(path, encoding) as file:
        text = file.read(MAX_CHARACTERS + 1)
    if len(text) > MAX_CHARACTERS:
        raise WordspaceError(f"{path}: a question file may hold {MAX_CHARACTERS:,} characters.")
    rows = list(_rows(path, text.split("\n")))
    start, columns = _layout(path, rows)
    items, categories = [], []
    for number, section, cells in rows[start:]:
        picked = [cells.get(column, "") for column in columns]
        if not all(picked[:4]) or (len(columns) == 4 and max(cells) > max(rows[start][2])):
            raise WordspaceError(
                f"{path}, line {number}: a question needs four words, laid out like the others,"
                f" but this line has “{' '.join(cells.values())[:80]}”."
            )
        items.append(tuple(picked[:4]))
        categories.append("".join(picked[4:]) or section)
    if not items:
        raise WordspaceError(f"{path}: there is no question under the header.")
    skipped = ", ".join(str(number) for number, _, _ in rows[:start])
    note = f"Read as a title or header: line {skipped}." if skipped else ""
    return Questions(tuple(items), tuple(categories), note)


# A line's number, the section that it stands in, and its filled cells by column.
Row = tuple[int, str, dict[int, str]]


def _rows(path: Path, lines: list[str]) -> Iterator[Row]:
    # The separator is the one that cuts most lines into four or more filled cells.
    votes = {
        mark: sum(len([cell for cell in line.split(mark) if cell.strip()]) > 3 for line in lines)
        for mark in "\t;,"
    }
    mark = max(votes, key=votes.__getitem__)
    spaced = sum(len(line.split()) > 3 for line in lines) > 2 * votes[mark]
    section = NO_SECTION
    for number, line in enumerate(lines, 1):
        bare = line.strip().strip(',;"\t ')
        if bare.startswith(":"):
            section = bare[1:].strip() or section
        elif not re.match(r"#(?![A-Z/0]+[!?]?[,;\t])", bare):  # A comment, but not #N/A.
            try:
                cells = next(csv.reader([line], delimiter=mark, skipinitialspace=True))
            except csv.Error as error:
                raise WordspaceError(f"{path}, line {number}: {error}.") from None
            cells = re.findall(r'[^\s,;:"]+', line) if spaced else cells
            if filled := {i: cell.strip() for i, cell in enumerate(cells) if cell.strip()}:
                yield number, section, filled


def _layout(path: Path, rows: list[Row]) -> tuple[int, list[int]]:
    """Where the questions start, and the columns of a, b, c, d and perhaps the category."""
    for position, (number, _, cells) in enumerate(rows[:10]):
        names = {column: re.sub(r"[\W_]", "", cell.lower()) for column, cell in cells.items()}
        named = [[i for i in names if re.fullmatch(heading, names[i])] for heading in HEADINGS]
        if all(named[:4]):
            return position + 1, [found[0] for found in named if found]
        if all(named[:3]) and position == 0:
            raise WordspaceError(f"{path}, line {number}: no column is headed d, target or answer.")

    shapes = Counter(tuple(cells) for _, _, cells in reversed(rows) if len(cells) > 3)
    if not shapes:
        raise WordspaceError(f"{path}: no line has four words, such as “good better bad worse”.")
    shape = shapes.most_common(1)[0][0]
    start = next(i for i, row in enumerate(rows) if tuple(row[2]) == shape or row[1] != NO_SECTION)
    start += start == 0 and len(rows) > 1 and bool(TITLE.match(" ".join(rows[0][2].values())))
    values = {i: [cells.get(i, "") for _, _, cells in rows[start:]] for i in shape}
    columns = [i for i in shape if len(shape) == 4 or not values[i][-1].rstrip(".").isdigit()]
    if len(columns) == 5 and len(set(values[columns[0]])) <= len(set(values[columns[4]])):
        columns = columns[1:] + columns[:1]
    if len(columns) not in (4, 5):
        raise WordspaceError(
            f"{path}, line {rows[start][0]}: which of these {len(shape)} columns hold the question?"
            " Keep four, or head them a, b, c and d."
        )
    return start, columns
