class Refused(Exception):
    """A request that the rules do not allow. The message is for the user, in plain words."""

    status = 400
    code = "invalid"

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        self.code = code or self.code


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
