"""The paper's own figures, from Mikolov, Yih and Zweig (2013). None was measured here."""

# Percent correct of the 8000 questions: adjectives, nouns, verbs, all.
PAPER_TABLE_2 = {
    "lsa-80": (9.2, 11.1, 17.4, 12.8),
    "lsa-320": (11.3, 18.1, 20.7, 16.5),
    "lsa-640": (9.6, 10.1, 13.8, 11.3),
    "rnn-80": (9.3, 5.2, 30.4, 16.2),
    "rnn-320": (18.2, 19.0, 45.0, 28.5),
    "rnn-640": (21.0, 25.2, 54.8, 34.7),
    "rnn-1600": (23.9, 29.2, 62.2, 39.6),
}

# The same columns, for the 6632 questions within a shared vocabulary of 36k words.
PAPER_TABLE_3 = {
    "rnn-80": (10.1, 8.1, 30.4, 19.0),
    "cw-50": (1.1, 2.4, 8.1, 4.5),
    "cw-100": (1.3, 4.1, 8.6, 5.0),
    "hlbl-50": (4.4, 5.4, 23.1, 13.0),
    "hlbl-100": (7.6, 13.2, 30.2, 18.7),
}

# Spearman's ρ and MaxDiff accuracy on SemEval's 69 test relations.
PAPER_TABLE_4 = {
    "lsa-640": (0.149, 0.364),
    "rnn-80": (0.211, 0.389),
    "rnn-320": (0.259, 0.408),
    "rnn-640": (0.270, 0.416),
    "rnn-1600": (0.275, 0.418),
    "cw-50": (0.159, 0.363),
    "cw-100": (0.154, 0.363),
    "hlbl-50": (0.149, 0.363),
    "hlbl-100": (0.146, 0.362),
    "pattern-nb": (0.230, 0.395),  # The paper's row is UTD-NB, which ours imitates.
}
