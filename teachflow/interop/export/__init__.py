"""Writes a notebook's last workflow as a project for real Nextflow."""

from teachflow.interop.export.project import export_project
from teachflow.interop.export.saved_notebook import export_notebook

__all__ = ["export_notebook", "export_project"]
