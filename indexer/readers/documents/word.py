"""Word's XML (.docx, and the single files of Word 2003 and later), as Word would print it."""

import zipfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import IO, Any

from lxml import etree

from engine.errors import InputError, failure
from indexer.readers import sources
from indexer.readers.documents.word_numbering import Numbering, Styles, attribute, child, tag
from indexer.readers.limits import DOCUMENT_BYTES, ROW_CHARACTERS

_MARKS = {"br": "\n", "cr": "\n", "tab": "\t", "noBreakHyphen": "-"}
# Deleted and moved text, a phonetic guide, properties, and the copy of a text box for older Word.
_UNREAD = {"del", "moveFrom", "rt", "pPr", "rPr", "sectPr", "Fallback"}
_MARKED_NOTES = {"footnote", "endnote"}
_NOTES = {*_MARKED_NOTES, "hdr", "ftr"}
_LITERAL = (
    ".//*[self::w:p or parent::w:r and "
    "(self::w:t or self::w:tab or self::w:br or self::w:cr or self::w:noBreakHyphen)]"
    "[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::*[local-name()='Fallback'])]"
)
_DAMAGED = failure("word_damaged")


@dataclass(frozen=True)
class WordText:
    """`literal` has every run, hidden or not, and no automatic numbers: see `Record.formerly`."""

    shown: str
    literal: str


def from_package(
    stream: IO[bytes],
    archive: zipfile.ZipFile,
    embedded: Callable[[bytes], str],
    with_notes: bool = False,
) -> WordText:
    """The body. `embedded` reads a file that stands in it whole (an altChunk).

    `with_notes`, each footnote and endnote stands in brackets where its mark is.
    """
    import docx

    sources.check_package(archive, DOCUMENT_BYTES)
    with sources.opening(_DAMAGED):
        document = docx.Document(stream)
        body = document.element.body
        parts = {
            id: (link.reltype.rpartition("/")[2], link.target_part)
            for id, link in document.part.rels.items()
            if not link.is_external
        }
        roots = [part.element for kind, part in parts.values() if kind in ("styles", "numbering")]
        chunks = {id: part.blob for id, (kind, part) in parts.items() if kind.lower() == "afchunk"}
        notes = [
            etree.fromstring(part.blob, _parser())
            for kind, part in parts.values()
            if with_notes and kind in ("footnotes", "endnotes")
        ]
        texts = {id: embedded(blob) for id, blob in chunks.items()}
        shown = _Printer(roots, texts, notes if with_notes else None).text(body)
        runs = ("\n" if tag(n) == "p" else _MARKS.get(tag(n), n.text) for n in body.xpath(_LITERAL))
        return WordText(shown, "".join(filter(None, runs)))


def is_single_file(sample: str) -> bool:
    top = sample[:4000].lstrip()
    return top.startswith("<") and ("<w:wordDocument" in top or "<pkg:package" in top)


def from_single_file(content: bytes, with_notes: bool = False) -> str:
    with sources.opening(_DAMAGED):
        root = etree.fromstring(content.lstrip(), _parser())
        roots = list(root.iter("{*}styles", "{*}numbering", "{*}lists"))
        return _Printer(roots, {}, [root] if with_notes else None).text(next(root.iter("{*}body")))


def _parser() -> Any:
    return etree.XMLParser(resolve_entities=False, huge_tree=True, remove_comments=True)


class _Printer:
    def __init__(
        self, roots: list[Any], chunks: Mapping[str, str], notes: list[Any] | None
    ) -> None:
        self.with_notes = notes is not None
        self.notes = {
            (tag(note), attribute(note, "id")): note
            for root in notes or ()
            for note in root.iter("{*}footnote", "{*}endnote")
        }
        self.styles = Styles(roots)
        self.numbering = Numbering(roots, self.styles)
        self.chunks = chunks
        self.characters = 0

    def text(self, node: Any) -> str:
        return "".join(self._pieces(node)).strip("\n")

    def _pieces(self, parent: Any) -> Iterator[str]:
        for node in parent.iterchildren("{*}*"):
            name = tag(node)
            if self.with_notes and (kind := name.removesuffix("Reference")) in _MARKED_NOTES:
                # Word 2003 has the note itself in the place of its mark. Each is printed once.
                note = node if name == kind else self.notes.pop((kind, attribute(node, "id")), None)
                yield "" if note is None else f"〔注：{' '.join(self.text(note).split())}〕"
            if name in _UNREAD or name in _NOTES or self._is_unseen(node, name):
                continue
            if name == "t":
                yield node.text or ""
            elif name in _MARKS:
                yield _MARKS[name]
            elif name == "altChunk":
                yield self._counted(f"\n{self.chunks[attribute(node, 'id') or '']}")
            elif name == "tr":
                yield "\n" + self._row(node)
            else:
                if name == "p":
                    yield "\n" + self._counted(self.numbering.label(node))
                yield from self._pieces(node)

    def _row(self, row: Any) -> str:
        cells = [self.text(cell) for cell in row.iterchildren("{*}tc", "{*}sdt")]
        return "\t".join(cells)

    def _is_unseen(self, node: Any, name: str) -> bool:
        if name == "annotation":
            return attribute(node, "type") in ("Word.Deletion", "Word.Comment")
        if name == "tr":
            return child(node, "trPr", "del") is not None
        return name == "r" and self.styles.hides(node)

    def _counted(self, text: str) -> str:
        """A label or an embedded file can be repeated at little cost to the file's size."""
        self.characters += len(text)
        if self.characters > ROW_CHARACTERS:
            raise InputError("file_too_long", limit=ROW_CHARACTERS)
        return text
