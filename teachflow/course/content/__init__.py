"""What a lesson's files declare. Nothing here runs a script."""
