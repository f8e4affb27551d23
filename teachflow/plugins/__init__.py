"""The Nextflow plugins that teachflow has built in, and a stand-in for all the others."""
