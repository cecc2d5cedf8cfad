"""Pilot runs that compare the RNN's settings: `python data/tune_rnn.py [TRIAL...]`.

Each reads a quarter of Wikipedia twice, and is scored on the development set and SemEval's
training relations, never on a test. Results go to data/results/pilots.json.
"""

import json
import sys
from typing import Any

from helpers.evaluation import (
    answer,
    development_questions,
    load_relations,
    rate,
    score,
    score_ratings,
)
from helpers.files import replacing
from helpers.rnnlm.training import RNN
from helpers.systems.catalog import BACKWARDS, CREDIT, RECIPE, SKIMMING
from helpers.systems.store import results_path
from helpers.text import Corpus, wikipedia
from helpers.training.loop import Training

SIZE, SHARE, EPOCHS = 80, 1 / 4, 2
FREE_W = {"W_share": 0.02, "W_every": 1}
TRIALS: dict[str, dict[str, Any]] = {
    "recipe": RECIPE,
    "released": {},
    **{f"memory {a}": {"memory": a, "steps": 16} for a in (0, 3, 3.9)},
    # The recipe, changed in one part at a time.
    "no forgetful units": RECIPE | {"forgetful": 0},
    "W at the ordinary rate": RECIPE | FREE_W,
    "that, with no memory": RECIPE | FREE_W | {"memory": 0},
    "8 steps back": RECIPE | {"steps": 8, "draws": 4},
    "every word asked for": RECIPE | {"focus": 1},
    "twice the decay": RECIPE | {"decay": 8},
    "another seed": RECIPE | {"seed": 1},
    # The two kinds that `best` adds.
    "skimming": SKIMMING,
    "backwards": BACKWARDS,
}


def pilot(corpus: Corpus, trial: str) -> dict[str, Any]:
    learner = RNN(corpus, **{"size": SIZE} | TRIALS[trial])
    training = Training(learner, EPOCHS)
    training.run(label=trial)
    model, questions, relations = learner.model(), development_questions(), load_relations("train")
    return {
        "trial": trial,
        "settings": training.record(),
        "U": score(questions, answer(model.vectors, questions)).accuracy,
        "U_and_V": score(questions, answer(model.joined_vectors(), questions)).accuracy,
        "spearman": score_ratings(relations, rate(model.vectors, relations)).spearman,
    } | learner.report()


def main(trials: list[str]) -> None:
    if unknown := set(trials) - set(TRIALS):
        sys.exit(f"There is no trial {unknown.pop()!r}. Choose from: {', '.join(TRIALS)}.")
    path, text = results_path("pilots", ".json"), wikipedia()
    before = json.loads(path.read_bytes())["pilots"] if path.exists() else []
    done = {each["trial"]: each for each in before}
    for trial in trials or TRIALS:
        done[trial] = pilot(text.first(round(SHARE * len(text.tokens))), trial)
        listed = [done[name] for name in TRIALS if name in done]
        content = {"command": "python data/tune_rnn.py", "text": CREDIT, "pilots": listed}
        with replacing(path) as file:
            file.write(json.dumps(content, indent=1).encode() + b"\n")


if __name__ == "__main__":
    main(sys.argv[1:])
