"""The only retry in the tests."""

import warnings


def starting(start, failures):
    """A server's port may be taken after it was chosen, and a browser may time out on a busy machine."""
    try:
        return start()
    except failures as error:
        warnings.warn(f"Starting once more after: {error}", stacklevel=2)
        return start()
