"""Ties each printed line of a Try list to a function, and follows the list as a reader would."""

import inspect
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import ipywidgets as widgets

from helpers.explorers import Trainer
from helpers.explorers.controls import stops
from tests.waiting import wait_until

NUMBER = re.compile(r"[-+]?(\d[\d,]*)?\.?\d+")
NUMBER_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
NUMBER_WORDS += ["ten", "eleven", "twelve"]


class Printed(float):
    """A number from the prose, which remembers how finely it was printed."""

    def __new__(cls, text):
        number = super().__new__(cls, text.replace(",", ""))
        number.step = 10.0 ** -len(text.partition(".")[2])
        number.on_another_seed = False
        return number


def about(value, printed, seeds=None):
    """Assert that `value` rounds to the printed number or, on other seeds, lies within `seeds`."""
    margin = seeds if printed.on_another_seed and seeds is not None else 0.501 * printed.step
    assert abs(value - printed) <= margin, f"The text says {printed:g}, but it is {value:g}."


def train(trainer):
    """Press Start, and wait for the end. A failure is left in `trainer.problem`."""
    trainer.start()
    wait_until(lambda: not trainer.start_button.disabled, "the end of training", seconds=900)
    trainer.stop()


@dataclass
class Claim:
    template: str
    test: Callable
    problem: bool

    def fields(self, line):
        """What the line has in the template's braces, or None if it is another line."""
        parts = re.split(r"(\{\w+\}|\s*\.\.\.\s*)", " ".join(self.template.split()))
        match = re.fullmatch("".join(map(_pattern, parts)), line)
        return match and match.groupdict()


@dataclass
class Seeds:
    values: tuple
    remake: Callable


def _pattern(part):
    if re.fullmatch(r"\{\w+\}", part):
        # A field never ends inside a word or a number.
        return rf"(?P<{part[1:-1]}>.+?)(?!(?<=\w)\w|(?<=\d)[.,]\d)"
    # What is skipped holds no digit and nothing to type, so none can be added unseen.
    return r"[^\d`]*?" if part.strip() == "..." else re.escape(part)


def _register(function, entry):
    function.__globals__.setdefault("ENTRIES", []).append(entry)
    return function


def claim(template, problem=False):
    """The test of the next printed line. With `problem`, its settings must end in a message."""
    return lambda test: _register(test, Claim(template, test, problem))


def seeds(*values):
    """The list that follows is tried again on the explorer that this makes for each seed."""
    return lambda remake: _register(remake, Seeds(values, remake))


def printed_lines(source):
    """The paragraph that `**Try.**` opens, and the items of the list after it."""
    lead, *items = re.split(r"\n+[-*] ", source.partition("**Try.**")[2].split("\n#")[0])
    if "\n\n" in lead.strip() and items:
        raise AssertionError(f"Put the list right after the Try paragraph: {lead}")
    lines = [lead.strip().split("\n\n")[0]]
    for item in items:
        lines.append(item.split("\n\n")[0])
        if "\n\n" in item.strip():
            break
    return [" ".join(line.split()) for line in lines if line.strip()]


@dataclass
class TryList:
    cell: int  # the place of its explorer's cell
    lines: list
    seeds: Seeds | None = None


def try_lists(path):
    """A notebook's Try lists, each line with its claim. Fails unless they pair off in order."""
    name = f"tests.tries.n{Path(path).name[:2]}"
    entries = list(import_module(name).ENTRIES) if find_spec(name) else []
    # As plain JSON, since importing nbformat would cost each notebook's kernel several seconds.
    cells, lists, explorer = json.loads(Path(path).read_bytes())["cells"], [], None
    for place, cell in enumerate(cells):
        explorer = place if shows(cell, "Explorer") else explorer
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown" and "**Try.**" in source:
            assert explorer is not None, f"A Try list has no explorer: {source}"
            lists.append(TryList(explorer, []))
            if entries and isinstance(entries[0], Seeds):
                lists[-1].seeds = entries.pop(0)
            for line in printed_lines(source):
                assert entries and isinstance(entries[0], Claim), f"{name} has no claim for: {line}"
                said = entries.pop(0)
                assert said.fields(line) is not None, f"{line}\ndoes not fit\n{said.template}"
                body = inspect.getsource(said.test).partition("def ")[2]
                assert re.search(r"\bassert|\babout\(", body), f"Nothing is asserted for: {line}"
                lists[-1].lines.append((line, said))
    assert not entries, f"{name} has a claim for no printed line: {entries[0]}"
    return lists


def shows(cell, kind):
    bundles = [output.get("data", {}) for output in cell.get("outputs", [])]
    texts = ["".join(bundle["text/plain"]) for bundle in bundles if "image/png" in bundle]
    return any(text.startswith(f"{kind}: ") for text in texts)


def _value(text, seed):
    text = text.replace("−", "-") if NUMBER.fullmatch(text.replace("−", "-")) else text
    if not NUMBER.fullmatch(text):
        return text
    number = Printed(text)
    number.on_another_seed = seed is not None
    return number


def _setting(control, text):
    if isinstance(control, widgets.Text | widgets.Textarea):
        return text
    wanted = NUMBER_WORDS.index(text) if text in NUMBER_WORDS else _value(text, None)
    if not hasattr(control, "options"):
        return type(control.value)(wanted)
    named = [value for label, value in stops(control) if label == text or value == wanted]
    for value in named + [value for label, value in stops(control) if label.split()[0] == text]:
        return value
    raise AssertionError(f"“{control.description}” cannot be set to {text}.")


def _call(function, offered):
    return function(**{name: offered[name] for name in inspect.signature(function).parameters})


def follow_line(line, said, explorer, notebook, seed=None):
    """Do what one line says, from the state that the line before left, and test its claim."""
    fields = said.fields(line)
    if re.match(r"(Press )?\**Reset", line):
        explorer.reset()
    settings = {
        name: _setting(explorer.controls[name], fields[name])
        for name in fields
        if name in explorer.controls
    }
    for name in fields.keys() - settings.keys():
        uses = re.findall(rf"\b{name}\b", inspect.getsource(said.test).partition("def ")[2])
        assert len(uses) > 1, f"{{{name}}} is neither a control nor used by the claim: {line}"
    if settings:
        explorer.set(**settings)
    if isinstance(explorer, Trainer) and not (explorer.finished or explorer.problem):
        train(explorer)
    assert bool(explorer.problem) == said.problem, f"{line}\n{explorer.problem or 'No message.'}"
    offered = {name: _value(text, seed) for name, text in fields.items()} | settings
    try:
        _call(said.test, {"seed": seed} | offered | {"explorer": explorer, "notebook": notebook})
    except AssertionError as error:
        error.add_note(f"Line: {line}\nSeed: {seed}, {explorer.values}\n{explorer.status}")
        raise


def follow(tries, explorer, notebook, seed=None):
    """A whole list from the first settings, on the notebook's own explorer or on another seed."""
    explorer.reset()
    if seed is not None:
        offered = {"explorer": explorer, "notebook": notebook, "seed": seed}
        explorer = _call(tries.seeds.remake, offered)
    for line, said in tries.lines:
        follow_line(line, said, explorer, notebook, seed)
