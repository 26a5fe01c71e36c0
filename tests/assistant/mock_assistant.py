"""An OpenAI-compatible server on loopback, which does as a test tells it."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def completion(content):
    return json.dumps({"choices": [{"message": {"role": "assistant", "content": content}}]})


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.asked = json.loads(body["messages"][-1]["content"])
        self.body = body
        self.server.seen.append(self)
        with suppress(OSError):
            if isinstance(reply := self.server.behave(self), list):
                self.send(200, completion(json.dumps(reply)))
            elif reply is not None:
                self.send(200, completion(reply))

    def send(self, status, text="{}", **headers):
        self.send_response(status)
        data = text.encode()
        for name, value in {"Content-Length": len(data), "retry-after-ms": 1, **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *arguments):
        pass


class MockServer(ThreadingHTTPServer):
    """`behave(call)` returns wordings or a reply's text, or answers through `call` itself."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.seen, self.behave, self.stopping = [], lambda call: [], threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self.stopping.set()
        self.shutdown()
        self.server_close()
