"""Connections that reach only public addresses, end at a deadline, and can be stopped."""

import socket
import ssl
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from gettext import gettext as tr
from threading import Event
from time import monotonic
from typing import Any

import httpcore2

from index.sheets.web.addresses import is_public

CONNECT_SECONDS = 8
SILENCE_SECONDS = 30
GLANCE_SECONDS = 0.2
"""How long a read waits before it looks whether to stop."""


class FetchError(Exception):
    """Why one picture could not be fetched, without its address."""


def looked_up(host: str, port: int) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


@dataclass(frozen=True)
class Network:
    look_up: Callable[[str, int], list[str]] = looked_up
    allows: Callable[[str], bool] = is_public


class Allowance:
    """The time that one picture may take, however slowly its bytes drip in."""

    def __init__(self, seconds: float, stopped: Event) -> None:
        self._seconds, self._stopped = seconds, stopped
        self.ends_at = monotonic() + seconds

    def at_most(self, seconds: float) -> float:
        """Raises once there is none left."""
        if self._stopped.is_set():
            raise FetchError(tr("fetching was stopped"))
        if (left := self.ends_at - monotonic()) <= 0:
            raise FetchError(tr("it took longer than the limit of {:g} seconds").format(self._seconds))
        return min(seconds, left)

    def wait_until(self, moment: float) -> None:
        while (seconds := moment - monotonic()) > 0:
            self._stopped.wait(self.at_most(seconds))


class GuardedBackend(httpcore2.NetworkBackend):
    """Looks a name up once and connects to the very address that it has checked, so no second answer can differ."""

    def __init__(self, network: Network, allowance: Allowance) -> None:
        self._network, self._allowance = network, allowance

    def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[Any] | None = None,
    ) -> httpcore2.NetworkStream:
        try:
            *others, last = addresses = self._network.look_up(host, port)
        except (OSError, ValueError) as error:
            raise httpcore2.ConnectError(error) from error
        if not all(map(self._network.allows, addresses)):
            raise FetchError(tr("{} is a private address, and only the internet is asked").format(host))
        for address in others:
            with suppress(httpcore2.ConnectError, httpcore2.ConnectTimeout):
                return self._connect(address, port)
        return self._connect(last, port)

    def _connect(self, address: str, port: int) -> httpcore2.NetworkStream:
        stream = httpcore2.SyncBackend().connect_tcp(address, port, self._allowance.at_most(CONNECT_SECONDS))
        return _TimedStream(stream, self._allowance)


class _TimedStream(httpcore2.NetworkStream):
    def __init__(self, stream: httpcore2.NetworkStream, allowance: Allowance) -> None:
        self._stream, self._allowance = stream, allowance

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        patience_ends_at = monotonic() + SILENCE_SECONDS
        while monotonic() < patience_ends_at:
            with suppress(httpcore2.ReadTimeout):
                return self._stream.read(max_bytes, self._allowance.at_most(GLANCE_SECONDS))
        raise httpcore2.ReadTimeout

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self._stream.write(buffer, self._allowance.at_most(CONNECT_SECONDS))

    def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore2.NetworkStream:
        try:
            self._stream = self._stream.start_tls(
                ssl_context, server_hostname, self._allowance.at_most(CONNECT_SECONDS)
            )
        except FetchError:
            self.close()
            raise
        return self

    def close(self) -> None:
        self._stream.close()

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)
