"""Real tasks: staging, scripts, outputs, the cache, publishing and executors."""
