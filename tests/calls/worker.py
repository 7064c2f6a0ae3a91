"""A worker process that asks an endpoint for calls: python -m tests.calls.worker ACCOUNT FIRST COUNT"""

import sys

import django


def main(account_id, first, count):
    django.setup()
    from coding.calls import session
    from coding.calls.gateways import gateway_for
    from coding.calls.models import Account
    from tests.simulation.llm.parts import calls

    session.SILENCE_SECONDS = 3
    with gateway_for(Account.objects.get(pk=account_id)) as gateway:
        gateway.complete(calls(count, first))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
