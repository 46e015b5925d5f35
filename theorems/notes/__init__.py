"""The lecture notes Probably Approximately Correct."""
