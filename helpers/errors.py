"""The one error that users are meant to read."""


class WordspaceError(Exception):
    """Bad input or a missing resource. The message names the cause and, if known, the fix."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows these lines in place of a traceback.
        return [str(self)]
