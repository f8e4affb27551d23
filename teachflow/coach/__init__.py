"""Explains what went wrong, also when the run succeeds. Reads code, errors and the trace, and changes none."""

from teachflow.coach.reviewing import review, review_code, review_error

__all__ = ["review", "review_code", "review_error"]
