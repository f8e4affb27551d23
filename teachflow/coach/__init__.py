"""Explains what went wrong, also when the run succeeds. It only reads the code, errors and trace."""

from teachflow.coach.reviewing import review, review_code, review_error

__all__ = ["review", "review_code", "review_error"]
