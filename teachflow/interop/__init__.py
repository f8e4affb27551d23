"""Work that leaves the notebook: export, nf-test files and Viash components."""
