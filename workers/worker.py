"""A worker: a Celery parent that sweeps, and one child that holds the models and runs chunks.

The parent never imports torch, since CUDA does not survive a fork. Where the child is spawned
instead, it imports this module and finds its tasks here, and its settings in the app's.
"""

import logging
import os
import socket
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import cache, cached_property
from typing import Any

from celery import bootsteps, current_app, shared_task, signals
from celery.schedules import crontab

from engine.backends import Backends
from engine.errors import InputError, LeianError, ModelError, SetupError, UnavailableError, failure
from engine.law.reference.causes import families
from engine.settings import Settings
from engine.store import versions
from engine.store.versions import Versioned
from workers import nightly, reparse
from workers.broker import CHUNK_TASK, Broker
from workers.execution import execute
from workers.jobs import QUEUES
from workers.store import leases, roster, routing

log = logging.getLogger(__name__)

_NIGHTLY_TASK = "leian.nightly"
_SWEEP_SECONDS = 2.0
_OUTAGE_SECONDS = 600  # how long to try to hand a chunk back while the database is down
_START_SECONDS = 300  # for the child to import torch and find its GPU
_CHUNK_SECONDS = 1800  # a chunk still running by then hangs, and its child is replaced
_QUEUES_OF_STAGE: dict[Versioned, Sequence[str]] = {
    "reader": QUEUES,
    "search": ("interactive", "rerank"),
    "lfesm": ("interactive", "rerank"),
    "answer": ("interactive", "answer"),
}


class _Worker:
    def __init__(self, settings: Settings, queues: Sequence[str], name: str) -> None:
        self.name = name
        self.queues = tuple(queues)
        self.backends = Backends(settings)

    @cached_property
    def broker(self) -> Broker:
        return Broker(self.backends)

    def start(self) -> bool:
        """Enrol, and start a reparse that is due; false if that must be tried again."""
        try:
            device = faiss = None
            if set(self.queues) != {"ingest"}:
                device = _find_device(self.backends.settings.models.device)
            if set(self.queues) != {"answer"}:
                faiss = self.backends.indexes.vectors.device
            with self.backends.database.write() as connection:
                roster.enrol(connection, roster.Worker(self.name, self.queues, device, faiss))
            log.info("worker %s: models on %s, FAISS on %s", self.name, device, faiss)
            self.publish_versions()
            self.start_reparse()
        except Exception as error:
            log.warning("%s", failure("worker_not_enrolled", reason=error))
            return False
        return True

    def publish_versions(self) -> None:
        """So that a client, which may have no models, can tell which results are outdated."""
        running: dict[Versioned, str] = {}
        for stage, queues in _QUEUES_OF_STAGE.items():
            if set(queues) & set(map(routing.plain, self.queues)):
                with suppress(ModelError, SetupError):  # the chunk that needs it reports it
                    running[stage] = self.backends.stage_version(stage)
        with self.backends.database.write() as connection:
            versions.publish(connection, running)

    def start_reparse(self) -> None:
        """Only workers start it, so that a client of another version cannot."""
        if "ingest" in self.queues:
            self.broker.send(reparse.start(self.backends)[1])

    def run_chunk(self, chunk_id: int, queue: str) -> None:
        try:
            self.publish_versions()
            self.broker.send(execute(self.backends, chunk_id, _OUTAGE_SECONDS))
            if queue == self.broker.queue("ingest"):
                self.backends.indexes.catch_up(wait=0)
        except LeianError as error:
            log.warning("%s", failure("chunk_held_up", id=chunk_id, reason=error))

    def start_nightly(self) -> None:
        self.start_reparse()
        self.broker.send(nightly.start(self.backends)[1])

    def sweep(self) -> None:
        patience = self.backends.settings.workers.lease_seconds / 2
        try:
            idle = self.broker.idle(self.queues)
            with self.backends.database.write() as connection:
                roster.check_in(connection, self.name)
                routing.rescue(connection)
                due = leases.sweep(connection, idle, patience)
            self.broker.send(due)
        except UnavailableError as error:
            log.warning("%s", error)

    def leave(self, **_signal: Any) -> None:
        with suppress(UnavailableError), self.backends.database.write() as connection:
            roster.leave(connection, self.name)


@cache
def _child() -> _Worker:
    """It opens connections of its own, and leaves those of a parent that forked it alone."""
    return _Worker(*current_app.conf.leian_worker)


@signals.worker_process_init.connect
def _start_child(**_signal: Any) -> None:
    """Celery would swallow a failure here, and the worker would never be enrolled."""
    child = _child()

    def persist() -> None:
        while not child.start():
            time.sleep(_SWEEP_SECONDS)

    if not child.start():
        threading.Thread(target=persist, daemon=True).start()


@shared_task(name=CHUNK_TASK, bind=True, time_limit=_CHUNK_SECONDS)
def _run_chunk(task: Any, chunk_id: int) -> None:
    _child().run_chunk(chunk_id, task.request.delivery_info["routing_key"])


@shared_task(name=_NIGHTLY_TASK, autoretry_for=(UnavailableError,), retry_backoff=60, max_retries=8)
def _start_nightly() -> None:
    _child().start_nightly()


def _sweeper(worker: _Worker) -> type:
    class Sweeper(bootsteps.StartStopStep):  # type: ignore[misc]
        """Part of the consumer, so that it starts again whenever Redis is reconnected."""

        timer: Any = None

        def start(self, consumer: Any) -> None:
            self.timer = consumer.timer.call_repeatedly(_SWEEP_SECONDS, worker.sweep)

        def stop(self, consumer: Any) -> None:
            if self.timer:
                self.timer.cancel()

        shutdown = stop

    return Sweeper


def _check_device(name: str) -> None:
    """Ask a short-lived process whether the device exists, so that this one stays free of torch."""
    with ProcessPoolExecutor(1) as pool:
        pool.submit(_find_device, name).result()


def _find_device(name: str) -> str:
    if name == "cpu":
        return name
    from engine.nn.device import choose_device

    return str(choose_device(name))


def serve(
    settings: Settings,
    queues: Sequence[str] = QUEUES,
    beat: bool = False,
    causes: Sequence[str] = (),
) -> None:
    """Run until stopped. With `beat`, also start each night's run.

    With `causes`, take their searches, and others only if no worker without `causes` would.
    """
    if unknown := set(queues) - set(QUEUES):
        raise InputError("queue_unknown", queue=min(unknown), queues=QUEUES)
    queues = routing.subscriptions(queues, families(causes) if causes else ())
    identity = (settings, queues, f"{socket.gethostname()}-{os.getpid()}")
    worker = _Worker(*identity)
    if settings.models.device != "auto":
        _check_device(settings.models.device)
    app, queue = worker.broker.app, worker.broker.queue
    hour, minute = map(int, settings.nightly.at.split(":"))
    tonight = {"task": _NIGHTLY_TASK, "schedule": crontab(minute, hour)}
    app.conf.update(
        timezone=settings.nightly.timezone.key,
        beat_schedule={
            "nightly": tonight | {"options": {"queue": queue(routing.route("rerank", "", queues))}}
        },
        worker_proc_alive_timeout=_START_SECONDS,
        imports=(__name__,),
        leian_worker=identity,
    )
    app.steps["consumer"].add(_sweeper(worker))
    signals.worker_shutdown.connect(worker.leave, weak=False)
    app.set_current()
    app.Worker(
        hostname=worker.name,
        queues=[queue(name) for name in queues],
        pool="prefork",
        concurrency=1,
        beat=beat,
        scheduler="celery.beat:Scheduler",
        loglevel="INFO",
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    ).start()
