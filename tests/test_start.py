"""start.py, with stand-ins for venv and pip that record how they were called."""

import ast
import importlib.util
import shutil
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


def load(folder, monkeypatch):
    spec = importlib.util.spec_from_file_location("start", folder / "start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    start.calls, start.failing = [], set()

    def call(command, **_):
        step = command[2]
        if step == "venv":
            shutil.rmtree(command[-1], ignore_errors=True)
            Path(command[-1]).mkdir()
        if command[1] == "-m":
            start.calls.append(step)
        return int(step in start.failing)

    monkeypatch.setattr(start.subprocess, "call", call)
    return start


@pytest.fixture
def start(tmp_path, monkeypatch):
    folder = tmp_path / "my course"
    folder.mkdir()
    for name in ("start.py", "requirements.txt", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    return load(folder, monkeypatch)


def test_it_installs_once(start):
    start.set_up()
    start.set_up()
    assert start.calls == ["venv", "pip"]


def test_changed_requirements_are_installed_into_the_same_environment(start):
    start.set_up()
    (start.ROOT / "requirements.txt").write_text("numpy\n")
    start.set_up()
    assert start.calls == ["venv", "pip", "pip"]


def test_a_moved_folder_is_installed_again(start, monkeypatch):
    start.set_up()
    moved = load(start.ROOT.rename(start.ROOT.with_name("elsewhere")), monkeypatch)
    moved.set_up()
    assert moved.calls == ["pip"]


def test_a_half_finished_install_begins_again(start):
    start.failing = {"pip"}
    with pytest.raises(SystemExit, match="again"):
        start.set_up()
    start.failing = set()
    start.set_up()
    assert start.calls == ["venv", "pip", "venv", "pip"]


def test_an_environment_whose_python_is_gone_is_made_again(start):
    start.set_up()
    start.failing = {"import pip"}
    start.set_up()
    assert start.calls == ["venv", "pip", "venv", "pip"]


def test_a_missing_venv_module_is_explained(start):
    start.failing = {"venv"}
    with pytest.raises(SystemExit, match="python3-venv"):
        start.set_up()


def test_an_old_python_is_explained(start, monkeypatch):
    ast.parse((ROOT / "start.py").read_text("utf-8"), feature_version=(3, 6))
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"this is 3\.9"):
        patch.setattr(sys, "version_info", (3, 9, 1))
        start.main([])
    assert not start.calls


def test_a_mistyped_command_installs_nothing(start):
    with pytest.raises(SystemExit, match="no command 'tset'"):
        start.main(["tset"])
    assert not start.calls
