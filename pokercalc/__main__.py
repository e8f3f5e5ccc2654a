"""`python -m pokercalc`."""

import sys

from pokercalc.cli import main

sys.exit(main())
