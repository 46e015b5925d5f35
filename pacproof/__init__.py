"""A proof companion for PAC learning and scenario decision making."""
