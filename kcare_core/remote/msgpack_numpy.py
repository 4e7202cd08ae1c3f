"""NumPy arrays in msgpack, in the formats of OpenPI (byte keys) and PhyAgentOS (text keys)."""

from typing import Any

import msgpack
import numpy as np

MAX_MESSAGE_BYTES = 64_000_000


def pack(value: Any, byte_keys: bool = False) -> bytes:
    """Encode a value that may hold arrays. `byte_keys` selects OpenPI's format."""

    def array(item: Any) -> Any:
        if isinstance(item, np.generic):
            return item.item()
        if not isinstance(item, np.ndarray):
            raise TypeError(f"{type(item).__name__} cannot be sent")
        fields = {"data": item.tobytes(), "dtype": item.dtype.str, "shape": item.shape}
        return {
            k.encode() if byte_keys else k: v for k, v in {"__ndarray__": True, **fields}.items()
        }

    return msgpack.packb(value, default=array)


def unpack(message: bytes) -> Any:
    """Decode a message with arrays in either format. Raises ValueError if it is malformed."""
    try:
        return msgpack.unpackb(message, object_hook=_array)
    except (TypeError, KeyError, OverflowError, msgpack.UnpackException) as error:
        raise ValueError(f"a malformed message: {error!r}") from error


def _array(mapping: dict[Any, Any]) -> Any:
    fields = {k.decode("latin-1") if isinstance(k, bytes) else k: v for k, v in mapping.items()}
    if not fields.keys() & {"__ndarray__", "__npgeneric__"}:
        return mapping
    if (dtype := np.dtype(fields["dtype"])).kind not in "biuf":
        raise ValueError(f"an array of {dtype}, and not of numbers")
    if "__npgeneric__" in fields:
        return dtype.type(fields["data"]).item()
    return np.frombuffer(fields["data"], dtype).reshape(fields["shape"])
