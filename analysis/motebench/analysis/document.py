"""A report before it has a format."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Table:
    title: str
    header: tuple[str, ...]
    rows: list[tuple[str, ...]]
    text_columns: frozenset[int]  # aligned left; the others hold numbers
    note: str = ""


@dataclass(frozen=True)
class Section:
    """The tables for one way of measuring, and an account of that way."""

    title: str
    method: list[str]
    tables: list[Table]
