"""`python -m pacproof`."""

import sys

from pacproof.checks.cli.main import main

sys.exit(main())
