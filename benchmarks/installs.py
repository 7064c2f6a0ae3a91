"""Install the last commit in each way that the README gives, from nothing, and use it.

    python benchmarks/installs.py [--ways run wheel git] [--users root nobody] [--at-once N] [--python /usr/bin/python3]

Each trial has a new home, cache and clone. It starts the site, opens the admin link, adds the demo and runs a small
rerun; `run` then does `./run test` on a browser test and a server test. As root, every trial is repeated as `nobody`.
It needs git, Chromium and the network, and nothing outside Python's standard library.
"""

import argparse
import json
import os
import pwd
import re
import secrets
import subprocess
import sys
import tempfile
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, HTTPSHandler, ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parent.parent
TESTS = ["tests/journeys/test_upload_tables.py", "tests/site/test_health.py"]
# How this machine reaches the network is all that a trial inherits.
NETWORK = re.compile(r"PIP_.*|SSL_CERT_.*|.*_CA_BUNDLE|(HTTPS?|NO)_PROXY", re.IGNORECASE)
SMALL = {"params.memory": "1", "params.max_rounds": "5"}


class Visitor:
    """Someone new to a site, with a browser's cookies and headers."""

    def __init__(self, link, tls=None):
        self.link, self.site = link, "{0.scheme}://{0.netloc}".format(urlsplit(link))
        self.cookies = CookieJar()
        self.open = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies), HTTPSHandler(context=tls)).open

    def send(self, path, body, kind="application/x-www-form-urlencoded", method="POST"):
        token = next(cookie.value for cookie in self.cookies if cookie.name == "forkpoint_csrf")
        headers = {"X-CSRFToken": token, "Origin": self.site, "Content-Type": kind}
        return self.open(Request(self.site + path, body.encode(), headers, method=method))

    def api(self, path, body=None, method="POST"):
        path = f"/api/projects/{self.project}/{path}"
        if body is None:
            return json.load(self.open(self.site + path))
        return json.load(self.send(path, json.dumps(body), "application/json", method))

    def wait_while(self, path, state):
        deadline = time.monotonic() + 900
        while (found := self.api(path))["state"] == state:
            assert time.monotonic() < deadline, found
            time.sleep(0.3)
        return found

    def become_admin(self):
        self.open(self.link).read()
        password = secrets.token_hex(12)
        form = {"username": "admin", "password": password, "again": password}
        assert "Add the demo project" in self.send(urlsplit(self.link).path, urlencode(form)).read().decode()

    def add_demo(self):
        report = self.send("/demo/", "")
        self.project = re.search(r"/projects/(\d+)/", report.url)[1]
        files = set(re.findall(r'"(/static/[^"]+)"', report.read().decode()))
        assert files and all(self.open(self.site + file).read() for file in files)

    def rerun(self):
        draft = self.api("drafts/", {"scenario": "naming_game"})
        path = f"drafts/{draft['id']}/"
        choices = {"way": "tabulated", "endpoint": "scripted", "model": "scripted-demo", "seeds": "5"}
        choices["axes"] = [{"name": "agents", "key": "population.n", "levels": [{"value": "4"}, {"value": "6"}]}]
        choices["settings"] = [{"key": key, "value": value} for key, value in SMALL.items()]
        self.api(path, {"revision": draft["revision"], "choices": choices}, "PATCH")
        draft = self.wait_while(path, "checking")
        assert draft["state"] == "ready", draft["problems"]
        path = "experiments/{experiment}/".format_map(self.api(f"{path}launch/", {"revision": draft["revision"]}))
        experiment = self.wait_while(path, "running")
        assert experiment["state"] == "completed", experiment["reason"]
        assert self.api(f"{path}summary.json")["runs"]["completed"] == 10
        page = self.open(f"{self.site}/projects/{self.project}/reruns/{experiment['id']}/")
        assert "<svg" in page.read().decode()


class Trial:
    def __init__(self, scratch, way, user, python):
        self.way, self.python, self.bundle = way, python, scratch / "forkpoint.bundle"
        self.name, self.home = f"{way} as {user.pw_name}", scratch / f"{way}-{user.pw_name}"
        self.log = self.home.with_suffix(".log").open("a+")
        self.home.mkdir(mode=0o700)
        environment = {name: value for name, value in os.environ.items() if NETWORK.fullmatch(name)}
        environment |= {"HOME": str(self.home), "PATH": f"{Path(python).parent}:{os.defpath}", "CI": "1"}
        self.options = {"cwd": self.home, "env": environment, "stderr": self.log, "text": True}
        if user.pw_uid == 0:  # Root's own folders are under /var, where a real site may be.
            environment["FORKPOINT_HOME"] = str(self.home / "data")
            environment["FORKPOINT_CACHE"] = str(self.home.with_suffix(".cache"))
        elif user.pw_uid != os.geteuid():
            os.chown(self.home, user.pw_uid, user.pw_gid)
            self.options |= {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}

    def do(self, *command):
        subprocess.run(command, check=True, stdout=self.log, **self.options)

    def install(self):
        """Returns the command that starts the site."""
        clone = self.home / "forkpoint"
        self.do("git", "clone", "--quiet", self.bundle, clone)
        if self.way == "run":
            self.options["cwd"] = clone
            return ["./run"]
        self.do(self.python, "-m", "venv", "venv")
        source = f"git+{clone.as_uri()}"
        if self.way == "wheel":
            self.do("venv/bin/pip", "wheel", "--quiet", "--no-deps", clone)
            [source] = self.home.glob("*.whl")
            tracked = subprocess.check_output(["git", "ls-files", "-z"], **self.options | {"cwd": clone}).split("\0")
            wanted = {file for file in tracked if file.startswith(("coding/", "simulation/"))}
            missing = wanted - set(zipfile.ZipFile(source).namelist())
            assert wanted and not missing, f"The wheel lacks {sorted(missing)}"
        self.do("venv/bin/pip", "install", "--quiet", source)
        clone.rename(self.home / "elsewhere")
        return ["venv/bin/forkpoint", "up"]

    def use(self, command):
        with subprocess.Popen([*command, "--port", "0"], stdout=subprocess.PIPE, **self.options) as site:
            try:
                link = next((line.strip() for line in site.stdout if "/first-admin/" in line), None)
                assert link, "The site printed no link."
                visitor = Visitor(link)
                visitor.become_admin()
                visitor.add_demo()
                visitor.rerun()
            finally:
                site.terminate()
        assert site.returncode == 0, "The site did not stop cleanly."

    def passes(self):
        began = time.monotonic()
        try:
            self.use(self.install())
            if self.way == "run":
                self.do("./run", "test", *TESTS)
        except Exception as error:
            self.log.seek(0)
            print(f"FAILED  {self.name}: {error!r}\n{self.log.read()[-4000:]}", flush=True)
            return False
        print(f"ok      {self.name}, {time.monotonic() - began:.0f} s", flush=True)
        return True


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--ways", nargs="+", choices=["run", "wheel", "git"], default=["run", "wheel", "git"])
    everyone = ["root", "nobody"] if os.geteuid() == 0 else [pwd.getpwuid(os.geteuid()).pw_name]
    parser.add_argument("--users", nargs="+", choices=everyone, default=everyone)
    parser.add_argument("--at-once", type=int, default=1)
    parser.add_argument("--python", default="/usr/bin/python3", help="one that every user can run")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="installs-") as folder, ThreadPoolExecutor(given.at_once) as pool:
        scratch = Path(folder)
        scratch.chmod(0o755)
        subprocess.run(
            ["git", "bundle", "create", "--quiet", scratch / "forkpoint.bundle", "HEAD"], cwd=ROOT, check=True
        )
        trials = [Trial(scratch, way, pwd.getpwnam(user), given.python) for way in given.ways for user in given.users]
        sys.exit(not all([*pool.map(Trial.passes, trials)]))


if __name__ == "__main__":
    main()
