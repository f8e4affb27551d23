"""A paste server for this lesson: it keeps texts in memory, and answers each with a link.

It listens on the loopback address only, in a thread that ends with the kernel.
"""

import hashlib
import os
import threading
import time
from functools import cache
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer

DELAY_S = 0.3  # as if it were far away
MOST_BYTES = 1_000_000

pastes = {}


def start():
    """Returns the address, and leaves it in PASTE_SERVER. A second call finds the same server."""
    os.environ["PASTE_SERVER"] = _address()
    return _address()


def show(link_file):
    """Prints the text that the link in this file leads to."""
    path = Path(link_file)
    link = path.read_text(encoding="utf-8").strip() if path.exists() else None
    if "PASTE_SERVER" not in os.environ:
        print("The paste server is not running. Start it, and then run the loop.")
    elif link not in pastes:
        print("This table has not been posted since the server started. Run the loop first.")
    else:
        print(pastes[link].decode("utf-8", "replace"))


@cache
def _address():
    server = _Server(("127.0.0.1", 0), _Handler)  # port 0 asks for a free one
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_address[1]}"


class _Server(ThreadingTCPServer):
    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = 64


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        size = self.headers.get("Content-Length", "")
        if not size.isdecimal() or int(size) > MOST_BYTES:
            self._answer(413, f"A paste may have at most {MOST_BYTES:,} bytes.\n".encode())
            return
        text = self.rfile.read(int(size))
        link = f"{_address()}/{hashlib.sha256(text).hexdigest()[:12]}"
        pastes[link] = text
        time.sleep(DELAY_S)
        self._answer(201, f"{link}\n".encode())

    def do_GET(self):
        link = _address() + self.path
        self._answer(200 if link in pastes else 404, pastes.get(link, b"There is no such paste.\n"))

    def log_message(self, *args):
        """Requests would otherwise be printed under whichever cell is running."""

    def _answer(self, status, body):
        self.send_response(status)
        self.send_header("Content-Type", "text/plain; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
