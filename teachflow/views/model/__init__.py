"""A run as data for the views: what they show, and the answers to what the browser asks."""
