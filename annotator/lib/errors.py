class Refused(Exception):
    """A request that the rules do not allow. The message is for the user, in plain words."""

    status = 400
    code = "invalid"

    def __init__(self, message: str, code: str | None = None, *, field: str = "") -> None:
        super().__init__(message)
        self.code = code or self.code
        #: The request's field that is at fault, so that a form can say it at that box.
        self.field = field


class Forbidden(Refused):
    status = 403
    code = "forbidden"


class NotFound(Refused):
    status = 404
    code = "not_found"


class Conflict(Refused):
    """The request was fine, but the state has moved on."""

    status = 409
    code = "conflict"


class DiskFull(Refused):
    """Stands for any error that `disk.is_full` recognises. The API and the workers see to that."""

    status = 507
    code = "disk_full"

    def __init__(self) -> None:
        super().__init__(
            "The server's disk is full. Ask whoever runs it to free some space, then try again."
        )
