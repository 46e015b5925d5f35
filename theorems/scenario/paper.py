"""The paper, and its slips that have one obvious reading."""

from pacproof import Paper

PAPER = Paper("Berger and Jungers", "PAC Learnability of Scenario Decision-Making Algorithms")
