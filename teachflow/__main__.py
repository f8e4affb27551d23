"""`python -m teachflow`"""

import sys

from teachflow.cli.main import main

sys.exit(main())
