"""Taking out of a text what websites, vendors and PDF layout put into it, and nothing else."""

import html
import html.entities
import re
from collections.abc import Callable

from engine.law.text.characters import simplified, without_radicals
from engine.law.text.conversions import unescaped, without_formulas, without_page_breaks
from engine.law.text.patterns import deferred
from engine.law.text.spacing import mend_spacing
from engine.law.text.tables import with_labelled_figures

# Removing one thing can uncover another (an escaped tag), so cleaning repeats until it settles.
_MOST_PASSES = 6

_INVISIBLE = deferred(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060\ud800-\udfff\ufeff\ufffe\uffff]"
)
_ENTITY = deferred(
    r"&(?:amp;)*+(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,8})[;；]|&(?:amp;)++"
)

_BLOCKS = "p|div|br|hr|tr|li|ul|ol|h[1-6]|table|tbody|thead|html|head|body|title|center|pre"
_INLINE = "span|font|a|b|i|u|em|strong|sub|sup|td|th|col|colgroup|img|meta|link|[ovw]:\\w+|st1:\\w+"
_ATTRIBUTES = r"(?:\s[^<>]{0,2000}+)?/?>"
# A lone <b> or <script> may be somebody's words. Layout tags show that the text is a web page.
_MARKUP = deferred(rf"<(?:/?(?:{_BLOCKS}|span|font){_ATTRIBUTES}|!--|!doctype)", re.I)
_HIDDEN = deferred(r"<!--[^<]*?-->|<(style|script)\b[^<>]*+>[^<]*+</\1>|<[!?][a-z\[][^<>]*+>", re.I)
_BLOCK_TAG = deferred(rf"</?(?:{_BLOCKS}){_ATTRIBUTES}", re.I)
_INLINE_TAG = deferred(rf"</?(?:{_INLINE}){_ATTRIBUTES}", re.I)

# A reseller's watermark, and the sales pitch that leads up to it.
_VENDOR = deferred(
    r"(?:马[ -]?克[ -]?(?:数[ -]?据[ -]?官?网|(?<= )团 队)|macrodatas\.cn/?)(?:”|整理|提供){0,2}"
)
_PITCH = deferred(
    r"(?:(?:更多(?:数据|信息|内容)?|(?:数据)?来[源自]于?|关注|微信|公众号|百度|请?搜索|请?访问|"
    r"[该本]?数据由)[：: -]{0,2}){0,6}“?(?:https?://)?(?:www\.)?\Z"
)
_LONGEST_PITCH = 60
_SIDE_HEADING = "[一二再]审(?:(?:请求|答辩)情况|法院查明|法院认为)|本院查明"
# Each row is a cue, which makes the search cheap, and the pattern to remove where the cue occurs.
_FURNITURE = tuple(
    (cue, re.compile(pattern, re.M))
    for cue, pattern in (
        # The line under the title on 裁判文书网.
        (
            "浏览",
            r"(?:发布|提交)(?:日期|时间)[：:] ?[\d-]{8,10}\s{0,4}浏览(?:次数)?[：:] ?\d{0,9} ?次",
        ),
        ("发布日期", r"^发布日期[：:] ?[\d-]{8,10}$"),
        ("浏览：", r"^浏览：\d{0,9}次$"),
        ("文书内容", r"\A文书内容[：:]?"),
        ("{C}", r"\{C\}"),
        ("的位置", r"您?(?:当前|现在|所在)的位置[：:] ?首页(?: ?>{1,2} ?[一-鿿]{2,4}){0,4}、?"),
        ("打印", r"[【\[](?:打印|关闭)(?:本页|此页|窗口)?[】\]]|^(?:点击下载文书|打印本页)$"),
        # A legal database's side headings: an empty one, and those that no court writes.
        ("情况\n", rf"^(?:{_SIDE_HEADING})\n(?=(?:{_SIDE_HEADING})\n)"),
        ("情况\n", r"^(?:[一二再]审(?:请求|答辩)情况|案件[概描]述|审理经过|审判(?:人员|日期))\n"),
        # The stump of an inline style (font-size: 26pt">) before a heading.
        ("p t", r"p t;?[”\"]>"),
        # Word's page-number fields, and page footers.
        (
            "PAGE",
            r"—?[?。]PAGE(?:[\\＼][*＊][A-Za-z]{1,12})?[?。](?:-?\d{1,3}-?[?。])?—?|(?<=\s)PAGE\Z",
        ),
        ("页", r"第 ?\d{1,4} ?页[，,/ ]{0,3}共 ?\d{1,4} ?页|第(?<![^\n]第) ?\d{1,4} ?页(?:\n|\Z)"),
        ("??", r"^\?\?(?:\n|\Z)"),
        ("-", r"-(?<![^\n]-) ?\d{1,3} ?-(?:\n|\Z)"),
    )
)
# Exports that cannot hold a line break write 、 or \n in its place.
_STAND_IN_BREAKS = (
    re.compile("、(?<=[。；：:]、)"),
    re.compile(r"[\\/]n(?<![A-Za-z0-9].n)(?=[一-鿿])"),
)
_BLANK_LINES = deferred(r"\n\n\n+")

_WITHHELD = deferred(r"(?<![^\s书案次])不公开理由[：:\s]{0,4}([^\n]{0,100})")
_LONGEST_STUB = 400


def clean(raw: str) -> str:
    """The text that is stored, and that every span counts in."""
    return _settled(raw, lambda text: simplified(_clean_once(_mend_once(text))))


def unmended(raw: str) -> str:
    """Without furniture, but with the source's own characters, as 05f36e6 stored a text.

    Its fingerprints and tombstones are of this text, so a new repair belongs in `_mend_once`.
    """
    return _settled(raw, _clean_once)


def _settled(text: str, step: Callable[[str], str]) -> str:
    for _ in range(_MOST_PASSES):
        text, before = step(text), text
        if text == before:
            break
    return text


def clean_line(raw: str) -> str:
    """A title or another short value, on one line. Anything like a tag in it is its text."""
    line = " ".join(_INVISIBLE.sub("", _ENTITY.sub(_unescape, unescaped(raw))).split())
    return simplified(without_radicals(line))


def withheld_reason(text: str) -> str | None:
    """Why the court published only a stub (不公开理由); None for any other text."""
    match = _WITHHELD.search(text) if len(text) <= _LONGEST_STUB else None
    if match is None or "本院" in text:
        return None
    return match[1].strip() or "未说明"


def _mend_once(text: str) -> str:
    text = "\n".join(unescaped(without_formulas(without_radicals(text))).splitlines())
    return with_labelled_figures(without_page_breaks(text))


def _clean_once(text: str) -> str:
    text = _ENTITY.sub(_unescape, text)
    text = _INVISIBLE.sub("", "\n".join(text.splitlines())).replace("\xa0", " ")
    if _MARKUP.search(text):
        text = _INLINE_TAG.sub("", _BLOCK_TAG.sub("\n", _HIDDEN.sub("", text)))
    for cue, pattern in _FURNITURE:
        if cue in text:
            text = pattern.sub("", text)
    text = _without_watermarks(text)
    for stand_in in _STAND_IN_BREAKS:
        text = stand_in.sub("\n", text)
    text = "\n".join(line.strip() for line in text.split("\n"))
    return _BLANK_LINES.sub("\n\n", mend_spacing(text)).strip()


def _without_watermarks(text: str) -> str:
    kept = []
    position = 0
    for vendor in _VENDOR.finditer(text):
        pitch = _PITCH.search(text, max(position, vendor.start() - _LONGEST_PITCH), vendor.start())
        start, end = (pitch or vendor).start(), vendor.end()
        if text[start - 1 : start] + text[end : end + 1] in ("（）", "()", "【】"):
            start, end = start - 1, end + 1
        kept.append(text[position:start])
        position = end
    return "".join(kept) + text[position:]


def _unescape(match: re.Match[str]) -> str:
    if match[1] is None:
        return "&"
    if match[1].startswith("#"):
        return html.unescape(f"&{match[1]};")
    return html.entities.html5.get(f"{match[1]};", f"&{match[1]}{match[0][-1]}")
