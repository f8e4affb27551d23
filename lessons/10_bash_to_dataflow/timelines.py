"""Draws the tasks of several runs on one time scale."""

from pathlib import Path

from teachflow.views.static import timeline


def draw(time_files):
    """Takes a title and a file for each run. A row has a name, a start and an end in milliseconds."""
    missing = [name for name in time_files.values() if not Path(name).exists()]
    if missing:
        print(f"First run the cells above that write {' and '.join(missing)}.")
        return None
    return timeline({title: bars(Path(name)) for title, name in time_files.items()})


def bars(path):
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
    return [(name, int(start) / 1000, int(end) / 1000) for name, start, end in rows if start.isdigit()]
