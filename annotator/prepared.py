"""Queries whose SQL is built once, for the calls that annotators make all day.

Django takes several times longer to build and compile a small query than the database takes to run
it, and on SQLite much of that time is spent holding the one write lock.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, wraps
from itertools import count
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet

P = ParamSpec("P")
Row = TypeVar("Row")

#: Stand-ins count up from here: valid in any integer column, and no id or constant of ours.
_FIRST_STAND_IN = 2_000_000_000


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Turns a function that returns a queryset into one that returns its rows.

    `build` is called once, with stand-ins, so it may only pass its integers, strings and lists of
    integers on to the query, by position. It may branch on a bool.
    """

    @wraps(build)
    def rows(*arguments: P.args, **_: P.kwargs) -> list[Row]:
        kinds = tuple(map(_kind, arguments))
        if (list, 0) in kinds:
            return []
        # Kept on the connection, which belongs to one thread, as a compiler must.
        own = vars(connections[DEFAULT_DB_ALIAS])
        if "prepared" not in own:
            own["prepared"] = lru_cache(maxsize=200)(_compile)
        found: list[Row] = own["prepared"](build, kinds)(arguments)
        return found

    return rows


def _kind(argument: Any) -> tuple[type, int]:
    if isinstance(argument, bool):
        return bool, argument
    return (type(argument), 1) if isinstance(argument, int | str) else (list, len(argument))


def _values(arguments: Sequence[Any]) -> Iterator[Any]:
    for argument in arguments:
        if not isinstance(argument, bool):
            yield from [argument] if isinstance(argument, int | str) else argument


def _compile(
    build: Callable[..., Any], kinds: Sequence[tuple[type, int]]
) -> Callable[[Sequence[Any]], list[Any]]:
    numbers = count(_FIRST_STAND_IN)
    stand_ins = [
        [next(numbers) for _ in range(size)]
        if kind is list
        else kind(size if kind is bool else next(numbers))
        for kind, size in kinds
    ]
    queryset = build(*stand_ins)
    compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
    sql, template = compiler.as_sql()
    names = list(_values(stand_ins))
    if not set(names) <= set(template):
        raise TypeError(f"{build.__name__} must pass each argument on to its query unchanged.")
    queryset.query.get_compiler = lambda *_, **__: compiler
    converters = compiler.get_converters(
        [each[0] for each in compiler.select[: compiler.col_count]]
    )
    compiler.get_converters = lambda _: converters

    def run(arguments: Sequence[Any]) -> list[Any]:
        real = dict(zip(names, _values(arguments), strict=True))
        compiler.as_sql = lambda: (sql, [real.get(each, each) for each in template])
        return list(queryset._iterable_class(queryset))

    return run
