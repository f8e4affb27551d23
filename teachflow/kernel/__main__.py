"""Starts the teachflow kernel: what the kernelspec runs."""

from teachflow.kernel.app import launch

launch()
