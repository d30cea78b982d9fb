"""Traces of parallel programs as DataFrames and figures. Slackline's SQLite extension computes every number."""
from slackline.figure import Figure
from slackline.trace import EXTENSION, Error, Trace, open

__all__ = ["EXTENSION", "Error", "Figure", "Trace", "open"]
