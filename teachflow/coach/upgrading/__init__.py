"""Rewrites code from before the strict syntax so that it keeps its meaning, for notes and `lint --fix`."""
