"""One task's folder, scripts and outcome."""
