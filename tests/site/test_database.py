from django.db import connection


def one(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchone()[0]


def test_the_database_has_no_network_address(db):
    assert one("SHOW listen_addresses") == ""


def test_text_sorts_as_a_reader_expects(db):
    assert one("SELECT array_agg(w ORDER BY w) FROM unnest('{Zoo,Émile,apple}'::text[]) w") == ["apple", "Émile", "Zoo"]
