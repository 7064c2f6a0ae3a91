import logging
import secrets

import pytest


def logged(logger, message):
    """The line that the first handler to receive a message would write."""
    logger = logging.getLogger(logger)
    handler = next(h for h in [*logger.handlers, *logging.root.handlers] if h.name == "console")
    return handler.format(logging.makeLogRecord({"msg": message}))


@pytest.mark.parametrize("logger", ["django.request", "axes", "gunicorn.error"])
def test_a_link_is_hidden(logger):
    line = logged(logger, f"Internal Server Error: /link/{secrets.token_urlsafe(32)}/")
    assert line.endswith("Internal Server Error: /link/[hidden]/")


def test_ordinary_addresses_and_file_names_stay_readable():
    message = 'Error: /projects/12/sheets/3456/ File "/lib/drf_spectacular_sidecar/apps.py"'
    assert logged("django.request", message).endswith(message)
