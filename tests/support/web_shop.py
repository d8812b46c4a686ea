"""A web shop on this computer. Every name leads to it, and nothing else can be connected to."""

import socket
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from threading import Thread

from PIL import Image

from index.sheets.web.connections import Network
from tests.support.shop import face

PUBLIC, PRIVATE = "127.0.0.1", "::ffff:127.0.0.1"
"""Two spellings of the shop's own address. The rule that tests run under allows only the first."""


def png(design):
    Image.fromarray(face(design)).save(file := BytesIO(), "PNG")
    return file.getvalue()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        answers = self.server.answers.get(self.path, [(404, {}, b"<html>Gone</html>")])
        answer = answers.pop(0) if answers[1:] else answers[0]
        with suppress(OSError):
            if callable(answer):
                answer(self)
            else:
                self.answer(*((200, {}, answer) if isinstance(answer, bytes) else answer))

    def answer(self, status, headers, body=b""):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            if value is not None:
                self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class WebShop(ThreadingHTTPServer):
    def __init__(self):
        super().__init__((PUBLIC, 0), _Handler)
        self.answers, self.requests = {}, []

    def address(self, path, *answers, host="shop.test"):
        """Answers are given in turn, and the last for ever: bytes, (status, headers, body), or a function."""
        if answers:
            self.answers[path] = list(answers)
        return f"http://{host}:{self.server_port}{path}"

    def asked(self):
        """The paths since the last call."""
        requests, self.requests = self.requests, []
        return sorted(path for path, _ in requests)

    def look_up(self, host, port):
        assert port == self.server_port
        if host.startswith("unknown."):
            raise socket.gaierror
        return {"inside.test": [PRIVATE], "both.test": [PUBLIC, PRIVATE]}.get(host, [PUBLIC])


@contextmanager
def serving(monkeypatch):
    with WebShop() as shop:

        def only_the_shop(*_, **__):
            return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", shop.server_address)]

        monkeypatch.setattr("socket.getaddrinfo", only_the_shop)
        monkeypatch.setattr("index.sheets.web.fetching.INTERNET", Network(shop.look_up, PUBLIC.__eq__))
        monkeypatch.setattr("index.sheets.web.fetching.PAUSES", (0, 0, 0))
        (thread := Thread(target=shop.serve_forever, args=[0.01])).start()
        try:
            yield shop
        finally:
            shop.shutdown()
            thread.join()
