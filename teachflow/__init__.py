"""Learn Nextflow in Jupyter, with every channel in plain sight."""
