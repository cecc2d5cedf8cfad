"""Explorers with no Python: each is run when the site is built, and the page replays it.

`running` gets a notebook's explorers, `recorder` moves their controls, `cache` keeps the
recordings between builds, and `markup` puts one on a page, for static/recordings.js to play.
"""
