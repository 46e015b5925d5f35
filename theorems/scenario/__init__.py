"""Berger and Jungers, PAC Learnability of Scenario Decision-Making Algorithms."""
