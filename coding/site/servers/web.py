"""The web server."""

import errno
import http.client
import os
import socket
import sys
from pathlib import Path

from coding.errors import Refusal
from coding.site.servers.process import Process

HOST = "127.0.0.1"


class Web(Process):
    """gunicorn, on a socket that is opened here so that a port in use is refused before anything else starts."""

    def __init__(self, home: Path, port: int, processes: int, host: str = HOST) -> None:
        super().__init__(home, "web", [], grace=5, cwd=home / "run")
        self.end_leftovers()  # They would still hold the port.
        try:
            self.socket = socket.create_server((host, port))
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise Refusal(f"Cannot listen on {host}. Give --host an IPv4 address of this machine.") from error
            reason = os.strerror(error.errno).lower()
            raise Refusal(f"Cannot listen on port {port}: {reason}. Choose another with --port.") from error
        bound, self.port = self.socket.getsockname()
        self.host = HOST if bound == "0.0.0.0" else bound
        self.inherits = [self.socket.fileno()]
        # No access log: an address can be a one-time link.
        self.command = [sys.executable, "-m", "gunicorn", f"--bind=fd://{self.socket.fileno()}", "--preload"]
        self.command += [f"--workers={processes}", "--threads=8", "--graceful-timeout=3", "--no-control-socket"]
        self.command += ["--log-level=warning", "coding.site.wsgi"]

    def answers(self) -> bool:
        connection = http.client.HTTPConnection(self.host, self.port, timeout=2)
        try:
            connection.request("GET", "/healthz", headers={"Host": HOST})
            status = connection.getresponse().status
        except (OSError, http.client.HTTPException):
            return False
        finally:
            connection.close()
        if status == 500:
            raise self.failure("cannot serve pages")
        return True
