"""Makes each Python process of the cluster note the hosts it asks for, and keep to loopback."""

import os
import sys

LOOPBACK = {"127.0.0.1", "::1", "localhost"}


def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = arguments[0]
    else:
        return
    with open(os.path.expanduser("~/hosts.log"), "a") as log:
        print(host, file=log)
    if host not in LOOPBACK:
        raise PermissionError(f"the tests may reach loopback alone, not {host}")


sys.addaudithook(watch)
