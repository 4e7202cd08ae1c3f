"""The checks of `kcare doctor`, which find why a robot does not work. They only listen and ask."""
