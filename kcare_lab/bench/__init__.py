"""The suites of `kcare bench`, and the runner that spreads their episodes over the cores."""
