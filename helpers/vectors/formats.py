"""The vector files of word2vec (text and binary), GloVe and fastText."""

import re
from array import array
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain, islice, takewhile
from pathlib import Path

import numpy as np

from helpers.errors import WordspaceError
from helpers.files import OPENERS, content_suffix, open_bytes, open_text, replacing
from helpers.vectors.word_vectors import WordVectors

MAX_DIMENSIONS, MAX_WORDS, MAX_NUMBERS = 20_000, 10_000_000, 1_500_000_000
MAX_LINE, MAX_WORD = 1 << 20, 1000
FASTTEXT_MODEL = (793712314).to_bytes(4, "little")
HEADER = r"\s*(\d{1,30})[ \t]+(\d{1,30})\s*"
NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?|[-+]?(nan|inf)", re.IGNORECASE)
# The place in the file, the word, and its numbers.
Entry = tuple[str, str, np.ndarray]


def read_vectors(
    path: str | Path, limit: int | None = None, encoding: str = "utf-8"
) -> WordVectors:
    """The first `limit` words of a vector file. A repeated word keeps its first vector."""
    path = Path(path).expanduser()
    if limit is not None and limit < 1:
        raise WordspaceError(f"--limit must be at least 1, not {limit}.")
    read = _binary_entries if _is_binary(path) else _text_entries
    # Memory follows what the file really holds, whatever its header claims.
    words: dict[str, None] = {}
    numbers = array("f")
    with np.errstate(over="ignore"):
        for place, word, vector in islice(read(path, limit, encoding), limit):
            if not np.isfinite(vector).all():
                raise WordspaceError(f"{path}, {place}: “{word[:40]}” has a NaN or infinite value.")
            if word not in words:
                _check_size(f"{path}, {place}", len(words) + 1, len(vector))
                words[word] = None
                numbers.frombytes(vector.tobytes())
    if not words:
        raise WordspaceError(f"{path}: there are no vectors in this file.")
    return WordVectors(list(words), np.frombuffer(numbers, np.float32).reshape(len(words), -1))


def write_vectors(vectors: WordVectors, path: str | Path) -> None:
    """Write word2vec's text format, or its binary one for `.bin`; compressed for `.gz`, `.bz2`."""
    path = Path(path).expanduser()
    binary, compress = content_suffix(path) == ".bin", OPENERS.get(path.suffix.lower())
    # Nine digits bring every float32 back exactly.
    template = " ".join(["%.9g"] * vectors.matrix.shape[1])
    with replacing(path) as raw, compress(raw, "wb") if compress else nullcontext(raw) as file:
        file.write(b"%d %d\n" % vectors.matrix.shape)
        for word, row in zip(vectors.words, vectors.matrix.astype("<f4", copy=False), strict=True):
            if not word or re.search("[ \r\n]" if binary else "[\r\n]", word):
                raise WordspaceError(f"{path}: this format cannot hold the word {word[:40]!r}.")
            values = row.tobytes() if binary else (template % tuple(row.tolist())).encode()
            file.write(word.encode() + b" " + values + b"\n")


def _check_size(where: str, words: int, dimensions: int) -> None:
    if not 0 < dimensions <= MAX_DIMENSIONS:
        raise WordspaceError(
            f"{where}: vectors may have 1 to {MAX_DIMENSIONS:,} dimensions, not {dimensions:,}."
        )
    if words > (most := min(MAX_WORDS, MAX_NUMBERS // dimensions)):
        raise WordspaceError(
            f"{where}: {words:,} words are too many; the limit at {dimensions:,} dimensions is"
            f" {most:,}. Read the first ones with --limit (limit= in a notebook)."
        )


def _header(where: str, line: str, limit: int | None) -> tuple[int, int] | None:
    if not (match := re.fullmatch(HEADER, line)):
        return None
    words, dimensions = int(match[1]), int(match[2])
    _check_size(where, min(words, limit or words), dimensions)
    return words, dimensions


def _is_binary(path: Path) -> bool:
    with open_bytes(path) as file:
        header, _, body = file.read(4096).partition(b"\n")
    if header.startswith(FASTTEXT_MODEL):
        raise WordspaceError(f"{path}: this is a whole fastText model. Use its .vec file.")
    if header.startswith(b"PK\x03\x04"):
        raise WordspaceError(f"{path}: this is a zip archive. Unpack the vector file first.")
    if not re.fullmatch(HEADER.encode(), header):
        return False
    # The suffix alone will not do: word2vec's own script calls either format vectors.bin.
    fields = body.lstrip().partition(b"\n")[0].decode("latin-1").split()[1:]
    if len(fields) >= min(int(header.split()[1]), 9) and any(map(NUMBER.fullmatch, fields[-2:])):
        return False
    return content_suffix(path) == ".bin" or re.search(rb"[\0-\x08\x0e-\x1f]", body) is not None


def _binary_entries(path: Path, limit: int | None, encoding: str) -> Iterator[Entry]:
    with open_bytes(path) as file:
        count, size = _header(f"{path}, line 1", file.readline().decode(), limit) or (0, 0)
        for number in range(1, count + 1):
            letters = takewhile(lambda byte: byte not in b" ", iter(lambda: file.read(1), b""))
            word, values = b"".join(islice(letters, MAX_WORD)), file.read(4 * size)
            place = f"word {number:,}"
            if len(values) < 4 * size or len(word) == MAX_WORD:
                raise WordspaceError(
                    f"{path}, {place} of {count:,}: the file is cut short or damaged here."
                )
            try:
                yield place, word.lstrip(b"\n").decode(encoding), np.frombuffer(values, "<f4")
            except (UnicodeError, LookupError):
                raise WordspaceError(
                    f"{path}, {place}: this is not {encoding} text. Name its encoding with"
                    " --encoding (encoding= in a notebook), such as latin-1."
                ) from None
        if file.read(64).strip():
            raise WordspaceError(f"{path}: there is more than the header's {count:,} words.")


def _text_entries(path: Path, limit: int | None, encoding: str) -> Iterator[Entry]:
    lines = _split_lines(path, encoding)
    if not (top := list(islice(lines, 2))):
        return
    header = _header(f"{path}, {top[0][0]}", " ".join(top[0][1]), limit)
    # A word may hold spaces or be a number, so without a header two lines settle the size.
    widths = [len(list(takewhile(NUMBER.fullmatch, fields[:0:-1]))) for _, fields in top]
    count, size = header or (None, widths[0] - (widths[0] == widths[-1] + 1 > 1))
    found = 0
    for place, fields in chain(top[bool(header) :], lines):
        found += 1
        word, values = fields[:-size], fields[-size:]
        try:
            if not word or (len(word) > 1 and "." in word[-1] and NUMBER.fullmatch(word[-1])):
                raise ValueError
            vector = np.array(values, np.float32)
        except ValueError:
            raise WordspaceError(
                f"{path}, {place}: expected a word and {size or 'its'} numbers such as -0.25,"
                f" with spaces between, but found {len(fields)} items: “{' '.join(fields)[:60]}”."
            ) from None
        yield place, " ".join(word), vector
    if count not in (None, found):
        cause = "It may be cut short." if found < (count or 0) else "Correct the header."
        raise WordspaceError(
            f"{path}, {top[0][0]}: the header says {count:,} words, but {found:,} follow. {cause}"
        )


def _split_lines(path: Path, encoding: str) -> Iterator[tuple[str, list[str]]]:
    with open_text(path, encoding) as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE), ""), 1):
            if len(line) == MAX_LINE:
                raise WordspaceError(f"{path}, line {number}: over {MAX_LINE:,} characters long.")
            # Not split(): a no-break space can be a word, or part of one.
            if fields := [*filter(None, line.rstrip("\n").replace("\t", " ").split(" "))]:
                yield f"line {number}", fields
