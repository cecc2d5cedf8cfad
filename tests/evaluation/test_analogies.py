"""Answering and marking analogy questions, against gensim and against the paper's sample."""

import json
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from helpers.errors import WordspaceError
from helpers.evaluation import PAPER_TABLE_2, Questions, answer, case_note, load_questions, score
from helpers.evaluation.analogies import METHODS, Rules, answer_by_rules
from helpers.explorers.analogies import mistakes
from helpers.systems import load_vectors
from helpers.vectors import WordVectors
from tests.oracles import keyed_vectors

SAMPLE = Path(__file__).resolve().parents[3] / "shared" / "reference" / "msr" / "sample.output"


def asked(*lines, categories=None):
    items = tuple(tuple(line.split()) for line in lines)
    return Questions(items, categories or ("all",) * len(lines))


@pytest.fixture(scope="module")
def random_case():
    rng = np.random.default_rng(0)
    words = [f"w{i}" for i in range(1001)]
    matrix = (rng.normal(size=(1001, 12)) * rng.uniform(0.1, 9, (1001, 1))).astype(np.float32)
    questions = asked(*(" ".join(rng.choice(words, 4, replace=False)) for _ in range(300)))
    return WordVectors(words, matrix), questions


@pytest.mark.filterwarnings("ignore:Call to deprecated `init_sims`")
@pytest.mark.parametrize("method", ["offset", "3cosmul", "neighbour"])
def test_each_method_gives_gensims_answers(random_case, method):
    vectors, questions = random_case
    peer = keyed_vectors()(12)
    peer.add_vectors(list(vectors.words), vectors.matrix)
    ranked = {
        "offset": lambda a, b, c: peer.most_similar([b, c], [a]),
        "3cosmul": lambda a, b, c: peer.most_similar_cosmul([b, c], [a]),
        "neighbour": lambda a, b, c: [x for x in peer.most_similar(c) if x[0] not in (a, b)],
    }[method]
    assert answer(vectors, questions, method) == [ranked(*q[:3])[0][0] for q in questions]


@pytest.mark.parametrize("exclude", [True, False])
def test_one_analogy_agrees_with_the_batch(random_case, exclude):
    vectors, questions = random_case
    answers = answer(vectors, questions, exclude=exclude)
    assert answers == [vectors.analogy(*q[:3], exclude=exclude)[0][0] for q in questions]
    assert any(x in q[:3] for x, q in zip(answers, questions, strict=True)) != exclude


def test_cased_vectors_meet_lower_case_questions():
    words = ["Man", "woman", "king", "King", "Queen", "nothing"]
    matrix = np.array([[1, 0, 0], [1, 1, 0], [0, 0, 1], [0, 0.7, 1], [0, 1.5, 1], [0, 0, 0]])
    vectors, questions = WordVectors(words, matrix), asked("man woman king queen", "man a b c")
    answers = answer(vectors, questions)
    assert answers == ["Queen", None]
    assert vectors.analogy(" MAN ", "woman", "king")[0][0] == "Queen"
    result = score(questions, answers)
    assert (result.correct, result.answerable, result.total, result.accuracy) == (1, 1, 2, 0.5)
    assert "are cased" in case_note(vectors)
    assert "are lower case" in case_note(vectors.select(["woman", "king"]))


def test_the_explorer_of_mistakes_marks_as_score_does():
    questions = replace(asked(*["p q r queen"] * 4), alternatives=((), ("empress",), (), ()))
    answers = ["Queen", "empress", "QUEUE", None]
    assert score(questions, answers).correct == 2
    assert "2 right, 1 same start, 0 other word, 1 unknown" in mistakes(questions, answers).status


def test_an_unknown_word_gets_suggestions(random_case):
    with pytest.raises(WordspaceError, match="Did you mean w1000"):
        random_case[0].neighbours("w10000")


def test_no_answerable_question_scores_zero(random_case):
    questions = asked("a b c d")
    report = score(questions, answer(random_case[0], questions)).as_dict()
    assert json.loads(json.dumps(report))["by_category"]["all"]["answerable"] == 0
    assert report["interval"] == [0, 0]


def test_questions_that_share_pairs_widen_the_interval():
    def width(pairs):
        questions = asked(*(f"a{i} b{i} c{i % pairs} d{i % pairs}" for i in range(1000)))
        result = score(questions, [q[3] if i % 2 else "x" for i, q in enumerate(questions)])
        low, high = result.interval
        assert low < result.accuracy == 0.5 < high
        return high - low

    assert width(20) > 2.5 * width(1000)


def test_wrong_method_or_number_of_answers_is_refused(random_case):
    vectors, questions = random_case
    with pytest.raises(WordspaceError, match="offset, 3cosmul, neighbour"):
        answer(vectors, questions, "best")
    with pytest.raises(WordspaceError, match="1 answers do not fit 300"):
        score(questions, ["w1"])


@pytest.mark.skipif(not SAMPLE.is_file(), reason="the paper's sample is not beside the checkout")
def test_the_papers_sample_output_scores_its_row_of_table_2():
    try:
        questions = load_questions("msr")
    except WordspaceError as error:
        pytest.skip(str(error))
    result = score(questions, SAMPLE.read_text().splitlines())
    percents = [100 * part.accuracy for part in (*result.by_group.values(), result)]
    assert percents == pytest.approx(PAPER_TABLE_2["lsa-80"], abs=0.051)


def test_one_pass_answers_as_each_set_of_rules_does_alone():
    vectors, questions = load_vectors("rnn-80").first(3000), load_questions("generated")
    each = [Rules(*rules) for rules in product(METHODS, (True, False), (1000, 3000, 9000))]
    for (method, exclude, size), given in answer_by_rules(vectors, questions, each).items():
        assert any(given) and given == answer(vectors.first(size), questions, method, exclude)
