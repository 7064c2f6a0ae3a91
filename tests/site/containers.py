"""The services of docker-compose.yml as ordinary processes, with folders for volumes and free ports for host names."""

import json
import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

from coding.site.servers.postgres import _hand_over, _run_in, _seen_from_inside
from coding.site.servers.process import Process
from coding.site.servers.programs import installed, program
from tests.servers import eventually

ROOT = Path(__file__).parents[2]


def tool(name):
    return installed("test-tools", ["docker-compose 5.*", "nginx"]) / name


def documented(language):
    """The manual's first block in that language."""
    return re.search(f"```{language}\n(.*?)```", (ROOT / "docs/deployment.md").read_text(), re.S)[1]


def instruction(name):
    """The arguments of the Dockerfile's last such instruction."""
    return re.findall(f"^{name} (.*)", (ROOT / "Dockerfile").read_text().replace("\\\n", ""), re.M)[-1]


def config(folder, **variables):
    shutil.copy(ROOT / "docker-compose.yml", folder)
    command = [tool("bin/docker-compose"), "config", "--format=json"]
    return subprocess.run(command, cwd=folder, env={"HOME": str(folder)} | variables, capture_output=True, text=True)


def services(folder, **variables):
    """Resolved after the manual's first command, which makes the passwords."""
    path = {"PATH": f"{tool('bin')}:{os.defpath}"}
    subprocess.run(documented("sh").splitlines()[0], shell=True, cwd=folder, env=path, check=True)
    resolved = config(folder, **variables)
    assert (resolved.returncode, resolved.stderr) == (0, "")
    return json.loads(resolved.stdout)["services"]


def free_ports(*usual):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in usual]
    ports = {port: str(one.getsockname()[1]) for port, one in zip(usual, sockets, strict=True)}
    for one in sockets:
        one.close()
    return ports


class Container(Process):
    def __init__(self, folder, name, service, ports):
        self.ports, self.paths, own = ports, {}, folder / name
        own.mkdir()
        if "build" in service:
            image = dict(pair.split("=") for pair in instruction("ENV").split())
            check = {"test": ["CMD", *json.loads(instruction("HEALTHCHECK").partition("CMD")[2])]}
            service = {"healthcheck": check} | service | {"environment": image | service["environment"]}
            self.paths = {path: str(own / Path(path).name) for path in image.values()}
        for mount in service.get("volumes", []):
            source = folder / "volumes" / mount["source"]  # A bind's source is a full path, which stands.
            if mount["type"] == "volume":
                source.mkdir(parents=True, exist_ok=True)
            self.paths[mount["target"]] = str(source)
        path = os.pathsep.join([str(Path(sys.executable).parent), str(program("postgres").parent), os.defpath])
        self.environment = {"PATH": path} | {key: self.here(value) for key, value in service["environment"].items()}
        kind, *check = service["healthcheck"]["test"]
        self.check = check if kind == "CMD" else ["sh", "-c", *check]
        command = map(self.here, service.get("command") or json.loads(instruction("CMD")))
        super().__init__(own, name, command, cwd=own, env=self.environment)

    def here(self, text):
        text = re.sub(r"0\.0\.0\.0|(?<=@)(postgres|redis)(?=:)", "127.0.0.1", self.paths.get(text, text))
        return re.sub(rf"\b({'|'.join(self.ports)})\b", lambda port: self.ports[port[0]], text)

    def execute(self, *command):
        command = [self.here(word) for word in command]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=300)

    def healthy(self):
        return self.execute(*self.check).returncode == 0

    def until(self, condition):
        def met():
            assert self.running, self.log.read_text()
            return condition()

        return eventually(met, seconds=300)

    def said(self, pattern):
        return self.until(lambda: re.search(pattern, self.log.read_text()))[0]


class Database(Container):
    """With the steps of the image's entry point, which makes a database named after the user."""

    def prepare(self):
        data, given = Path(self.paths["/var/lib/postgresql"]), self.environment
        _hand_over(data)
        self.options, self.stop_signal, inside = _run_in(data), signal.SIGINT, _seen_from_inside(data)
        self.options["env"] |= given | {"PGDATA": inside, "PGPORT": self.ports["5432"]}
        user = given["POSTGRES_USER"]
        create = ["initdb", "--no-sync", "--auth-host=scram-sha-256", f"--username={user}"]
        create += shlex.split(given["POSTGRES_INITDB_ARGS"])
        subprocess.run(create, check=True, **self.options)
        single = ["postgres", "--single", "-F", "postgres"]
        steps = f"CREATE DATABASE {user}\nALTER ROLE {user} PASSWORD '{given['POSTGRES_PASSWORD']}'\n"
        subprocess.run(single, input=steps, text=True, check=True, **self.options)
        self.command += ["--listen_addresses=127.0.0.1", "--unix_socket_directories=", "--fsync=off"]


def nginx(folder, ports):
    """The manual's proxy, with a certificate for localhost in `fullchain.pem`."""
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -keyout privkey.pem -out fullchain.pem"
    names = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    subprocess.run([tool("bin/openssl"), *request.split(), *names], cwd=folder, check=True, capture_output=True)
    server = documented("nginx").replace("/etc/ssl/forkpoint", str(folder)).replace(":8000", f":{ports['8000']}")
    server = server.replace("listen 443", f"listen 127.0.0.1:{ports['443']}")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    main = "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}"
    main += " user root;" if os.geteuid() == 0 else ""  # This build's default names a group that Debian lacks.
    (folder / "nginx.conf").write_text(f"{main} http {{ {scratch} {server} }}")
    return Process(folder, "nginx", [tool("sbin/nginx"), "-e", "stderr", "-p", folder, "-c", folder / "nginx.conf"])
