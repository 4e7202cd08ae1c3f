"""Larger socket buffers, for the burst of discovery traffic when the nodes start."""

import os
import socket

import psutil

BUFFER_BYTES = 4 * 2**20
"""The receive buffer size to ask for. The kernel caps it at `net.core.rmem_max`."""


def widen_receive_buffers() -> None:
    """Enlarge the receive buffers of this process's UDP sockets, once DDS has opened them.

    With the default size, discovery packets are lost and new topics and services stay unmatched for
    seconds. Fast DDS ignores its own setting for this under LOCALHOST discovery.
    """
    for connection in psutil.Process().net_connections("udp"):
        with socket.socket(fileno=os.dup(connection.fd)) as opened:
            if opened.getsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF) < BUFFER_BYTES:
                opened.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, BUFFER_BYTES)
