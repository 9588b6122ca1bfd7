"""The tables. A change here needs a migration in `migrations/versions`."""

import datetime
import json
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    false,
)

from engine.errors import Failure
from engine.serialising import dump, load, rewritten, storable

REVISION = "0006"

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
    }
)

# SQLite only counts up by itself in a column of type INTEGER, which is 64 bits wide there.
Key = BigInteger().with_variant(Integer, "sqlite")


class Words(TypeDecorator[str]):
    """Text that may come from a user."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and storable(value)


class FailureJson(TypeDecorator[Failure]):
    """A failure's code and parameters, as JSON text."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Failure | None, dialect: Dialect) -> str | None:
        if value is None:
            return None
        return json.dumps(dump(rewritten(value, storable)), ensure_ascii=False)

    def process_result_value(self, value: str | None, dialect: Dialect) -> Failure | None:
        return None if value is None else load(Failure, json.loads(value))


class Moment(TypeDecorator[datetime.datetime]):
    """A time in UTC, which SQLite would hand back without its zone."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_result_value(self, value: Any, dialect: Dialect) -> datetime.datetime | None:
        if value is None:
            return None
        aware: datetime.datetime = value.replace(tzinfo=value.tzinfo or datetime.UTC)
        return aware.astimezone(datetime.UTC)


def _required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def _parent(name: str, target: str, **options: Any) -> Column[Any]:
    """The row goes when the one that it refers to is deleted."""
    return Column(name, Key, ForeignKey(target, ondelete="CASCADE"), **options)


def _created() -> Column[Any]:
    return _required("created_at", Moment, default=lambda: datetime.datetime.now(datetime.UTC))


# One row. `position` is the head of the change log; a writer holds its lock until it commits.
corpus = Table(
    "corpus",
    metadata,
    Column("id", Text, primary_key=True),
    _required("position", BigInteger),
    _required("judgments", BigInteger),
    Column("reader", Text),  # of every judgment, or of the job that reads them again; null if mixed
)

# A row a stage, with the version that the cluster's workers run.
versions = Table(
    "versions",
    metadata,
    Column("stage", Text, primary_key=True),
    Column("version", Text),
)

judgments = Table(
    "judgments",
    metadata,
    Column("key", Key, primary_key=True),
    _required("id", Words),  # the alias that is shown
    _required("fingerprint", Text, index=True),
    _required("revision", Integer),  # of `text`
    _required("reader", Text),  # the versions of the parser and the element schemas
    Column("case_number", Words, index=True),  # these two as `case_key` spells them
    Column("appealed_from", Words, index=True),
    Column("outcome", Text),
    Column("date", Date, index=True),
    _created(),
    _required("given", JSON),  # the source's own metadata
    _required("reading", JSON),  # the `Judgment`, packed, less its text
    _required("text", Words),
    _required("raw", LargeBinary),  # zlib
    _required("edits", Integer, server_default="0"),  # corrections to its text or metadata
    sqlite_autoincrement=True,
)

# What statistics count of a judgment: a `Digest`, in MessagePack, and the `reader` that made it.
digests = Table(
    "digests",
    metadata,
    _parent("key", "judgments.key", primary_key=True),
    _required("reader", Text),
    _required("digest", LargeBinary),
)

# `source` stands for a file or a `--source`, and is empty for the id made from the content.
# `fingerprint` is what that source last gave under the id, and `job_id` the ingest that saw it.
aliases = Table(
    "aliases",
    metadata,
    Column("id", Words, primary_key=True),
    Column("source", Text, primary_key=True),
    _parent("key", "judgments.key", primary_key=True, index=True),
    _required("fingerprint", Text),
    Column("job_id", BigInteger),
)

tombstones = Table(
    "tombstones",
    metadata,
    Column("fingerprint", Text, primary_key=True),
    Column("id", Words, primary_key=True, index=True),
    Column("case_number", Words),
    _required("key", BigInteger),
    _created(),
)

# The change log keeps each key's last change only. A key with no judgment was deleted.
changes = Table(
    "changes",
    metadata,
    Column("position", BigInteger, primary_key=True, autoincrement=False),
    _required("key", BigInteger, unique=True),
)

# A row for each transaction that wrote to the log, ending at `position`. Marks rise, and are partly
# random: once an older copy of the database is put back, positions recur but marks do not.
history = Table(
    "history",
    metadata,
    Column("mark", BigInteger, primary_key=True, autoincrement=False),
    _required("position", BigInteger),
)

# A row a cause family; `position` is where it last gained, lost or changed a judgment.
causes = Table(
    "causes",
    metadata,
    Column("name", Words, primary_key=True),
    _required("judgments", BigInteger),
    _required("position", BigInteger),
)

# The day on which each edition of a law took effect. One not `stored` is known from another's text.
editions = Table(
    "editions",
    metadata,
    Column("law", Words, primary_key=True),
    Column("edition", Date, primary_key=True),
    _required("stored", Boolean, default=False),
    Column("adopted_only", Boolean),  # `edition` is the day of adoption, for want of the other
)

articles = Table(
    "articles",
    metadata,
    Column("law", Words, primary_key=True),
    Column("article", Text, primary_key=True),
    Column("edition", Date, primary_key=True),
    _required("text", Words),
)

searches = Table(
    "searches",
    metadata,
    Column("id", Key, primary_key=True),
    _required("query", JSON),
    _parent("like_key", "judgments.key", index=True),
    _required("causes", JSON),
    _required("cause_inferred", Boolean),
    _required("versions", JSON),
    _required("log_position", BigInteger),
    _created(),
    _required("like_edits", Integer, server_default="0"),
    Column("owner", Text),  # a hash of the API key that made it, here and in the tables below
    # The search that this one repeats, for a report or at night; 0 for none, and null if unknown.
    Column("origin", BigInteger, index=True),
    sqlite_autoincrement=True,
)

hits = Table(
    "hits",
    metadata,
    _parent("search_id", "searches.id", primary_key=True),
    Column("rank", Integer, primary_key=True),
    _parent("key", "judgments.key", nullable=False, index=True),
    _required("score", Double),
    _required("detail", JSON),  # the rest of the `Hit`
    _required("edits", Integer, server_default="0"),  # the judgment's, when it was found
)

# The decided cases near a search, once they have been asked for.
pools = Table(
    "pools",
    metadata,
    _parent("search_id", "searches.id", primary_key=True),
    _required("pool", JSON),
)

# An answer about a file or an article has no `key`.
answers = Table(
    "answers",
    metadata,
    Column("id", Key, primary_key=True),
    _parent("search_id", "searches.id", index=True),
    _parent("key", "judgments.key"),
    Column("revision", Integer),
    Column("file", Words),
    _required("question", Words),
    _required("model", Text),
    _required("kind", Text),
    _required("spans", JSON),
    _required("evidence", JSON),
    _required("confidence", Double),
    Column("section", Text),
    Column("voice", Text),
    _required("lower_court", Boolean),
    _required("parsed", JSON),
    _required("source", Text, server_default="calqa"),
    _required("unsure", Boolean, server_default=false()),
    _created(),
    _required("edits", Integer, server_default="0"),  # the judgment's, when it was asked
    Column("reader", Text),
    Index(None, "key", "question"),
    sqlite_autoincrement=True,
)

# `ranking` is the keys and ids of the hits of `search_id`; it outlives a hit's deletion.
watches = Table(
    "watches",
    metadata,
    Column("id", Key, primary_key=True),
    _parent("search_id", "searches.id", nullable=False, index=True),
    Column("name", Words),
    _required("questions", JSON),
    _required("ranking", JSON),
    _created(),
    Column("owner", Text),
    Column("seen", JSON(none_as_null=True)),  # the keys that are not new; null for all of `ranking`
    Column("seen_at", Moment),
    sqlite_autoincrement=True,
)

# A pair match holds while the judgment stays at `position` and the models stay the same.
matches = Table(
    "matches",
    metadata,
    _parent("watch_id", "watches.id", primary_key=True),
    _parent("key", "judgments.key", primary_key=True, index=True),
    _required("position", BigInteger),
    _required("pair", LargeBinary),
)

# A job is done when it is `sealed` (all its rows are staged) and has no chunks left.
jobs = Table(
    "jobs",
    metadata,
    Column("id", Key, primary_key=True),
    _required("kind", Text),
    Column("name", Text, unique=True),  # for a job that must exist only once
    Column("signature", Text, index=True),  # of its input, so that the same command resumes it
    _required("options", JSON),
    _required("total", BigInteger, default=0),
    _required("finished", BigInteger, default=0),
    _required("sealed", Boolean, default=False),
    _required("cancelled", Boolean, default=False),
    _required("stopped", Boolean, default=False),
    Column("failure", FailureJson),  # why it is stopped, or what it waits for
    Column("error_kind", Text),
    Column("lfesm", Text),  # the model versions that it began with
    Column("calqa", Text),
    _created(),
    Column("owner", Text),
    Column("reading_until", Double),  # a lease, held by the process that stages its rows
    sqlite_autoincrement=True,
)

# `outcome` is null until the row is finished, when its staged `input` is dropped.
job_rows = Table(
    "job_rows",
    metadata,
    _parent("job_id", "jobs.id", primary_key=True),
    Column("number", BigInteger, primary_key=True),
    Column("id", Words),
    Column("file", Words),
    Column("line", BigInteger),
    Column("outcome", Text),
    Column("failure", FailureJson),  # why it failed, or a notice about it
    Column("search_id", BigInteger),
    Column("result", JSON(none_as_null=True)),
    Column("input", LargeBinary),
    Column("watch_id", BigInteger),  # in a nightly run
    Column("key", BigInteger),  # of the judgment that it stored, or is to read again
    Column("owner", Text),  # of `watch_id`
    Column("own_columns", JSON(none_as_null=True)),  # of a query sheet, kept for its exports
    Index(None, "job_id", "outcome"),
)

# Work still to do on rows `first` to `last`. Times are seconds by the database's clock.
chunks = Table(
    "chunks",
    metadata,
    Column("id", Key, primary_key=True),
    _parent("job_id", "jobs.id", nullable=False, index=True),
    _required("stage", Text),
    _required("queue", Text),
    _required("first", BigInteger),
    _required("last", BigInteger),
    _required("attempts", Integer, default=0),
    _required("token", Integer, default=0),
    Column("leased_until", Double),
    _required("sent_at", Double),
    sqlite_autoincrement=True,
)

workers = Table(
    "workers",
    metadata,
    Column("name", Words, primary_key=True),
    _required("queues", JSON),
    Column("device", Text),
    Column("faiss", Text),
    _required("seen_at", Double),
)
