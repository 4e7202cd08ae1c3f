"""The entry point of `python -m kcare`, for an install that puts no `kcare` on the PATH."""

from kcare.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
