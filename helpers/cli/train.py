"""Train the recurrent language model on your own text."""

import argparse
import glob
from pathlib import Path
from typing import Any

from helpers.errors import WordspaceError
from helpers.files import check_writable


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("text", nargs="+", metavar="TEXT", help="files or folders; or sotu, or wikipedia")
    add("--out", type=Path, required=True, metavar="MODEL", help="the file to write")
    add("--hidden", type=int, default=80, help="units in the hidden layer (80)")
    add("--epochs", type=int, default=2, help="passes over the text (2)")
    add("--seed", type=int, default=0, help="draws the first weights and the text's order (0)")
    add("--threads", type=int, default=1, help="more are faster, but only one repeats exactly (1)")
    add("--encoding", default="utf-8", help="of the text (utf-8)")
    add("--resume", action="store_true", help="go on from MODEL.checkpoint, if there is one")
    add("--force", action="store_true", help="replace an existing model")


def run(args: argparse.Namespace) -> dict[str, Any]:
    from helpers.rnnlm.training import RNN, trained_model
    from helpers.systems import load_model
    from helpers.text import read_corpus, sotu, wikipedia
    from helpers.training.learner import check_size
    from helpers.training.loop import Training

    out = args.out.expanduser()
    check_size(args.hidden)
    check_writable(out)
    checkpoint = out.with_name(f"{out.name}.checkpoint")
    taken = WordspaceError(f"{out} exists already. Add --force to replace it.")
    if out.exists() and not (args.force or args.resume):
        raise taken
    if checkpoint.exists() and not (args.force or args.resume):
        raise WordspaceError(
            f"{checkpoint} holds an unfinished run. Add --resume to go on, or --force to drop it."
        )

    named = {"sotu": sotu, "wikipedia": wikipedia}.get(" ".join(args.text))
    if named and not Path(args.text[0]).exists():
        corpus = named()
    else:
        corpus = read_corpus(args.text, encoding=args.encoding)
    learner = RNN(corpus, args.hidden, args.seed)
    training = Training(learner, args.epochs, args.threads)

    if out.exists() and not args.force:
        # The run to resume may have been killed just after it saved its model.
        model = load_model(out)
        if not training.recipe.items() <= model.record.items():
            raise taken
    else:
        if not args.resume:
            checkpoint.unlink(missing_ok=True)
        training.run(checkpoint)
        model = trained_model(learner, training)
        model.save(out)
    checkpoint.unlink(missing_ok=True)
    for killed_write in out.parent.glob(f".{glob.escape(out.name)}.*.partial"):
        killed_write.unlink()

    record = model.record
    summary = {key: record[key] for key in ("words", "vocabulary", "perplexity", "epochs")}
    return summary | {"words_per_second": record["words_read"] / record["seconds"], "out": str(out)}
