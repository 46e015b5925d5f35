"""The mathematics: foundations, a library derived from them, and one folder per paper."""
