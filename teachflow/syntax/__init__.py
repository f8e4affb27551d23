"""Nextflow's strict syntax: text to tree, and the checks made before anything runs."""
