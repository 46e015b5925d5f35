"""Conjectures about all small algorithms, decided by SAT."""
