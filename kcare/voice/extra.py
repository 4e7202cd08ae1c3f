"""Loading what only `kcare[voice]` installs."""

import contextlib
from collections.abc import Iterator

from kcare_core.codes import ConfigError


@contextlib.contextmanager
def loading(what: str) -> Iterator[None]:
    """Raises ConfigError."""
    try:
        yield
    except ImportError as error:
        raise ConfigError(f"{error}; speech needs pip install 'kcare[voice]'") from None
    except Exception as error:  # The hub, ONNX and PortAudio each have errors of their own.
        reason = str(error).strip().partition("\n")[0]
        raise ConfigError(f"cannot load {what}: {reason}") from None
