"""Keeps one-time links out of the logs, where Django, axes and gunicorn all name the address of a failed request."""

import logging
import re

# A long part of a path or query that has a capital or a digit, which the names in our addresses and files have not.
SECRET = re.compile(r"(?<=[/=])(?=[a-z_:-]*[A-Z0-9])[\w:-]{20,}", re.ASCII)


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return SECRET.sub("[hidden]", super().format(record))
