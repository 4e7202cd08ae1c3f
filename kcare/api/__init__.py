"""The Python API, whose main class is `kcare.Robot`."""
