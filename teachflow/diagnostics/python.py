"""Errors for a learner's Python, where it meets teachflow."""


def mistake(kind: type[Exception], message: str) -> Exception:
    """An ordinary Python error, which IPython shows without teachflow's frames."""
    error = kind(message)
    vars(error)["_render_traceback_"] = lambda: [f"{kind.__name__}: {message}"]
    return error
