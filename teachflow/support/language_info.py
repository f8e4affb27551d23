"""The cells' language, as the kernel reports it and as a notebook's metadata holds it.

The kernel reads this before it checks the platform, so it must not bring in the engine.
"""

LANGUAGE_INFO: dict[str, object] = {
    "name": "nextflow",
    "mimetype": "text/x-groovy",
    "file_extension": ".nf",
    "codemirror_mode": "groovy",
    "pygments_lexer": "groovy",
}
