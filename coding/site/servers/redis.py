"""The embedded Redis. It keeps nothing on disk, since a job's row outlives its message."""

from pathlib import Path

import redis

from coding.site.servers.process import Process
from coding.site.servers.programs import program
from coding.site.servers.sockets import redis_url


class Redis(Process):
    def __init__(self, home: Path) -> None:
        self.url = redis_url(home)
        command = [str(program("redis-server")), "--port", "0", "--unixsocket", "redis.sock", "--save", ""]
        super().__init__(home, "redis", [*command, "--locale-collate", "C"], cwd=home / "run")

    def answers(self) -> bool:
        try:
            with redis.Redis.from_url(self.url) as client:
                return bool(client.ping())
        except redis.ConnectionError:
            return False
