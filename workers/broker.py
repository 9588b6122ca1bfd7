"""Celery over Redis. A message only says which chunk to claim, so losing one loses nothing."""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qs, urlsplit

from celery import Celery
from kombu.exceptions import KombuError
from redis import RedisError
from tenacity import Retrying, retry_if_exception_type, stop_after_delay, wait_fixed

from engine.backends import Backends
from engine.errors import InputError, UnavailableError, failure
from engine.progress import Progress
from workers.jobs import INTERACTIVE, Job, Ticket
from workers.store import jobs, roster, routing
from workers.waiting import POLL_SECONDS, is_done

log = logging.getLogger(__name__)

CHUNK_TASK = "leian.chunk"

_SOCKET_SECONDS = 5
# On Redis the lowest number is served first, whichever queue it is in.
_URGENT = 0
_ORDINARY = 6
_WHEN_IDLE = 9
# How long a waiting caller bears with a database that is restarting, or a queue with no worker.
_GRACE_SECONDS = 20


def _priority(ticket: Ticket) -> int:
    """Reading a corpus again may take hours, and must not hold up a new ingest."""
    if routing.plain(ticket.queue) == "interactive":
        return _URGENT
    return _WHEN_IDLE if ticket.stage == "reparse" else _ORDINARY


def _verified(address: str) -> str:
    """kombu accepts any certificate unless it is told otherwise. The address may still say so."""
    given = parse_qs(urlsplit(address).query)
    if not address.startswith("rediss://") or "ssl_cert_reqs" in given:
        return address
    hostname = "" if "ssl_check_hostname" in given else "&ssl_check_hostname=true"
    return f"{address}{'&' if given else '?'}ssl_cert_reqs=required{hostname}"


class Broker:
    def __init__(self, backends: Backends) -> None:
        url = backends.settings.workers.broker
        address = url.get_secret_value() if url else ""
        if not address.startswith(("redis://", "rediss://")):
            raise InputError("broker_not_redis")
        address = _verified(address)
        self._corpus = backends.database.id
        self.app = Celery("leian", set_as_current=False)
        self.app.conf.update(
            broker_read_url=address,
            broker_write_url=address,
            broker_connection_max_retries=None,
            broker_connection_retry_on_startup=True,
            broker_transport_options={
                "socket_connect_timeout": _SOCKET_SECONDS,
                "socket_timeout": _SOCKET_SECONDS,
            },
            accept_content=["json"],
            task_ignore_result=True,
            # Only so that a busy worker holds no message back from an idle one: leases, and not
            # redelivery, are what recover a dead worker's chunk.
            task_acks_late=True,
            worker_prefetch_multiplier=1,
            worker_cancel_long_running_tasks_on_connection_loss=False,
            worker_enable_remote_control=False,
        )

    def queue(self, name: str) -> str:
        return f"leian.{self._corpus}.{name}"

    @contextmanager
    def connect(self) -> Iterator[Any]:
        with self.app.connection_for_write() as connection:
            try:
                connection.ensure_connection(max_retries=0)
                yield connection
            except (KombuError, RedisError, OSError) as error:
                raise UnavailableError(
                    "broker_down", address=connection.as_uri(), reason=str(error)
                ) from None

    def send(self, tickets: Sequence[Ticket]) -> None:
        """What cannot be sent now is found in SQL by the next sweep."""
        if not tickets:
            return
        try:
            with self.connect() as connection:
                for ticket in tickets:
                    self.app.send_task(
                        CHUNK_TASK,
                        (ticket.chunk_id,),
                        queue=self.queue(ticket.queue),
                        priority=_priority(ticket),
                        connection=connection,
                        retry=False,
                        ignore_result=True,
                    )
        except UnavailableError as error:
            log.warning("%s", failure("job_sent_later", reason=error))

    def idle(self, queues: Sequence[str]) -> list[str]:
        with self.connect() as connection:
            declare = connection.default_channel.queue_declare
            return [name for name in queues if not declare(self.queue(name)).message_count]


class CeleryRunner(Broker):
    def __init__(self, backends: Backends) -> None:
        super().__init__(backends)
        self.backends = backends

    def check(self) -> None:
        with self.connect():
            pass

    def keep_pace(self, job_id: int) -> None:
        """The workers do."""

    def work_on(self, job_id: int, seconds: float, progress: Progress) -> None:
        """The workers do."""

    def wait(self, job_id: int, progress: Progress) -> Job:
        patiently = Retrying(
            retry=retry_if_exception_type(UnavailableError),
            stop=stop_after_delay(_GRACE_SECONDS),
            wait=wait_fixed(POLL_SECONDS),
            reraise=True,
        )
        while not is_done(job := patiently(self._look_at, job_id), progress):
            time.sleep(POLL_SECONDS)
        return job

    def _look_at(self, job_id: int) -> Job:
        with self.backends.database.read() as connection:
            job = jobs.get(connection, job_id)
            unserved = sorted(roster.unserved(connection, job_id))
        if not unserved or job.failure:
            return job
        lack = failure("queue_unserved", queues=unserved)
        if job.kind in INTERACTIVE:
            raise UnavailableError.of(lack)
        return replace(job, failure=lack)
