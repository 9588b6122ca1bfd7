"""The rate, base and first day of the interest that a prayer asks for or a ruling orders."""

from engine.law.held import InterestTerms
from engine.law.text.patterns import deferred
from engine.law.values.amounts import AMOUNT, find_amounts
from engine.law.values.dates import WRITTEN_DATE, read_date
from engine.law.values.rates import find_rates

_BASE = deferred(
    rf"{AMOUNT}[^，；元]{{0,6}}?(?:作?为|做为?)(?:计算)?(?:基[数础准]|本金)|按照?本金{AMOUNT}"
)
_SINCE = deferred(rf"[自从]({WRITTEN_DATE})|({WRITTEN_DATE})(?:起|开始|至)")
_FLOATING = deferred(
    "(?P<lpr>LPR|报价利率)|(?P<deposit>存款(?:基准)?利[率息])|(?P<loan>(?:[贷借]款|同期|同类|银行)(?:基准|同期|同类|同档次?)*的?利[率息])"
)
_BENCHMARKS = {"lpr": "贷款市场报价利率", "deposit": "银行存款利率", "loan": "银行贷款利率"}
_MARKUP = deferred(r"[^，；。]{0,12}?([\d.]{1,4}倍|[一二两三四]倍|(?:上浮|加[收计])[\d.]{1,5}%)")


def read_terms(words: str) -> InterestTerms | None:
    """Those of the first period, from folded text; None if it states none."""
    rates, floating = find_rates(words), _FLOATING.search(words)
    rate = rates[0] if rates and not (floating and floating.start() < rates[0].start) else None
    benchmark = None
    if floating and rate is None:
        markup = _MARKUP.match(words, floating.end())
        benchmark = _BENCHMARKS[str(floating.lastgroup)] + (markup[1] if markup else "")
    bases = find_amounts(base[0]) if (base := _BASE.search(words)) else ()
    since = _SINCE.search(words)
    terms = InterestTerms(
        rate.value if rate else None,
        benchmark,
        bases[-1].value if bases else None,
        read_date(since[1] or since[2]) if since else None,
    )
    return terms if terms != InterestTerms() else None


def is_less(ordered: InterestTerms | None, asked: InterestTerms | None) -> bool | None:
    """Whether less interest is ordered than was asked for; None if the terms do not tell."""
    if not ordered or not asked:
        return None
    less = [
        ordered.rate is not None and asked.rate is not None and ordered.rate < asked.rate - 0.3,
        ordered.base is not None and asked.base is not None and ordered.base < asked.base - 1,
        ordered.since is not None
        and asked.since is not None
        and (ordered.since - asked.since).days > 1,
        bool(
            ordered.benchmark
            and asked.benchmark
            and _is_marked_up(asked)
            and not _is_marked_up(ordered)
        ),
        bool(ordered.benchmark and not _is_marked_up(ordered) and (asked.rate or 0) > 7),
    ]
    if any(less):
        return True
    same_rate = (ordered.rate, ordered.benchmark) == (asked.rate, asked.benchmark) != (None, None)
    return False if same_rate and ordered.since and ordered.since == asked.since else None


def _is_marked_up(terms: InterestTerms) -> bool:
    return terms.benchmark not in _BENCHMARKS.values()
