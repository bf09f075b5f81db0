"""`python -m nnkata` is `kata`."""

from nnkata.cli import main

if __name__ == "__main__":
    main()
