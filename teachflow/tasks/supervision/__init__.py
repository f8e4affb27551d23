"""Watches over the processes that tasks start: measures them, and ends them."""
