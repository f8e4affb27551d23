"""Quizzes, exercises, progress, the lesson build and grading."""
