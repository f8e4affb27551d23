"""`python -m teachflow`"""

import sys

from teachflow.cli.main import program

sys.exit(program())
