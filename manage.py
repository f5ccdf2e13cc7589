#!/usr/bin/env python
from annotator.config.cli import main

if __name__ == "__main__":
    main()
