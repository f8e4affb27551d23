"""The files that the `-with-...` flags write."""
