"""Runs questions and exercises in fresh folders, and judges answers by what they do."""
