"""Write the entries of notebooks/glossary.ipynb from the terms in the lessons' cell metadata.

python -m tests.glossary
"""

from itertools import groupby, takewhile

import nbformat

from helpers.paths import course_folder

PATH = course_folder("notebooks") / "glossary.ipynb"


def entries():
    """Each term's line, in alphabetical order. The first lesson that has a term defines it."""
    definitions, links = {}, {}
    for path in sorted(PATH.parent.glob("[0-9]*.ipynb")):
        for cell in nbformat.read(path, as_version=4).cells:
            for term, definition in cell.metadata.get("glossary", {}).items():
                definitions.setdefault(term.casefold(), f"**{term}**: {definition}")
                link = f"[{path.name[:2]}]({path.name}#cell-id={cell.id})"
                links.setdefault(term.casefold(), []).append(link)
    return [f"{definitions[term]} Taught in {', '.join(links[term])}." for term in sorted(links)]


def glossary():
    """The stored notebook, with all from its first letter on written anew."""
    notebook = nbformat.read(PATH, as_version=4)
    cells = list(takewhile(lambda cell: not cell.source.startswith("## "), notebook.cells))
    for letter, lines in groupby(entries(), key=lambda entry: entry[2].upper()):
        source = "\n\n".join([f"## {letter}", *lines])
        cells.append(nbformat.v4.new_markdown_cell(source, id=f"cell-{len(cells)}"))
    notebook.cells = cells
    return notebook


if __name__ == "__main__":
    PATH.write_bytes(f"{nbformat.writes(glossary())}\n".encode())
