"""Where tasks run: this machine, or Slurm."""
