"""Checking a draft's citations."""

from pathlib import Path

from engine.errors import InputError
from engine.progress import Progress, silent
from engine.results.verification import Verification
from indexer.readers import ReadOptions
from leian.api.base import File, Opened


class VerifyApi(Opened):
    def verify(
        self,
        text: str | Path | None = None,
        *,
        file: File | None = None,
        encoding: str | None = None,
        progress: Progress = silent,
    ) -> Verification:
        """List each case number, article and quotation of a draft, as the corpus has it or not.

        The draft is `text`, or a `file` in any format that is read. Nothing of it is stored.
        """
        from engine.verifying.pipeline import verify
        from indexer.readers import read_draft

        if (text is None) == (file is None):
            raise InputError("draft_needs_one_source")
        if not isinstance(text, str):
            text = read_draft(Path(text or file or ""), ReadOptions(encoding=encoding), progress)
        return verify(self._backends, text, progress)
