"""The Python API. The commands are a few lines each over it."""

from leian.api.finding import FindApi
from leian.api.reporting import ReportApi
from leian.api.statistics import StatisticsApi
from leian.api.verifying import VerifyApi
from leian.api.watching import WatchApi


class Leian(FindApi, ReportApi, StatisticsApi, VerifyApi, WatchApi):
    """A corpus of judgments, embedded or on a cluster as its settings say."""
