"""What an export must know of a whole batch before it writes the first row."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from workers.reports import RowOutcome


@dataclass(frozen=True)
class Inputs:
    """How many rows have each id, the files that they are from, and the user's own columns."""

    rows: int
    ids: Counter[str]
    several_files: bool
    own_columns: tuple[str, ...]

    @classmethod
    def of(cls, rows: Iterable[RowOutcome]) -> "Inputs":
        count, ids, files, own = 0, Counter[str](), set[str](), dict[str, None]()
        for row in rows:
            count += 1
            ids.update(filter(None, [row.id]))
            files.update(filter(None, [row.file]))
            own |= dict.fromkeys(row.own_columns)
        return cls(count, ids, len(files) > 1, tuple(own))

    def _free(self, name: str) -> str:
        while name in self.ids:
            name += "_"
        return name

    def id(self, row: RowOutcome) -> str:
        """For programs: the user's id, or else its place in the batch, unless that is an id too."""
        if row.id:
            return row.id
        return self._free(f"#{row.number}") if str(row.number) in self.ids else str(row.number)

    def unique_id(self, row: RowOutcome) -> str:
        shared = row.id and self.ids[row.id] > 1
        return self._free(f"{row.id}#{row.number}") if shared else self.id(row)

    def name(self, row: RowOutcome) -> str:
        """For people: no two rows have the same, and none looks like an id that was not given."""
        if not self.ids or (row.id and self.ids[row.id] == 1):
            return self.id(row)
        place = f"第{row.row}行" if row.row and not self.several_files else f"第{row.number}条"
        return self._free(f"{row.id or '未编号'}（{place}）")

    def own_titles(self, taken: Collection[str], mark: str) -> list[str]:
        """One that the export uses for a column of its own is preceded by `mark`."""
        return [f"{mark}{name}" if name in taken else name for name in self.own_columns]

    def own_cells(self, row: RowOutcome) -> list[str | int | float | None]:
        return [row.own_columns.get(name) for name in self.own_columns]
