"""Servers on loopback that misbehave on request."""

import base64
import hashlib
import random
import socket
import socketserver
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote, unquote


@contextmanager
def running(server):
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    with server:
        try:
            yield server
        finally:
            server.shutdown()


class FileServer(ThreadingHTTPServer):
    """Serves a folder. `before(name, number)` runs ahead of a file's every request, and may give a status for it."""

    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), _FileHandler)
        self.root, self.url = root, f"http://127.0.0.1:{self.server_port}"
        self.ranges = self.versions = True
        self.framing, self.login, self.stall = "length", None, 0
        self.before = lambda name, number: None
        self.cut = lambda start, size: None
        self.requests, self.cuts = [], 0

    def cut_at_random(self, seed):
        chance = random.Random(seed)
        self.cut = lambda start, size: chance.randrange(size) if size > 1 and chance.random() < 0.6 else None

    def handle_error(self, request, client_address):
        """A client hangs up once it has read enough."""


class _FileHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *arguments):
        pass

    def do_GET(self):
        server, name = self.server, unquote(self.path.partition("?")[0])
        server.requests.append(name)
        self.close_connection, path = True, server.root / name.lstrip("/")
        if status := server.before(name, server.requests.count(name)):
            return self.send_error(status)
        if server.login and self.headers["Authorization"] != f"Basic {base64.b64encode(server.login).decode()}":
            return self.send_error(403)
        if not path.exists():
            return self.send_error(404)
        if path.is_file():
            return self._send(path.read_bytes())
        if not name.endswith("/"):
            return self._start(301, {"Location": f"{quote(name)}/", "Content-Length": 0})
        links = ["../", "?C=N;O=D", *(quote(file.name) + "/" * file.is_dir() for file in path.iterdir())]
        self._send("".join(f'<a href="{link}">x</a>' for link in links).encode())

    def _start(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def _send(self, data):
        server, status, start = self.server, 200, 0
        headers = {"ETag": f'"{hashlib.sha1(data).hexdigest()}"'} if server.versions else {}
        if server.ranges and self.headers["Range"]:
            first, last = self.headers["Range"].removeprefix("bytes=").split("-")
            start, end = int(first), int(last or len(data) - 1)
            if start >= len(data):
                return self.send_error(416)
            headers["Content-Range"] = f"bytes {start}-{end}/{len(data)}"
            status, data = 206, data[start : end + 1]
        if server.framing == "length":
            headers["Content-Length"] = len(data)
        elif server.framing == "chunks":
            headers["Transfer-Encoding"], data = "chunked", b"%x\r\n%b\r\n0\r\n\r\n" % (len(data), data)
        self._start(status, headers)
        end = server.cut(start, len(data))
        server.cuts += end is not None
        self.wfile.write(data[:end])
        time.sleep(0 if end is None else server.stall)


class CuttingProxy(socketserver.ThreadingTCPServer):
    """Passes connections on to a port, and breaks each once the server has sent `limit()` bytes on it."""

    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _ProxyHandler)
        self.target, self.url = port, f"http://127.0.0.1:{self.server_address[1]}"
        self.limit, self.cuts = lambda: 1 << 60, 0


class _ProxyHandler(socketserver.BaseRequestHandler):
    def handle(self):
        with socket.create_connection(("127.0.0.1", self.server.target)) as target, suppress(OSError):
            threading.Thread(target=self._forward, args=(target,), daemon=True).start()
            left = self.server.limit()
            while left > 0 and (data := target.recv(1 << 16)):
                self.request.sendall(data[:left])
                left -= len(data)
            self.server.cuts += left <= 0
            self.request.shutdown(socket.SHUT_RDWR)

    def _forward(self, target):
        with suppress(OSError):
            while data := self.request.recv(1 << 16):
                target.sendall(data)
            target.shutdown(socket.SHUT_RDWR)
