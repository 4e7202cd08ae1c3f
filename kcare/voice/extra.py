"""Loading what only `kcare[voice]` installs."""

import contextlib
from collections.abc import Iterator

from kcare_core.codes import ConfigError
from kcare_core.extras import how_to_install


@contextlib.contextmanager
def loading(what: str) -> Iterator[None]:
    """Turn any error in loading `what` into a ConfigError that explains it."""
    try:
        yield
    except ImportError as error:
        raise ConfigError(f"{error}; for speech, run {how_to_install('voice')}") from None
    except Exception as error:  # The hub, ONNX and PortAudio each have errors of their own.
        reason = str(error).strip().partition("\n")[0]
        raise ConfigError(f"cannot load {what}: {reason}") from None
