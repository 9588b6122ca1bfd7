"""Yes, no or unknown: CALQA's guess and the ranker's opinion weighed, and then given grounds."""

from collections.abc import Iterator
from operator import attrgetter
from typing import cast

from engine.answering import confidence, signs
from engine.answering.inquiry import Inquiry
from engine.law.questions.premises import is_spoken_of, is_the_other_way_round
from engine.law.text.sentences import Bounds
from engine.results.answers import Answer, Kind


def weighed(inquiry: Inquiry, guess: Answer) -> Answer:
    """A yes or a no that no sentence bears has no confidence.

    Nor has one to a negative question: the models answer 没有自首吗 as they do 自首了吗.
    """
    chances = confidence.chances_of_closed(signs.of_closed(inquiry, guess))
    kind = cast(Kind, max(chances, key=chances.__getitem__))
    if kind == "unknown":
        return Answer(kind, (), inquiry.nearest, round(chances[kind], 4))
    borne = (
        Answer(kind, (), inquiry.quoted([place]), round(chances[kind], 4))
        for place in _evidence(inquiry, guess, kind)
        if not inquiry.intent.negative and _bears(inquiry, place)
    )
    judged = (inquiry.discounted(one) if kind == "yes" else one for one in borne)
    unborne = Answer("unknown", (), inquiry.nearest, 0.0)
    return max(judged, key=attrgetter("confidence"), default=unborne)


def _bears(inquiry: Inquiry, place: Bounds) -> bool:
    grounds, intent, words = inquiry.grounds, inquiry.intent, inquiry.judgment.text[slice(*place)]
    return (
        grounds.holds_subject(grounds.share(*place))
        and grounds.settles(*place)
        and is_spoken_of(intent, words)
        and not is_the_other_way_round(intent, words)
    )


def _evidence(inquiry: Inquiry, guess: Answer, kind: Kind) -> Iterator[Bounds]:
    """The sentences that either model holds to bear `kind`.

    A court may name a claim in one sentence and decide it in the next.
    """
    sentences = inquiry.grounds.sentences
    clause = inquiry.opinion.likeliest(no=kind == "no")
    at = next(n for n, one in enumerate(sentences) if clause.start < one.end)
    yield sentences[at].start, sentences[at].end
    if guess.kind == kind:
        yield from ((one.start, one.end) for one in guess.evidence)
    for first, second in (
        sentences[n : n + 2] for n in (at, at - 1) if 0 <= n < len(sentences) - 1
    ):
        if not inquiry.judgment.text[first.end : second.start].strip():
            yield first.start, second.end
