"""For those who write lessons: builds the notebooks and proves the course."""
