"""Score vectors on analogy questions or on SemEval's relations."""

import argparse
from typing import Any


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("vectors", help="a stored system's name, a saved model or a vector file")
    add("--on", default="msr", help="msr (the default), google, generated, semeval or a file")
    add("--limit", type=int, metavar="N", help="only the first N words")
    add("--encoding", default="utf-8", help="of the vector file and the question file (utf-8)")


def run(args: argparse.Namespace) -> dict[str, Any]:
    from helpers import evaluation
    from helpers.systems import load_vectors, stored
    from helpers.systems.catalog import KEPT
    from helpers.systems.store import system_name

    name = system_name(args.vectors)
    named_test = args.on.lower() in ("msr", "google", "generated", "semeval")
    on = args.on.lower() if named_test else args.on
    if name and name not in KEPT and named_test and args.limit is None:
        result = stored(name).semeval() if on == "semeval" else stored(name).score(on)
        return result.as_dict() | {"from": "stored answers"}

    if on == "semeval":
        relations = evaluation.load_relations()
        vectors = load_vectors(args.vectors, args.limit, args.encoding)
        report = evaluation.score_ratings(relations, evaluation.rate(vectors, relations)).as_dict()
    else:
        questions = evaluation.load_questions(on, args.encoding)
        vectors = load_vectors(args.vectors, args.limit, args.encoding)
        report = evaluation.score(questions, evaluation.answer(vectors, questions)).as_dict()
        report["note"] = questions.note
    return report | {"from": "vectors", "case": evaluation.case_note(vectors)}
