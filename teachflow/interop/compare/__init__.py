"""Runs a pipeline on teachflow and on Nextflow, and lists what differs."""
