from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

T = TypeVar("T")


def group(items: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    """Groups, and the items within them, keep the order in which they came."""
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())
