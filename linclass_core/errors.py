"""The one exception that users are meant to see."""


class InputError(ValueError):
    """Data or options that cannot be used. The message is one sentence that says what to do."""
