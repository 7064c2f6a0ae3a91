"""What one person asks for and waits on: done in the request if it is small, and as a job with progress if not.

The work is written once, as a function at the top of a module, and both the page and the API hand it over:

    def undo(asked: Asked) -> Outcome:
        undo_search(asked.member, ..., asked.tell)
        return Outcome(message="Removed.", address=reverse(...))

    return views.respond(request, Asked(undo, "Undoing an import", user, member, arguments={...}), long=count > 1000)

A POST's function runs in one transaction, so a job that is cancelled, fails or loses its worker changes nothing.
"""
