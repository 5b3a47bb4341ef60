#!/usr/bin/env python
"""The `canasta` command, from a checkout."""

from canasta_site.cli import main

if __name__ == "__main__":
    main()
