"""A proxy on loopback that fails when it is told to."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx


class Proxy(ThreadingHTTPServer):
    """`fault(request)` gives None to pass an answer on, or "drop", "cut" or "502" to spoil it.

    The request has reached the server in any case.
    """

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), Relay)
        self.upstream = httpx.Client(base_url=target.removesuffix("/graphql"), trust_env=False, timeout=None)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.fault = lambda request: None
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
        self.upstream.close()


class Relay(BaseHTTPRequestHandler):
    def relay(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        headers = {"content-type": "application/json"}
        answer = self.server.upstream.request(self.command, self.path, content=body, headers=headers)
        fault = self.server.fault(self.path + body.decode())
        if fault == "502":
            self.send_error(502)
        elif fault != "drop":
            self.send_response(answer.status_code)
            self.send_header("content-type", answer.headers["content-type"])
            self.send_header("content-length", len(answer.content))
            self.end_headers()
            self.wfile.write(answer.content[: len(answer.content) // 2] if fault == "cut" else answer.content)

    do_GET = do_POST = relay

    def log_message(self, *_):
        pass
