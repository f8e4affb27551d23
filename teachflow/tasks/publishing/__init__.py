"""Puts results where the script asks for them."""
