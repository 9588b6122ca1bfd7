"""What requests may hold. An unknown field is refused, so that a misspelt filter is noticed."""

from typing import Annotated, Any

from fastapi import UploadFile
from pydantic import BaseModel, ConfigDict, Field, Json

from engine import limits
from engine.results.filters import Filters
from engine.results.found import Sort

_MOST_NAMES = 100
_MOST_QUESTIONS = 50

Name = Annotated[str, Field(max_length=200)]
Names = Annotated[list[Name], Field(max_length=_MOST_NAMES)]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Searching(_Body):
    causes: Names = Field([], description="With none, the cause is inferred.")
    any_cause: bool = False
    k: int = Field(10, ge=1, le=limits.HITS)
    rerank: bool = True


class NewSearch(_Searching):
    """Facts, a number or an article as `text`, or a stored judgment's id or number as `like`."""

    text: str | None = Field(
        None, max_length=limits.QUERY_CHARACTERS, examples=["被告向原告借款10万元，到期未还。"]
    )
    like: Name | None = None
    filters: Filters = Filters()
    keywords: bool = Field(False, description="Read `text` as keywords, and keep the latest `k`.")


class Matched(_Body):
    """The judgments that match keywords and filters. With neither, the whole corpus."""

    query: str | None = Field(None, max_length=limits.QUERY_CHARACTERS, examples=["借款 -担保"])
    causes: Names = Field([], description="With none, any cause.")
    filters: Filters = Filters()


class Sorted(Matched):
    sort: Sort = "relevance"


class NewFind(Sorted):
    page: int = Field(1, ge=1, le=2**31)
    k: int = Field(10, ge=1, le=limits.HITS)
    keep: bool = Field(False, description="Store the latest 1,000 as a search, to ask or watch.")


class NewQuestion(_Body):
    question: str = Field(max_length=limits.QUESTION_CHARACTERS, examples=["借款本金是多少？"])
    articles: bool = Field(False, description="Ask the articles that the hits cite most instead.")


class Draft(_Body):
    text: str = Field(examples=["参见（2023）示0102民初1846号民事判决。"])


class NewWatch(_Body):
    search_id: int
    name: Name | None = None


class Upload(_Body):
    file: UploadFile
    encoding: Name | None = None


class _TableUpload(Upload):
    columns: Json[dict[Name, Name]] | None = Field(None, examples=['{"text": "正文"}'])


class NewIngest(_TableUpload):
    file: list[UploadFile] = Field(min_length=1)  # type: ignore[assignment]
    causes: Names = Field([], description="For rows that give none.")
    source: Name | None = Field(None, description="Uploads of one source share their ids.")
    restore: bool = False


class NewBatch(_TableUpload, _Searching):
    questions: list[str] = Field([], max_length=_MOST_QUESTIONS)
    filters: Json[Filters] | None = Field(None, examples=['{"province": ["浙江"]}'])
    watch: bool = False


def arguments(body: _Body) -> dict[str, Any]:
    """A body's fields are named as the Python API's arguments are."""
    return {name: value for name, value in body if name != "file"}
