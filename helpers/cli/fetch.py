"""Download data sets ahead of a class."""

import argparse
from typing import Any

from helpers.errors import WordspaceError

FOR_THE_NOTEBOOKS = ["msr", "google", "semeval2012", "ucl"]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names",
        metavar="NAME",
        nargs="*",
        help=f"{', '.join(FOR_THE_NOTEBOOKS)} (the default, 8 MB), gpt2 or wikipedia",
    )


def run(args: argparse.Namespace) -> dict[str, Any]:
    from helpers.datasets import fetch
    from helpers.vectors import gpt2_vectors

    places, failures = {}, []
    for name in args.names or FOR_THE_NOTEBOOKS:
        try:
            places[name] = str(gpt2_vectors() if name.lower() == "gpt2" else fetch(name))
        except WordspaceError as error:
            failures.append(str(error))
    if failures:
        raise WordspaceError("\n".join(failures))
    return places
