"""docker-compose.yml and the Dockerfile, as far as they can be tried without a Docker engine."""

import http.client
import json
import ssl
from contextlib import ExitStack, closing

import psycopg
import pytest
import redis

from benchmarks.installs import Visitor
from coding.site.servers.programs import POSTGRES_MAJOR
from tests.site.containers import ROOT, Container, Database, config, free_ports, instruction, nginx, services
from tests.up import HEALTHY


@pytest.mark.parametrize("given", ["POSTGRES_PASSWORD", "REDIS_PASSWORD"])
def test_there_is_no_default_password(tmp_path, given):
    refused = config(tmp_path, **{given: "chosen"})
    assert refused.returncode and "set it in .env" in refused.stderr


def test_only_the_site_is_published_and_only_on_loopback(tmp_path):
    ports = [(name, port) for name, service in services(tmp_path).items() for port in service.get("ports", [])]
    assert [(name, port["host_ip"], port["published"]) for name, port in ports] == [("web", "127.0.0.1", "8000")]


def test_workers_scale_under_a_memory_cap_and_alone_get_the_keys(tmp_path):
    (tmp_path / "keys.env").write_text("OPENAI_API_KEY=for-the-workers\n")
    found = services(tmp_path, WORKERS="3", WORKER_MEMORY="2g")
    assert (found["worker"]["scale"], int(found["worker"]["mem_limit"])) == (3, 2**31)
    assert [name for name, service in found.items() if "for-the-workers" in str(service)] == ["worker"]
    assert found["postgres"]["image"].startswith(f"postgres:{POSTGRES_MAJOR}-")


def test_the_image_has_no_secret_and_does_not_run_as_root():
    assert instruction("USER") == "forkpoint"
    patterns = (ROOT / ".dockerignore").read_text().splitlines()[1:]
    assert patterns[0] == "*" and not [line for line in patterns if line.startswith("!") and "env" in line]


def test_the_services_own_commands_serve_a_first_visit_behind_the_manuals_proxy(tmp_path):
    ports = free_ports("5432", "6379", "8000", "443")
    address = f"https://localhost:{ports['443']}"
    (tmp_path / "endpoints.yaml").write_text("endpoints: {mounted: {kind: openai}}\n")
    (tmp_path / "lab/scenarios").mkdir(parents=True)
    (tmp_path / "lab/scenarios/mounted.yaml").write_text((ROOT / "simulation/examples/naming_game.yaml").read_text())
    mounts = {"FORKPOINT_ENDPOINTS": "./endpoints.yaml", "FORKPOINT_INSTALLED": "./lab"}
    found = services(tmp_path, FORKPOINT_URL=address, FORKPOINT_PROXIES="127.0.0.1", WORKER_PROCESSES="1", **mounts)
    postgres = Database(tmp_path, "postgres", found["postgres"], ports)
    broker, web, worker = (Container(tmp_path, name, found[name], ports) for name in ("redis", "web", "worker"))
    broker.command += ["--port", ports["6379"], "--bind", "127.0.0.1"]

    with ExitStack() as running:
        for server in (postgres, broker):
            assert not server.healthy()
            running.enter_context(server).until(server.healthy)
        with pytest.raises(redis.AuthenticationError):
            redis.Redis("127.0.0.1", ports["6379"], retry=None).ping()
        proxy = running.enter_context(nginx(tmp_path, ports))

        running.enter_context(worker).said("Waiting for the site to migrate")
        assert not worker.healthy() and not web.healthy()
        link = running.enter_context(web).said(rf"{address}/first-admin/\S+")
        web.until(web.healthy)

        assert proxy.running, proxy.log.read_text()
        tls = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        visitor = Visitor(link, tls)
        visitor.become_admin()
        visitor.add_demo()
        visitor.rerun()
        worker.until(worker.healthy)
        assert "mounted" in visitor.api("scenarios/")["scenarios"]
        assert "mounted" in str(visitor.api("endpoints/"))
        health = visitor.open(f"{address}/healthz")
        assert json.load(health) == HEALTHY
        assert health.headers["Strict-Transport-Security"].startswith("max-age=15552000;")
        assert {cookie.secure for cookie in visitor.cookies} == {True}

        with closing(http.client.HTTPConnection("127.0.0.1", ports["8000"])) as plain:
            plain.request("GET", "/sign-in/")
            assert plain.getresponse().headers["Location"] == f"{address}/sign-in/"

        client = http.client.HTTPSConnection("localhost", ports["443"], source_address=("127.0.0.2", 0), context=tls)
        token = next(cookie.value for cookie in visitor.cookies if cookie.name == "forkpoint_csrf")
        headers = {"Cookie": f"forkpoint_csrf={token}", "X-CSRFToken": token, "Origin": address}
        headers |= {"Content-Type": "application/x-www-form-urlencoded", "X-Forwarded-For": "192.0.2.1"}
        with closing(client):
            client.request("POST", "/sign-in/", "username=admin&password=mistyped", headers)
            assert b"do not match" in client.getresponse().read()
        with psycopg.connect(web.environment["DATABASE_URL"], password=web.environment["PGPASSWORD"]) as database:
            assert database.execute("SELECT host(ip_address) FROM axes_accessattempt").fetchall() == [("127.0.0.2",)]
        web.said("web: .*login failure")

        assert web.execute("forkpoint", "backup").stdout.startswith("Backed up")
        assert list((tmp_path / "volumes/home/backups").glob("*.zip"))
