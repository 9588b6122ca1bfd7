"""Add, revise and delete judgments, keeping their identity (docs/internals/architecture.md)."""

import hashlib
from dataclasses import dataclass, replace
from typing import Any, Literal

import sqlalchemy as sql
from sqlalchemy import Connection

from engine.errors import Failure, failure
from engine.law.elements.schema_files import Schemas
from engine.law.judgment import Judgment, Metadata
from engine.law.text.bigrams import bigrams, without_particulars
from engine.law.text.identity import content_id
from engine.serialising import load
from engine.store import digests
from engine.store.changes import Log
from engine.store.judgments import judgment_of
from engine.store.readings import SourceReading, StoredSource, raw_text
from engine.store.tables import Words, aliases, judgments, tombstones

Fate = Literal["added", "updated", "duplicate", "rejected"]

CONTENT = ""  # the source of the id that is made from a judgment's content
# A correction keeps this share of the shorter text's bigrams. Unrelated cases seldom share half.
_LIKE_TEXT = 0.7

# Run for every row of an ingest, and building a statement takes longer than running it.
_ID, _FINGERPRINT = sql.bindparam("id", type_=Words), sql.bindparam("content", type_=Words)
_TOMBSTONE = tombstones.select().where(
    (tombstones.c.fingerprint == _FINGERPRINT)
    | ((tombstones.c.id == _ID) & (tombstones.c.case_number == sql.bindparam("number")))
)
_NAMESAKES = (
    sql.select(aliases, judgments.c.case_number, judgments.c.id.label("shown"))
    .join(judgments)
    .where(aliases.c.id == _ID)
)
_WITH_CONTENT = sql.select(judgments.c.key).where(judgments.c.fingerprint == _FINGERPRINT)
_ADD_JUDGMENT, _ADD_ALIAS = judgments.insert().returning(judgments.c.key), aliases.insert()


def source_id(source: str) -> str:
    return hashlib.sha256(source.encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Intake:
    """Writes to the corpus, inside `changing`."""

    connection: Connection
    log: Log
    schemas: Schemas

    def put(
        self,
        reading: SourceReading,
        id: str | None,
        source: str,
        job_id: int,
        restore: bool = False,
        named: bool = False,
    ) -> tuple[Fate, Failure | None, int | None]:
        """Store what `source` gives under `id`; returns its fate, any notice, and its key.

        A source that the user `named` vouches for its ids. A file's path does not: names recur.
        """
        if grave := self._tombstone(reading, id):
            if not restore:
                deleted = f"{grave.created_at:%Y-%m-%d}"
                return "rejected", failure("row_was_deleted", day=deleted), None
            self.connection.execute(tombstones.delete().filter_by(key=grave.key))
        source = source_id(source)
        namesakes = self._namesakes(id)
        unchanged = [
            n for n in namesakes if (n.source, n.fingerprint) == (source, reading.fingerprint)
        ]
        # Lazy, since telling may take both texts.
        versions = (n for n in namesakes if self._revises(n, reading, source, job_id, named))

        fate: Fate
        if key := unchanged[0].key if unchanged else self._with_content(reading):
            fate = "duplicate"
            self._complete(key, reading.given)
        elif len(earlier := {namesake.key for namesake in versions}) == 1:
            fate, key = "updated", earlier.pop()
            old = self._row(key)
            self._correct(old, self._with_missing(reading, load(Metadata, old.given)))
        else:
            fate, key = "added", self._insert(reading, id)
        if id is None:
            return fate, None, key

        alias = {"id": id, "source": source, "key": key}
        if fate != "added":
            self.connection.execute(aliases.delete().filter_by(**alias))
        self.connection.execute(
            _ADD_ALIAS, alias | {"fingerprint": reading.fingerprint, "job_id": job_id}
        )
        if all(namesake.key == key for namesake in namesakes):
            if fate == "duplicate" and not namesakes:
                self._show_as(key, id, instead_of=self._content_id(key))
            return fate, None, key
        for sharer in {key, *(n.key for n in namesakes if n.shown == id)}:
            self._show_as(sharer, self._content_id(sharer), instead_of=id)
        own = self._content_id(key)
        return fate, failure("row_id_shared", id=id, own=own), key

    def identified(self, reading: SourceReading, formerly: str | None) -> SourceReading:
        """The reading, under its former fingerprint if it was stored or deleted under that."""
        if formerly:
            former = replace(reading, fingerprint=formerly)
            if self._tombstone(former, None) or self._with_content(former):
                return former
        return reading

    def reread(self, source: StoredSource, reading: SourceReading) -> None:
        """Store a new reading of `source`, unless the judgment was corrected or deleted since."""
        select = judgments.select().filter_by(key=source.key, edits=source.edits)
        if (row := self.connection.execute(select).first()) and row.reader != reading.reader:
            self._replace(row, reading, row.edits)

    def delete(self, key: int) -> None:
        """Its hits, answers and pair matches go with it. Tombstones keep it from coming back."""
        row = self._row(key)
        known = self.connection.execute(
            sql.select(*aliases.c["fingerprint", "id"]).filter_by(key=key)
        )
        for content, id in {(row.fingerprint, row.id), *map(tuple, known)}:
            self.connection.execute(tombstones.delete().filter_by(fingerprint=content, id=id))
            grave = {"fingerprint": content, "id": id, "case_number": row.case_number, "key": key}
            self.connection.execute(tombstones.insert(), grave)
        self.connection.execute(judgments.delete().filter_by(key=key))
        self.log.record(key, row.reading["causes"], None)

    def _revises(
        self, namesake: Any, reading: SourceReading, source: str, job_id: int, named: bool
    ) -> bool:
        """Whether a judgment with the same id and another text is the same judgment."""
        if namesake.source == source and namesake.job_id == job_id:
            return False
        if namesake.case_number and reading.case_key:
            return bool(namesake.case_number == reading.case_key)
        return namesake.source == source and (
            named or _alike(judgment_of(self._row(namesake.key)), reading.judgment)
        )

    def _row(self, key: int) -> Any:
        return self.connection.execute(judgments.select().filter_by(key=key)).one()

    def _tombstone(self, reading: SourceReading, id: str | None) -> Any:
        sought = {"content": reading.fingerprint, "id": id, "number": reading.case_key or None}
        return self.connection.execute(_TOMBSTONE, sought).first()

    def _namesakes(self, id: str | None) -> list[Any]:
        return [] if id is None else list(self.connection.execute(_NAMESAKES, {"id": id}))

    def _with_content(self, reading: SourceReading) -> int | None:
        key: int | None = self.connection.scalar(_WITH_CONTENT, {"content": reading.fingerprint})
        return key

    def _content_id(self, key: int) -> str:
        select = sql.select(aliases.c.id).filter_by(key=key, source=CONTENT)
        return str(self.connection.execute(select).scalar_one())

    def _show_as(self, key: int, id: str, instead_of: str) -> None:
        self.connection.execute(judgments.update().filter_by(key=key, id=instead_of).values(id=id))

    def _insert(self, reading: SourceReading, id: str | None) -> int:
        own = content_id(reading.fingerprint)
        # A judgment that began with this content and was revised since still has that id.
        while self._namesakes(own):
            own += "x"
        values = {**reading.columns, "id": id or own, "revision": 1}
        key = int(self.connection.execute(_ADD_JUDGMENT, values).scalar_one())
        alias = {"id": own, "source": CONTENT, "key": key, "fingerprint": reading.fingerprint}
        self.connection.execute(_ADD_ALIAS, alias)
        digests.add(self.connection, key, reading.reader, reading.digest)
        self.log.record(key, None, reading.causes)
        self.log.readers.add(reading.reader)
        return key

    def _correct(self, row: Any, reading: SourceReading) -> None:
        """A source changed the text or the metadata. That outdates what was made from them."""
        self._replace(row, reading, row.edits + _reads_otherwise(row, reading))

    def _replace(self, row: Any, reading: SourceReading, edits: int) -> None:
        revision = row.revision + (row.text != reading.text)
        update = judgments.update().filter_by(key=row.key)
        self.connection.execute(update, {**reading.columns, "revision": revision, "edits": edits})
        digests.remove(self.connection, row.key)
        digests.add(self.connection, row.key, reading.reader, reading.digest)
        self.log.readers.add(reading.reader)
        if _reads_otherwise(row, reading):
            self.log.record(row.key, row.reading["causes"], reading.causes)

    def _with_missing(self, reading: SourceReading, offered: Metadata) -> SourceReading:
        given = _filled(reading.given, offered)
        return (
            reading
            if given == reading.given
            else SourceReading.of(reading.raw, given, self.schemas)
        )

    def _complete(self, key: int, offered: Metadata) -> None:
        row = self._row(key)
        had = load(Metadata, row.given)
        if (given := _filled(had, offered)) != had:
            self._correct(row, SourceReading.of(raw_text(row.raw), given, self.schemas))


def _reads_otherwise(row: Any, reading: SourceReading) -> bool:
    return bool(row.text != reading.text or row.reading != reading.columns["reading"])


def _filled(given: Metadata, offered: Metadata) -> Metadata:
    return replace(offered, **{name: value for name, value in vars(given).items() if value})


def _alike(old: Judgment, new: Judgment) -> bool:
    """Whether one may be the other, corrected. Serial suits differ in little but the names."""
    one, other = bigrams(old.text), bigrams(new.text)
    shorter = min(len(one), len(other))
    if not shorter or len(one & other) < _LIKE_TEXT * shorter:
        return False
    names = ({party.name for party in judgment.parties} for judgment in (old, new))
    fewer, more = sorted(names, key=len)
    return all(any(_same_party(name, known) for known in more) for name in fewer)


def _same_party(one: str, other: str) -> bool:
    """A correction may mask a name, shorten it, or mend one character of it."""
    if one in other or other in one:
        return True
    if any(without_particulars(name).strip() != name for name in (one, other)):
        return one[0] == other[0]
    return len(one) == len(other) > 2 and sum(map(str.__ne__, one, other)) == 1
