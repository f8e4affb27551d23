"""Viash components: read `config.vsh.yaml` and build a standalone executable from it."""

VIASH_VERSION = "0.9.7"  # the release whose behaviour and messages these modules follow
