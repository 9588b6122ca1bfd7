"""The tools. Their docstrings and parameters are all that an assistant is told of them.

None changes a judgment or a law, and none takes a path.
"""

from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, WithJsonSchema

from engine.errors import InputError
from engine.law.judgment import SectionName
from engine.results.filters import Filters
from engine.results.found import Sort
from leian.api import Leian
from leian.mcp import views
from leian.mcp.views import View

# The schema is only a guide: the values are read as leniently as those of any other interface.
GivenFilters = Annotated[
    dict[str, Any] | None, WithJsonSchema(TypeAdapter(Filters).json_schema()), Field()
]
Causes = Annotated[list[str] | None, Field(description="案由 or 罪名, such as 民间借贷纠纷.")]
Count = Annotated[int, Field(ge=1, le=50, description="How many judgments to give.")]
Page = Annotated[int, Field(ge=1, le=2**31)]
Named = Annotated[str, Field(description="A judgment's id, its case number, or 指导案例24号.")]
SearchId = Annotated[int | None, Field(ge=1, le=2**31 - 1, description="From `search`.")]


class Tools:
    def __init__(self, leian: Leian, mask: bool) -> None:
        self._leian = leian
        self._views = views.Views(leian, mask)

    def require_corpus(self) -> None:
        """A client starts the server in a folder of its own choice, where no corpus is."""
        if not self._leian.causes() and not self._leian.status().laws:
            raise InputError("nothing_to_serve", path=self._leian.settings.data_dir.resolve())

    def search(
        self,
        text: Annotated[str | None, Field(description="The facts, or a legal question.")] = None,
        like: Named | None = None,
        causes: Causes = None,
        any_cause: bool = False,
        filters: GivenFilters = None,
        k: Count = 10,
    ) -> View:
        """Find the judgments most like a case: its facts in Chinese, or a stored one as `like`.

        The cause is inferred unless given. A hit with `close` false is only the nearest there is.
        `winner` goes by the roles at first instance. The `search_id` serves `ask` and `stats`.
        """
        found = self._leian.search(
            text, like=like, causes=causes or (), any_cause=any_cause, filters=filters, k=k
        )
        return self._views.search(found)

    def find(
        self,
        query: str | None = None,
        causes: Causes = None,
        filters: GivenFilters = None,
        sort: Sort = "relevance",
        page: Page = 1,
        k: Count = 10,
    ) -> View:
        """Count and list every judgment that has exact words, a number or an article.

        `甲 乙` is both, `甲 OR 乙` either, `-甲` without, `同句(甲 乙)` in one sentence.
        `本院认为:甲` is in that part; so are 查明, 诉称, 辩称, 裁判结果, 标题, 原告, 被告, 审判员.
        A bare case number, 指导案例24号 or 刑法第264条 is looked up. `引用:案号` lists its citers.
        """
        found = self._leian.find(
            query, causes=causes or (), filters=filters, sort=sort, page=page, k=k
        )
        return self._views.find(found)

    def show(
        self, id: Named, section: SectionName | Literal["all"] | None = None, page: Page = 1
    ) -> View:
        """Read a judgment, a page at a time.

        With no `section`: its particulars, claims, sentences, articles and sections, and its
        ruling. `reasoning` is the court's view; `facts` also holds what the parties only allege.
        """
        return self._views.document(self._leian.show(id), section, page)

    def ask(self, question: str, search_id: SearchId = None, id: Named | None = None) -> View:
        """Answer a short Chinese question from each hit of a search, or from the judgment `id`.

        Answers are quotations, yes or no, and can be wrong: read the evidence. `voice` says whose
        words they are. `unknown` means not stated, or with `unsure`, that Leian cannot tell.
        """
        if (search_id is None) == (id is None):
            raise InputError("give_search_or_id")
        return self._views.answers(self._leian.ask(question, search=search_id, doc=id))

    def stats(
        self,
        query: Annotated[str | None, Field(description="Keywords, as for `find`.")] = None,
        search_id: SearchId = None,
        causes: Causes = None,
        filters: GivenFilters = None,
        circumstances: Annotated[
            list[str] | None, Field(description="Count only sentences with these, such as 自首.")
        ] = None,
        by: Literal["year", "province", "court"] | None = None,
    ) -> View:
        """Count who won, what was awarded (yuan) and the sentences (months).

        Over a search's close cases, or all that match keywords and filters. The figures describe
        this corpus and predict nothing: always give the count that they rest on.
        """
        found = self._leian.stats(
            query,
            search=search_id,
            causes=causes or (),
            filters=filters,
            circumstances=circumstances or (),
        )
        return views.stats(found, by)

    def article(
        self,
        article: Annotated[str, Field(description="Such as 民法典第675条.")],
        k: Count = 5,
    ) -> View:
        """Read an article of law by edition, with what replaced it and the latest `k` citers.

        No `editions` means that its text is not stored, not that there is no such article.
        """
        return self._views.articles(self._leian.article(article, k=k))

    def verify(self, text: Annotated[str, Field(description="The draft itself.")]) -> View:
        """Check each case number, article and quotation of a draft against the corpus.

        Each is `found`, `differing` or `not_in_corpus`. The last may be true or invented: say
        that it is unverified. `found` does not mean that the source supports the draft's point.
        Put quoted words in quotation marks, in the same sentence as their source.
        """
        return self._views.verification(self._leian.verify(text))
