"""Fetching a list of addresses, a few at once and in order."""

from collections import deque
from collections.abc import Container, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from itertools import islice

from descriptors.pictures.reading import UnreadablePictureError
from descriptors.tasks import Progress, Task
from index.model.records import Original
from index.sheets.web.connections import GLANCE_SECONDS, FetchError
from index.sheets.web.fetching import Fetcher, UnagreedHostError
from index.sheets.web.log import FetchLog
from index.sheets.web.waiting import WaitingFiles

AT_ONCE = 4
AHEAD = 2 * AT_ONCE


class Downloads:
    """Ask for the addresses in the order given. Each is fetched once, however many products show it."""

    def __init__(self, addresses: Iterable[str], hosts: Container[str], log: FetchLog, waiting: WaitingFiles) -> None:
        self._addresses = iter(dict.fromkeys(addresses))
        self._log, self._waiting = log, waiting
        self._fetcher = Fetcher(hosts)
        self._threads = ThreadPoolExecutor(AT_ONCE)
        self._ahead: deque[Future[Original | str]] = deque()
        self._results: dict[str, Original | str] = {}

    def result(self, address: str, meanwhile: Progress) -> Task[Original | str]:
        """The picture among the waiting files, or why it is not there."""
        if address not in self._results:
            coming = islice(self._addresses, AHEAD - len(self._ahead))
            self._ahead.extend([self._threads.submit(self._download, each) for each in coming])
            yield meanwhile
            while wait([self._ahead[0]], GLANCE_SECONDS).not_done:
                yield meanwhile
            self._results[address] = self._ahead.popleft().result()
        return self._results[address]

    def close(self) -> None:
        self._fetcher.stop()
        self._threads.shutdown(cancel_futures=True)

    def _download(self, address: str) -> Original | str:
        if (known := self._log.picture_at(address)) and self._waiting.holds(known):
            return known
        try:
            original = self._waiting.put(self._fetcher.fetch(address))
        except (FetchError, UnreadablePictureError) as error:
            if isinstance(error, UnagreedHostError):
                self._log.note_move(address, error.host)
            return str(error)
        self._log.note_picture(address, original)
        return original
