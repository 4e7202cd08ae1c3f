"""Images as image_transport's `compressed` and `compressedDepth` plugins send them."""

import array
import struct

import numpy as np
from sensor_msgs.msg import CompressedImage

from kcare_core.comms import signals as s
from kcare_core.ros.standard import from_time, to_header

SUFFIXES = ("/compressed", "/compressedDepth")
_DEPTH_HEADER = struct.Struct("<iff")
"""The header of a compressed depth image: its format and two quantisation parameters."""


def to_image(image: s.Image) -> CompressedImage:
    """Encode a colour image as JPEG, or a depth image as a 16-bit PNG in millimetres."""
    if image.pixels.ndim == 3:
        kind, data = "rgb8; jpeg compressed bgr8", _coded(".jpg", image.pixels[..., ::-1])
    else:
        millimetres = np.nan_to_num(1000 * image.pixels).round().clip(0, 65535).astype(np.uint16)
        kind, data = (
            "16UC1; compressedDepth png",
            _DEPTH_HEADER.pack(0, 0, 0) + _coded(".png", millimetres),
        )
    header = to_header(image.stamp, image.frame)
    return CompressedImage(header=header, format=kind, data=array.array("B", data))


def from_image(image: CompressedImage) -> s.Image:
    """Decode a colour or depth image. Raises ValueError for data that is no JPEG or PNG."""
    import cv2  # Imported late: `kcare stop` loads this module, and must be quick.

    data, depth = np.frombuffer(image.data, np.uint8), "compressedDepth" in image.format
    coded = data[_DEPTH_HEADER.size * depth :]
    pixels = cv2.imdecode(coded, cv2.IMREAD_UNCHANGED) if coded.size else None
    if pixels is None or (pixels.ndim == 3) != (pixels.dtype == np.uint8):
        raise ValueError(f"'{image.format[:60]}' is not a colour JPEG or PNG, or a 16-bit PNG")
    if pixels.ndim == 3:
        pixels = np.ascontiguousarray(pixels[..., 2::-1])
    else:
        values = np.where(pixels > 0, pixels, np.nan).astype(np.float32)
        _, scale, offset = _DEPTH_HEADER.unpack_from(image.data)
        pixels = scale / (values - offset) if depth and "32FC1" in image.format else values / 1000
    return s.Image(from_time(image.header.stamp), image.header.frame_id, pixels)


def _coded(suffix: str, pixels: np.ndarray) -> bytes:
    import cv2

    return bytes(cv2.imencode(suffix, pixels)[1])
