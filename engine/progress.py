"""How long work tells its caller how far it is."""

from typing import Protocol


class Progress(Protocol):
    def __call__(self, task: str, done: int, total: int | None = None, note: str = "") -> None: ...


def silent(task: str, done: int, total: int | None = None, note: str = "") -> None:
    """Report to nobody."""
