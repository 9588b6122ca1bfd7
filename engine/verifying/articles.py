"""Whether a cited article is in the stored laws. Only a stored edition can show one wrong."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from engine.backends import Backends
from engine.index.text import fields
from engine.law.drafts.articles import CitedProvision
from engine.law.drafts.paragraphs import has_part, last_article, shows_paragraphs
from engine.law.drafts.wording import Letters
from engine.law.statutes.editions import Edition, repealed_on, status_today
from engine.law.statutes.provisions import Provision, format_article
from engine.law.statutes.successors import successors
from engine.results.answers import Span
from engine.results.verification import Finding, Reason, Source
from engine.store import statutes

# A server checks many drafts against the same laws.
_letters = lru_cache(maxsize=32768)(Letters)


@dataclass(frozen=True)
class Article:
    """An article's text in one edition, as a source. `number` is None for several in a row."""

    law: str
    number: str | None
    edition: Edition
    letters: Letters

    @property
    def name(self) -> str:
        return format_article(self.law, self.number)

    def source(self, passage: Span | None = None) -> Source:
        text = self.letters.source
        return Source(
            self.name, date=self.edition.since, passage=passage or Span(text, 0, len(text))
        )


class Law:
    """Every known edition of a law, the latest first. One that is not stored has no articles."""

    def __init__(self, name: str, editions: dict[Edition, dict[str, str]]) -> None:
        self.name, self.editions = name, dict(reversed(editions.items()))

    @cached_property
    def articles(self) -> list[Article]:
        return [
            Article(self.name, number, edition, _letters(text))
            for edition, texts in self.editions.items()
            for number, text in texts.items()
        ]

    @property
    def latest(self) -> Edition | None:
        """The one in force, or the last before its repeal."""
        return next((one for one in self.editions if one.since <= datetime.date.today()), None)

    def meant(self, cited: CitedProvision) -> list[Edition]:
        """The editions that the draft may mean. One adopted in a year may begin in the next."""
        named = [one for one in self.editions if cited.year in (one.since.year, one.since.year - 1)]
        if cited.year or cited.earlier:
            return named or list(self.editions)
        return [self.latest] if self.latest else list(self.editions)

    def can_refute(self, cited: CitedProvision) -> bool:
        """Whether every edition that the draft may mean is stored."""
        return bool(self.editions) and all(self.editions[one] for one in self.meant(cited))

    def texts(self, cited: CitedProvision) -> list[Article]:
        """The article in each stored edition, or in those that the draft names by their year."""
        only = self.meant(cited) if cited.year and self.can_refute(cited) else self.editions
        return [
            one
            for one in self.articles
            if one.edition in only and cited.article in (None, one.number)
        ]

    def caveat(self) -> list[str]:
        """For a difference, which may be one of editions."""
        stored = "、".join(str(one.since) for one, texts in self.editions.items() if texts)
        if all(self.editions.values()):
            return []
        return [f"只核对了库中的版本（{stored}），此法其他版本的条号和文字可能不同"]

    def standing(self, article: Article) -> list[str]:
        status = status_today(self.name, article.edition, self.editions)[1]
        if (repealed := repealed_on(self.name)) and repealed <= datetime.date.today():
            heirs = "、".join(
                format_article(*one) for one in successors(self.name, article.number or "")
            )
            return [f"此法自 {repealed} 起废止" + (f"，对应{heirs}" if heirs else "")]
        if status == "amended":
            return [f"这是 {article.edition.since} 的版本，此法其后已修改，条号和文字可能不同"]
        return ["这一版本尚未施行"] if status == "pending" else []


class Laws:
    """The stored laws, each read once for a draft."""

    def __init__(self, backends: Backends) -> None:
        self._backends = backends
        self._read: dict[str, Law] = {}

    def __getitem__(self, name: str) -> Law:
        if name not in self._read:
            with self._backends.database.read() as connection:
                self._read[name] = Law(name, statutes.whole(connection, name))
        return self._read[name]

    @cached_property
    def _names(self) -> list[str]:
        with self._backends.database.read() as connection:
            return sorted(statutes.stored_editions(connection))

    def every_article(self, first: str | None = None) -> Iterator[Article]:
        """Those of the law `first`, then of the laws in force, then of the repealed."""
        for name in sorted(self._names, key=lambda name: (name != first, bool(repealed_on(name)))):
            yield from self[name].articles

    def check(self, cited: CitedProvision) -> Finding:
        if cited.law is None:
            return Finding("not_in_corpus", "law_not_named", ("文稿没有写明是哪部法律",))
        law = self[cited.law]
        if not law.articles:
            return self._unknown(cited, "law_not_stored", "库中没有这部法律的文本")
        if not (texts := law.texts(cited)):
            return self._absent(law, cited)
        laid_out = {one.edition: shows_paragraphs(law.editions[one.edition]) for one in texts}
        parts = {
            one: [has_part(one.letters.source, part, laid_out[one.edition]) for part in cited.parts]
            for one in texts
        }
        if not (having := [one for one in texts if False not in parts[one]]):
            note = f"库中的{texts[0].name}没有所引的款、项"
            if not law.can_refute(cited):
                return self._unknown(cited, "edition_not_stored", note, *law.caveat())
            return Finding("differing", "no_such_part", (note, *law.caveat()), (texts[0].source(),))
        best = next((one for one in having if one.edition in law.meant(cited)), having[0])
        if cited.year and not any(law.editions[one] for one in law.meant(cited)):
            note = f"库中没有 {cited.year} 年的版本"
            return Finding("not_in_corpus", "edition_not_stored", (note,), (best.source(),))
        notes = law.standing(best) + ["库中的条文未分款，款数未核对"] * (None in parts[best])
        return Finding("found", None, tuple(notes), (best.source(),))

    def _absent(self, law: Law, cited: CitedProvision) -> Finding:
        """A law may be stored in part, so only its last article, or the next, shows a gap."""
        number, _, inserted = (cited.article or "").partition("-")
        meant = [law.editions[one] for one in law.meant(cited)]
        ends = [last_article(texts) for texts in meant]
        if all(end and int(number) > end for end in ends):
            note = f"《{law.name}》只有 {max(filter(None, ends))} 条"
        elif inserted and all({number, str(int(number) + 1)} <= texts.keys() for texts in meant):
            note = f"库中的《{law.name}》没有这一条"
        else:
            reason: Reason = "article_not_stored" if law.can_refute(cited) else "edition_not_stored"
            return self._unknown(cited, reason, "库中这部法律的文本里没有这一条", *law.caveat())
        return Finding("differing", "no_such_article", (note, *law.caveat()))

    def _unknown(self, cited: CitedProvision, reason: Reason, *notes: str) -> Finding:
        citing = fields.citing_any([Provision(cited.law or "", cited.article)])
        count = self._backends.indexes.text.find(citing, "date", 0, 0, 0).total
        return Finding(
            "not_in_corpus", reason, (*notes, *[f"有 {count} 份文书引用此条"] * bool(count))
        )
