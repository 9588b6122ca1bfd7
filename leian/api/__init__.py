"""The Python API. The commands are a few lines each over it."""

from leian.api.reporting import ReportApi
from leian.api.watching import WatchApi


class Leian(ReportApi, WatchApi):
    """A corpus of judgments, embedded or on a cluster as its settings say."""
