"""The course from a wheel, in a new read-only environment that two users share. POSIX only."""

import json
import os
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
NOTEBOOKS = sorted(path.name for path in (ROOT / "notebooks").glob("*.ipynb"))
# Root may write anywhere, unless it gives that right up.
OBEY_PERMISSIONS = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout[-20_000:] + result.stderr[-5000:]
    return result.stdout


def build(source, folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", folder, source)
    (wheel,) = folder.glob("*.whl")
    return wheel


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return build(ROOT, tmp_path_factory.mktemp("wheel"))


@pytest.fixture(scope="module")
def shared_install(wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shared install")
    run(sys.executable, "-m", "venv", folder)
    pip = [folder / "bin/python", "-m", "pip", "install", "-c", ROOT / "requirements.txt"]
    run(*pip, wheel, "nbval", "hypothesis")
    run("chmod", "-R", "a-w", folder)
    yield folder
    run("chmod", "-R", "u+w", folder)


@pytest.mark.parametrize("origin", ["checkout", "git URL"])
def test_a_wheel_holds_the_whole_course(origin, wheel, tmp_path):
    if origin == "git URL":
        wheel = build(f"git+{ROOT.as_uri()}", tmp_path)
    committed = run("git", "ls-files", "helpers", "data", "notebooks", cwd=ROOT).splitlines()
    expected = {p if p.startswith("helpers/") else f"helpers/_course/{p}" for p in committed}
    with zipfile.ZipFile(wheel) as archive:
        assert expected <= set(archive.namelist())


def test_two_users_run_the_course_at_once_with_no_downloads(shared_install, tmp_path):
    def attend(user):
        home = tmp_path / f"user {user}"
        home.mkdir()
        environment = {"HOME": str(home), "PATH": f"{shared_install / 'bin'}:{os.defpath}"}
        environment |= {k: v for k, v in os.environ.items() if k.startswith("OPENBLAS")}
        environment["OPENBLAS_NUM_THREADS"] = "1"

        def as_user(*command):
            return run(*OBEY_PERMISSIONS, *command, cwd=home, env=environment)

        report = json.loads(as_user("wordspace", "lab", "course", "--no-open", "--json"))
        assert report["copied"] >= len(NOTEBOOKS)
        share = [home / "course" / name for name in NOTEBOOKS[user::2]]
        options = ["-c", ROOT / "pyproject.toml", "-p", "no:cacheprovider", "-q"]
        as_user("pytest", *options, "--nbval", "--cells-only", *share)
        assert list(home.glob("**/numba/**/*.nbi")), "no compile cache in the user's own folders"
        where = "from helpers.paths import *; print(cache_folder()); print(course_folder('data'))"
        cache, data = map(Path, as_user("python", "-c", where).splitlines())
        assert cache.is_relative_to(home) and data.is_relative_to(shared_install)

    with ThreadPoolExecutor() as pool:
        list(pool.map(attend, range(2)))
    assert not list(shared_install.glob("**/*.nbi"))
