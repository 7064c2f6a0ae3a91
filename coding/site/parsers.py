"""How the API reads JSON."""

from typing import Any

from rest_framework import exceptions, parsers

from coding.limits import Limit


class TooLarge(exceptions.APIException):
    status_code = 413

    def __init__(self, limit: Limit) -> None:
        super().__init__(f"This is {limit.past}. Nothing was changed.")


class JSONParser(parsers.JSONParser):
    """A serializer checks every entry of a list before the list's length, and recurses into what it is given."""

    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            data = super().parse(*args, **kwargs)
        except RecursionError:
            raise TooLarge(Limit.JSON_NESTING) from None
        level: list[Any] = [data]
        values = 0
        for _ in range(Limit.JSON_NESTING.most + 1):
            holders = [each for each in level if isinstance(each, dict | list)]
            if not holders:
                return data
            if (values := values + sum(map(len, holders))) > Limit.JSON_VALUES.most:
                raise TooLarge(Limit.JSON_VALUES)
            level = [part for each in holders for part in (each.values() if isinstance(each, dict) else each)]
        raise TooLarge(Limit.JSON_NESTING)
