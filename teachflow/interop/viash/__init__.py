"""Viash components: read `config.vsh.yaml` and build a standalone executable from it."""
