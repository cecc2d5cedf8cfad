"""`wordspace site`, on a small course. The real one is opened in tests/browser/test_site.py."""

import errno
import re
import shutil
import sys
from collections import defaultdict
from pathlib import Path
from urllib.parse import unquote
from zipfile import ZipFile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from helpers.paths import course_folder
from wordspace.cli import main
from wordspace.handout import editions, wheels

pytest.importorskip("sphinx_revealjs")

from wordspace.site import build, reference
from wordspace.site.formulas import mathml
from wordspace.site.slides import MEETINGS

ONLINE = ["--repository", "https://github.com/some-one/course.git", "--branch", "pages"]
CAPTION = '<div class="wordspace-caption"><p>k 5 <i>(run it)</i></p></div>'
EXPLORER = """from helpers import explorers, plots
figure, ax = plots.new_figure("A dot.", size=(1, 1))
explorers.Explorer(figure, lambda k: f"k is {k}.", {"k": explorers.slider("k", [5, 6], 5)})"""


def slide(title, *tags):
    show = {"slide_type": "slide", "title": title, "notes": "Ask for hands."}
    return {"slideshow": show, "tags": list(tags)}


def lesson(number):
    explorer = new_output("display_data", {"text/html": CAPTION})
    recorded = [new_code_cell(EXPLORER, outputs=[explorer], metadata=slide("Move it"))]
    return [
        new_markdown_cell(f"# {number} · Why?\n\nChoose Run All.", metadata=slide(f"{number}?")),
        new_markdown_cell("See [this](03-x.ipynb#cell-id=a), and $\\eta^2$."),
        new_markdown_cell("Skipped.\n\n**Predict.** Which?", metadata=slide("A question")),
        new_markdown_cell("A pond.", metadata=slide("By the way", "aside")),
        *(recorded if number == "03" else []),
        new_code_cell("print(word)", outputs=[new_output("stream", text="<num>\n```")]),
        new_code_cell("answer = ...", metadata={"tags": ["exercise"]}),
        new_code_cell("answer = zebra", metadata={"tags": ["solution"]}),
        new_code_cell("explore()", outputs=[explorer] if number == "14" else []),
        new_markdown_cell("Done.\n\nNext: nothing", metadata=slide(f"Finding {number}")),
    ]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """Short notebooks under the real ones' names, a small explorer, and a small wheel."""
    folder = tmp_path_factory.mktemp("course")
    for path in editions.edition():
        cells = lesson(path[:2])
        if not path[0].isdigit():
            cells = [
                new_markdown_cell(f"# {path}\n\n[14]({'../' * ('/' in path)}14-word2vec.ipynb)")
            ]
        for cell in cells:
            cell.source = cell.source.replace("03-x", "03-self-organization")
        (folder / path).parent.mkdir(exist_ok=True)
        nbformat.write(new_notebook(cells=cells), folder / path)
    command = [file for file in wheels._package_files() if file[0].startswith("wordspace/")]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(editions, "course_folder", lambda name: folder)
        patch.setattr(wheels, "_package_files", lambda: command)
        patch.setenv("WORDSPACE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="module")
def full(course, tmp_path_factory):
    out = tmp_path_factory.mktemp("sites") / "my site"
    assert main(["site", str(out), *ONLINE]) == 0
    return out


@pytest.fixture(scope="module")
def unit(full):
    """The students' site of one route, built over the full one."""
    out = shutil.copytree(full, full.with_name("unit"))
    (out / "CNAME").write_text("mine")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(build, "reference", lambda: ["# Reference"])
        assert main(["site", str(out), "--student", "--route", "embeddings", *ONLINE]) == 0
    return out


def read(site, name):
    return (site / f"{name}.html").read_text("utf-8")


def everything(folder):
    return b"".join(unpacked(path) for path in folder.rglob("*") if path.is_file())


def unpacked(file):
    if not file.name.endswith((".zip", ".whl")):
        return file.read_bytes() if isinstance(file, Path) else file.read()
    with ZipFile(file) as archive:
        return b"".join(unpacked(archive.open(name)) for name in archive.namelist())


def test_a_page_and_a_deck_show_the_cells(full):
    page, deck = read(full, "00-tour"), read(full, "slides/unit-1")
    assert "<math" in page and "&lt;num&gt;" in page and "zebra" in page
    assert 'href="03-self-organization.html#cell-id=a"' in page
    assert "Which?" in deck and "Ask for hands." in deck and "Skipped." not in deck
    assert all(f"slides/{name}.html" in read(full, "decks") for name in MEETINGS)
    for path in editions.edition():
        assert f'href="{path.removesuffix(".ipynb")}.html"' in read(full, "index")


def test_the_reference_has_every_public_name(full):
    page = read(full, "reference")
    for package in reference.public_packages():
        for name in package.__all__:
            assert f'id="{package.__name__}.{name}"' in page
    for name in ("WordspaceError", "course.check", "plots.BLUE", "reservoir.Reservoir.trained"):
        assert f'id="helpers.{name}"' in page
    assert "helpers.training" not in re.findall(r"<h2>([\w.]+)", page)


def test_a_page_says_what_it_cannot_do_with_the_links(full):
    notices = re.findall(r'<div class="notice".*?</div>', read(full, "14-word2vec"), re.S)
    kinds = ["is a notebook", "no Run All", "enter your answer", "still picture"]
    for notice, kind in zip(notices, kinds, strict=True):
        assert kind in notice and notice.count("14-word2vec.ipynb") == 3
    assert "(run it)" not in read(full, "14-word2vec")


@pytest.mark.parametrize("edition", ["full", "unit"])
def test_every_link_ends_at_a_file_of_the_site(edition, request):
    site = request.getfixturevalue(edition)
    hosts = {
        "https://colab.research.google.com/github/some-one/course/blob/pages/": set(),
        "https://mybinder.org/v2/gh/some-one/course/pages?urlpath=lab/tree/": set(),
        "https://raw.githubusercontent.com/some-one/course/pages/": set(),
    }
    pages = [page for page in site.rglob("*.html") if "_static" not in page.parts]
    for page in [*pages, *site.glob("_course/colab/**/*.ipynb")]:
        text = unquote(page.read_text("utf-8"))
        for host, paths in hosts.items():
            paths |= set(re.findall(re.escape(host) + r"([\w./-]+)", text))
        for link in re.findall(r'href="([^"#?:]+)["#?]', text):
            assert (page.parent / link).is_file(), (page, link)
        assert not re.search(r"\]\((?!https:)[^)]*\.ipynb", text)
    for paths in hosts.values():
        assert paths and all((site / path).is_file() for path in paths)
    (wheel,) = re.findall(r'"\./(.*\.whl)\[', (site / ".binder/postBuild").read_text())
    assert (site / wheel).is_file() and (site / ".nojekyll").is_file()


def test_the_student_site_keeps_no_solution_of_a_full_one(full, unit):
    assert b"zebra" in everything(full)
    assert not re.search(b"zebra|Ask for hands", everything(unit))
    assert (unit / "CNAME").read_text() == "mine"


def test_a_solved_notebook_of_the_owners_stops_a_student_site(full, tmp_path, capsys):
    out = shutil.copytree(full, tmp_path / "site")
    shutil.copy(out / "_course/notebooks/00-tour.ipynb", out / "_course/notebooks/copy.ipynb")
    assert main(["site", str(out), "--student"]) == 1
    message = capsys.readouterr().err
    assert "copy.ipynb" in message and "00-tour" not in message


def test_a_route_has_its_own_pages_in_teaching_order(unit):
    order = ["14", "07", "15", "06", "16", "17"]
    order = [number for number in order if any(course_folder("notebooks").glob(f"{number}-*"))]
    sidebar = re.findall(r'toctree-l1"><a [^>]*href="(\d\d)-', read(unit, "index"))
    assert sidebar == order and "four meetings" in read(unit, "index")
    assert {path.name[:2] for path in unit.rglob("[0-9]*-*") if path.is_file()} == set(order)
    decks = {path.stem for path in unit.glob("slides/*.html")}
    assert decks == {f"embeddings-{meeting}" for meeting in (1, 2, 3, 4)}
    assert b"A pond" not in (unit / "_course/notebooks/14-word2vec.ipynb").read_bytes()
    assert "A pond" not in read(unit, "14-word2vec")


def test_a_deck_names_its_papers_and_ends_with_the_findings(full):
    deck = read(full, "slides/embeddings-3")
    parts = ["How does a word take in", "Vaswani", "06?", "16?", "What we learnt"]
    assert re.search(".*".join(map(re.escape, [*parts, "Finding 06", "Finding 16"])), deck, re.S)
    assert "A pond" not in deck and "A pond" in read(full, "slides/unit-3")


def test_the_handout_is_one_folder_that_starts_itself(full, unit):
    for archive in (full / "_course/wordspace.zip", unit / "_course/wordspace-embeddings.zip"):
        with ZipFile(archive) as handout:
            names = {name.removeprefix(f"{archive.stem}/") for name in handout.namelist()}
        assert {"start.py", "requirements.txt", "14-word2vec.ipynb"} <= names
        assert any(name.startswith("package/") for name in names)
        assert b"zebra" not in unpacked(archive)


@pytest.mark.parametrize(
    "options",
    [["--repository", name] for name in ("", "course", "a/b/c", "a/b c")]
    + [["--branch", "main"], ["--repository", "a/b", "--branch", "c/d"]],
)
def test_a_bad_repository_is_refused_at_once(options, tmp_path, capsys):
    assert main(["site", str(tmp_path / "site"), *options]) == 1
    assert re.search("OWNER/NAME|name a branch", capsys.readouterr().err)
    assert not (tmp_path / "site").exists()


def test_a_warning_stops_the_build(course, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(build, "_pages", lambda *_: {"index": ["# Title", "### Too deep"]})
    assert main(["site", str(tmp_path)]) == 1
    assert "Non-consecutive header" in capsys.readouterr().err and not everything(tmp_path)


@pytest.mark.parametrize("name", ["index.html", "_static/css/mine.css"])
def test_a_folder_of_other_files_is_left_alone(name, tmp_path, capsys):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_text("mine")
    assert main(["site", str(tmp_path)]) == 1
    assert "holds other files" in capsys.readouterr().err and everything(tmp_path) == b"mine"


@pytest.fixture
def small_site(course, monkeypatch):
    """The names of four files, which stand in for all that takes time to make."""
    names = ["00-tour.html", "index.html", "_static/course.css", "slides/lecture.html"]

    def write(site, *_):
        for path in (site / name for name in names):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("whole")

    monkeypatch.setattr(build, "_sphinx", lambda *arguments: None)
    monkeypatch.setattr(build, "write_recordings", lambda *arguments: defaultdict(dict))
    monkeypatch.setattr(build, "write_downloads", write)
    return names


@pytest.mark.parametrize("steps", range(4))
def test_a_site_that_was_killed_at_any_step_is_finished_by_the_next(steps, small_site, tmp_path):
    left = list(range(steps))

    def mortal(write):
        def step(*arguments, **options):
            if not left:
                raise SystemExit("killed")
            left.pop()
            return write(*arguments, **options)

        return step

    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit, match="killed"):
        patch.setattr(Path, "replace", mortal(Path.replace))
        patch.setattr(shutil, "rmtree", lambda *arguments, **options: None)
        main(["site", str(tmp_path)])
    assert main(["site", str(tmp_path)]) == 0
    assert all((tmp_path / name).read_text() == "whole" for name in small_site)
    assert not list(tmp_path.glob(".*"))


def test_a_full_disk_leaves_the_earlier_site_whole(small_site, tmp_path, monkeypatch, capsys):
    def cut_short(site, *_):
        site.mkdir()
        (site / "index.html").write_text("cut")
        raise OSError(errno.ENOSPC, "No space left on device")

    assert main(["site", str(tmp_path)]) == 0
    monkeypatch.setattr(build, "write_downloads", cut_short)
    assert main(["site", str(tmp_path)]) == 1
    assert f"The disk that holds {tmp_path} is full" in capsys.readouterr().err
    assert everything(tmp_path) == b"whole" * len(small_site)


def test_a_tilde_is_the_home_folder(small_site, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    assert main(["site", "~/public"]) == 0
    assert (tmp_path / "public/index.html").is_file()


def test_a_missing_extra_is_named_with_its_command(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "furo", None)
    assert main(["site", str(tmp_path)]) == 1
    assert "needs the extra “site”" in capsys.readouterr().err


def test_an_explorer_is_recorded_for_its_page_and_its_slide(full, unit):
    for name in "03-self-organization", "slides/unit-2":
        assert 'type="range"' in read(full, name) and "k is 5." in read(full, name)
    assert b"k is 6." in everything(full / "recordings")
    assert not everything(unit / "recordings")


@pytest.mark.parametrize(
    "tex, read_as",
    [
        (r"\text{PMI} - \ln k", "PMI−ln k"),
        (r"2\log_2 P(w)", "2 log2 P(w)"),
        (r"\cos(a = b) \approx 1 \qquad c", "cos(a=b)|≈1 |c"),
        (r"a < b", "a&lt;b"),
    ],
)
def test_a_formula_has_its_spaces_and_places_to_break(tex, read_as):
    markup = re.sub("<mspace.*?>", " ", mathml(tex, display=False)).replace("<wbr>", "|")
    assert re.sub("<.*?>", "", markup) == read_as
