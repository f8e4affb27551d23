"""What the browser is sent about a run, which is bounded, and the answers to what it asks."""

from teachflow.views.model.presenter import FOR_CELL, FOR_REPORT, Json, Presenter

__all__ = ["FOR_CELL", "FOR_REPORT", "Json", "Presenter"]
