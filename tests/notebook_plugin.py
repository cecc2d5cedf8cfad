"""Additions to nbval, which share its one run of each notebook.

- A cell tagged `needs-NAME` still runs when NAME is absent, but its output goes uncompared.
- Before each solution, its plausible mistake from tests/mistakes/ must be rejected.
- After the last cell, every control of every explorer is moved.
"""

import os
import re
import tomllib
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import settings
from nbval.plugin import IPyNbCell

from helpers.course.exercises import WRONG
from helpers.datasets import fetch
from helpers.errors import WordspaceError

TESTS = Path(__file__).parent

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


def pytest_addoption(parser):
    parser.addoption("--complete", action="store_true", help="fail if a cell lacks its download")
    parser.addoption("--cells-only", action="store_true", help="try no mistakes or controls")


def pytest_configure():
    os.environ["WORDSPACE_OFFLINE"] = "1"


def exercise_name(source):
    return re.findall(r'\bcheck\(\s*"(\d\d\.\w+)"', source)[-1]


def mistake(exercise):
    """The solution's text to replace, what a student writes instead, and what the check says."""
    notebook, name = exercise.split(".")
    return tomllib.loads((TESTS / "mistakes" / f"{notebook}.toml").read_text("utf-8"))[name]


@cache
def present(need):
    if need == "gpt2":
        if not (find_spec("huggingface_hub") and find_spec("safetensors")):
            return False
        from huggingface_hub import try_to_load_from_cache

        return isinstance(try_to_load_from_cache("openai-community/gpt2", "model.safetensors"), str)
    try:
        return fetch(need).is_dir()
    except WordspaceError:
        return False


def tags(item):
    return item.cell.metadata.get("tags", [])


class InKernel(pytest.Item):
    def execute(self, code):
        messages = []
        reply = self.parent.kernel.kc.execute_interactive(
            code, store_history=False, timeout=600, output_hook=messages.append
        )["content"]
        if reply["status"] != "ok":
            pytest.fail("\n".join(reply["traceback"]), pytrace=False)
        streams = [message["content"] for message in messages if message["msg_type"] == "stream"]
        if warned := [stream["text"] for stream in streams if stream["name"] == "stderr"]:
            pytest.fail("".join(warned), pytrace=False)
        return "".join(stream["text"] for stream in streams)

    def reportinfo(self):
        return self.path, 0, f"{self.path.name}::{self.name}"


class Mistake(InKernel):
    solution = ""

    def runtest(self):
        slip = mistake(exercise_name(self.solution))
        verdict = self.execute(self.solution.replace(slip["right"], slip["wrong"]))
        if WRONG not in verdict or slip["says"] not in verdict:
            pytest.fail(f"Expected a rejection with {slip['says']!r}: {verdict}", pytrace=False)


class Controls(InKernel):
    def runtest(self):
        probes = str(TESTS / "probes.py")
        self.execute(f"import runpy; runpy.run_path({probes!r})['move_every_control']()")


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    cells = [item for item in report.result if isinstance(item, IPyNbCell)]
    if cells and not collector.config.option.cells_only:
        for cell in (cell for cell in cells if "solution" in tags(cell)):
            item = Mistake.from_parent(collector, name=f"Mistake before {cell.name}")
            item.solution = cell.cell.source
            report.result.insert(report.result.index(cell), item)
        report.result.append(Controls.from_parent(collector, name="Controls"))
    return report


def pytest_runtest_setup(item):
    if isinstance(item, IPyNbCell):
        needs = [tag.removeprefix("needs-") for tag in tags(item) if tag.startswith("needs-")]
        if absent := [need for need in needs if not present(need)]:
            if item.config.option.complete:
                pytest.fail(f"This cell lacks {', '.join(absent)}.", pytrace=False)
            item.options["check"] = False
