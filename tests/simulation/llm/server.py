"""A scripted model behind HTTP on loopback. It answers in the form of OpenAI, Anthropic or Bedrock, by the path."""

import json
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DROP, HANG = "drop the connection", "never answer"


@dataclass
class Say:
    text: str = ""
    finish: str = "stop"
    tool: tuple | None = None


@dataclass
class Status:
    code: int
    body: str = '{"error": {"message": "scripted"}}'
    headers: dict = field(default_factory=dict)


@dataclass
class Seen:
    path: str
    headers: dict
    body: dict
    at: float


class Server(ThreadingHTTPServer):
    """`model(body)` gives a Say. `faults` maps a request's number, from 0, to what happens in its place."""

    request_queue_size = 128

    def __init__(self, model, latency=0):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.model, self.latency, self.faults, self.seen = model, latency, {}, []
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.lock, self.stopped, self.hanging = threading.Lock(), threading.Event(), threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.stopped.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A client that was killed resets its connections."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        server, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with server.lock:
            action = server.faults.get(len(server.seen))
            headers = {name.lower(): value for name, value in self.headers.items()}
            server.seen.append(Seen(self.path, headers, body, time.monotonic()))
        time.sleep(server.latency)
        action = action or server.model(body)
        if action == HANG:
            server.hanging.set()
            server.stopped.wait()
        if action in (DROP, HANG):
            self.close_connection = True
            return
        if isinstance(action, Say):
            action = Status(200, json.dumps((_openai if "chat" in self.path else _anthropic)(action)))
        self.send_response(action.code)
        content = action.body.encode()
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(content),
            **action.headers,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


def _openai(say):
    message = {"role": "assistant", "content": say.text}
    if say.finish == "refusal":
        message |= {"content": None, "refusal": say.text}
    if say.tool:
        function = {"name": say.tool[0], "arguments": json.dumps(say.tool[1])}
        message |= {"content": None, "tool_calls": [{"id": "1", "type": "function", "function": function}]}
    choice = {"index": 0, "message": message, "finish_reason": "length" if say.finish == "length" else "stop"}
    usage = {"prompt_tokens": 40, "completion_tokens": 5}
    return {"model": "scripted-2027", "system_fingerprint": "fp_1", "choices": [choice], "usage": usage}


def _anthropic(say):
    content = [{"type": "text", "text": say.text}] if say.text else []
    if say.tool:
        content.append({"type": "tool_use", "id": "1", "name": say.tool[0], "input": say.tool[1]})
    reason = {"stop": "end_turn", "length": "max_tokens", "refusal": "refusal"}[say.finish]
    usage = {"input_tokens": 40, "output_tokens": 5}
    return {"type": "message", "model": "scripted-2027", "content": content, "stop_reason": reason, "usage": usage}
