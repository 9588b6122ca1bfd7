"""Word 97's binary .doc, which WPS also names .wps, and RTF."""

import re

from engine.errors import InputError, failure
from indexer.readers import sources
from indexer.readers.documents import web_pages

# Both keep a phonetic guide (拼音指南) as a field with no result, which readers drop with the
# character under it: EQ \* jc2 … \o\ad(\s\up 9(zhǎng),仉).
_GUIDED = re.compile(
    r"\x13( ?EQ [^\x13-\x15]{0,200}\\s\\up ?\d{1,3}\([^()]{0,40}\)[,;])"
    r"([^()\x13-\x15]{1,20})\) ?\x14?\x15"
)
_WIDE_FIELD = re.compile(
    rb"\x13\0(?: \0)?E\0Q\0 \0(?:[^\x13\x15].|[\x13\x15][^\0]){1,300}+\x15\0", re.DOTALL
)
_RTF_GUIDED = re.compile(
    r"\\\*\\fldinst(?=(?:(?!\\field).){0,600}?EQ )(?:(?!\\field).){0,2000}?"
    r"\\\\up ?\d{1,3}\([^()]{0,1000}\)[,;]([^()]{1,1000})\)",
    re.DOTALL,
)
_RTF_HIDDEN = re.compile(
    r"(?<!\\)\\(v|deleted)(?![a-z0])1?"
    r"(?:(?:(?!\\\1[ \\])[^{}]){0,20000}?(?=\\\1[0]|\\plain)|())"
)
_RTF_NOTE = re.compile(r"(?<!\\)\{(?:\\\*)?\\footnote(?![a-z])")
_ZERO_WIDTH = "\u200b"


def from_binary(content: bytes) -> str:
    """The body, without hidden or deleted text."""
    from office_oxide import Document, OfficeOxideError

    with sources.opening(failure("word_damaged")):
        try:
            page = Document.from_bytes(_WIDE_FIELD.sub(_unguided, content), "doc").to_html()
        except OfficeOxideError as error:
            if re.search("encrypt|password", str(error), re.IGNORECASE):
                raise InputError("file_encrypted") from None
            raise
    page = re.sub("(?<=<)(/?)header>", r"\1footer>", page)
    return web_pages.to_text(page).replace(_ZERO_WIDTH, "")


def _unguided(field: re.Match[bytes]) -> bytes:
    """The guided character alone, padded so that the file's offsets still hold."""
    written = field[0].decode("utf-16-le", "replace")
    guided = _GUIDED.fullmatch(written)
    if guided is None:
        return field[0]
    plain = _ZERO_WIDTH * guided.start(2) + guided[2]
    return plain.ljust(len(written), _ZERO_WIDTH).encode("utf-16-le")


def from_rtf(content: bytes, with_notes: bool = False) -> str:
    from striprtf.striprtf import rtf_to_text

    if not content.rstrip(b"\0 \r\n\t").endswith(b"}"):
        raise InputError("word_damaged")
    source = re.sub(rb"[\x80-\xff]", lambda byte: b"\\'%x" % byte[0][0], content).decode()
    source = _RTF_GUIDED.sub(_rtf_unguided, source)
    # \* makes the reader pass over the rest of a group.
    source = _RTF_HIDDEN.sub(lambda hidden: "" if hidden[2] is None else "\\*", source)
    if with_notes:
        source = _rtf_with_notes(source)
    source = re.sub(r"\\(?:nest)?cell(?![a-z])", r"\\tab", source)
    # The space keeps the reader from adding a link's address to its text.
    source = source.replace("\\fldinst{", "\\fldinst {")
    if "\\ansicpg936" in source[:200]:
        # Chinese editors write GBK under a Latin font too.
        source = source.replace("\\fcharset0", "\\fcharset134")
    with sources.opening(failure("word_damaged")):
        text: str = rtf_to_text(source, "gb18030", "leian-mark")
        # A character beyond the first plane is written as two halves.
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "leian-mark")
    return "\n".join(line.strip(" ").removesuffix("\t") for line in text.split("\n"))


def _rtf_with_notes(source: str) -> str:
    """Each footnote's group becomes a plain one, in the brackets 〔注：〕."""
    body, *notes = _RTF_NOTE.split(source)
    for at, rest in enumerate(notes):
        depth = 1
        for brace in re.finditer(r"\\.|[{}]", rest):
            if not (depth := depth + {"{": 1, "}": -1}.get(brace[0], 0)):
                note = re.sub(r"\\par(?![a-z])", " ", rest[: brace.start()])
                notes[at] = f"{{〔注：{note}〕{rest[brace.start() :]}"
                break
    return "".join([body, *notes])


def _rtf_unguided(field: re.Match[str]) -> str:
    """The braces of the instruction stay, so that its groups still close."""
    braces = re.findall("[{}]", field.string[field.start() : field.start(1)])
    return "".join(braces) + field[1]
