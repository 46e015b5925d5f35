"""The joint law of independent and of exchangeable variables."""
