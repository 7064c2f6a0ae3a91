import json
import sqlite3

import pytest
from typer.testing import CliRunner

from simulation.api import inspect, replay
from simulation.cli import app

# The columns of camel-oasis 0.2.5 that the import reads. The first of each table but `trace` is its key.
COLUMNS = {
    "user": "user_id user_name name bio created_at",
    "post": "post_id user_id original_post_id content quote_content created_at",
    "comment": "comment_id post_id user_id content created_at",
    "like": "like_id user_id post_id created_at",
    "follow": "follow_id follower_id followee_id created_at",
    "trace": "user_id action info created_at",
}
STEPS = ["0", "1", "2"]
DATES = ["2024-05-01 09:00:00", "2024-05-01 10:00:00.250000", "2024-05-01 11:59:59.000001"]


def create_tables(db):
    for table, columns in COLUMNS.items():
        db.execute(f'CREATE TABLE "{table}" ({columns.replace(" ", ", ")} DATETIME)')


def database(path, times):
    t0, t1, t2 = times
    trace = [
        (0, "create_post", {"content": "Hello", "post_id": 1}, t0),
        (1, "like_post", {"post_id": 1, "like_id": 1}, t1),
        (3, "like_post", {"post_id": 1, "like_id": 2}, t1),
        (1, "follow", {"follow_id": 2}, t1),
        (3, "create_comment", {"content": "Hi", "comment_id": 1}, t2),
        (3, "unlike_post", {"post_id": 1, "like_id": 2}, t2),
        (1, "repost", {"reposted_id": 1, "new_post_id": 2}, t2),
    ]
    rows = {
        "user": [(0, None, "user0", "Reads", t0), (1, "one", "user1", None, t0), (3, "three", "user3", "", t0)],
        "post": [(1, 0, None, "Hello", None, t0), (2, 1, 1, "", None, t2)],
        "comment": [(1, 1, 3, "Hi", t2)],
        "like": [(1, 1, 1, t1)],
        # OASIS loads the starting follows with a date and no trace, on either platform.
        "follow": [(1, 3, 0, DATES[0]), (2, 1, 0, t1)],
        "trace": [(user, action, json.dumps(info), time) for user, action, info, time in trace],
    }
    with sqlite3.connect(path) as db:
        create_tables(db)
        for table, columns in COLUMNS.items():
            marks = ", ".join("?" * len(columns.split()))
            db.executemany(f'INSERT INTO "{table}" ({columns.replace(" ", ", ")}) VALUES ({marks})', rows[table])
    return path


def imported(path, out):
    return CliRunner().invoke(app, ["import-oasis", str(path), "--out", str(out)])


@pytest.mark.parametrize("times", [STEPS, DATES])
def test_posts_comments_likes_and_follows_are_imported_and_can_be_inspected(times, tmp_path):
    path, out = database(tmp_path / "oasis #1.db", times), tmp_path / "out"
    before = path.read_bytes()
    assert imported(path, out).exit_code == 0 and path.read_bytes() == before
    result = json.loads((out / "result.json").read_text())
    assert [result["metrics"][name] for name in ("users", "posts", "comments", "likes", "follows")] == [3, 2, 1, 1, 2]
    assert (result["ticks"], result["distributions"]["actions"]["like_post"]) == (3, 2)

    whole = replay(out)
    assert whole.digest_matched and whole.world.ids("agent").tolist() == [0, 1, 3]
    assert whole.world.row("agent", 0) == {"user_name": "", "name": "user0", "bio": "Reads"}
    assert whole.world.column("post.original_post_id").tolist() == [-1, 1]
    assert [replay(out, tick).world.count("follow") for tick in (0, 1, 2)] == [0, 1, 2]

    _, _, follow, effect = inspect(out, agent=1, tick=1)
    assert (follow.data["args"], effect.cause) == ({"follow_id": 2, "followee_id": 0}, follow.id)
    assert inspect(out, agent=3, tick=2)[0].data["args"] == {"comment_id": 1, "content": "Hi", "post_id": 1}


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ("DROP TABLE trace", "no such table: trace"),
        ("UPDATE trace SET info = '{' WHERE rowid = 2", "row 2 of trace"),
        ("UPDATE post SET created_at = 'noon'", "'noon'"),
    ],
)
def test_a_database_that_cannot_be_read_is_refused_with_the_cause(damage, message, tmp_path):
    with sqlite3.connect(database(tmp_path / "oasis.db", STEPS)) as db:
        db.execute(damage)
    done = imported(tmp_path / "oasis.db", tmp_path / "out")
    assert (done.exit_code, (tmp_path / "out").exists()) == (1, False) and message in done.output
