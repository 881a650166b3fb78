"""Brings up loopback in a new network namespace, without `ip`, and runs the command given."""

import fcntl
import os
import socket
import struct
import sys

GET_FLAGS, SET_FLAGS, UP = 0x8913, 0x8914, 1
REQUEST = struct.Struct("16sH22x")

with socket.socket() as handle:
    _, flags = REQUEST.unpack(fcntl.ioctl(handle, GET_FLAGS, REQUEST.pack(b"lo", 0)))
    fcntl.ioctl(handle, SET_FLAGS, REQUEST.pack(b"lo", flags | UP))
os.execvp(sys.argv[1], sys.argv[1:])
