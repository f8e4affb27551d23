"""Quiz questions. Each kind is one class that reads its table, draws itself and marks answers."""
