#!/usr/bin/env python
"""Django's management commands: the same as `forkpoint manage`."""

import sys

from coding.cli import main

if __name__ == "__main__":
    sys.argv.insert(1, "manage")
    main()
