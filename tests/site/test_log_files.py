from contextlib import ExitStack

from coding.site.servers import log
from coding.site.servers.process import Process
from coding.site.servers.supervisor import Supervisor
from tests.servers import eventually


def test_a_full_log_is_set_aside_while_its_process_writes_on_and_each_line_is_shown_once(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(log, "MOST_BYTES", 10)
    script = "echo more than ten bytes; until [ -e go ]; do sleep 0.05; done; echo later; exec sleep 600"
    process = Process(tmp_path, "talker", ["sh", "-c", script], cwd=tmp_path)
    with ExitStack() as stack:
        supervisor = Supervisor(stack)
        supervisor.start(process)
        eventually(process.log.read_text)
        supervisor.tend_logs(show=True)
        (tmp_path / "go").touch()
        assert eventually(process.log.read_text) == "later\n"
        supervisor.tend_logs(show=True)
        supervisor.tend_logs(show=True)
    assert (tmp_path / "logs/talker.log.1").read_text() == "more than ten bytes\n"
    assert capsys.readouterr().err == "talker: more than ten bytes\ntalker: later\n"
