"""The type of whatever a run records for later: its events, and the details of its errors."""

from typing import TypeAlias

# Each kind is a NamedTuple, declared in the `events.py` or `error_details.py` of the layer that knows its
# fields. A frozen dataclass takes five times as long to define, and every run defines them all.
Event: TypeAlias = tuple[object, ...]
Details: TypeAlias = tuple[object, ...]
