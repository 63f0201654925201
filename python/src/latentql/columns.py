"""A column's way to JSON and back. Its type travels beside it, as a small record."""

import json
import re
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from pandas.api import types

from .values import LARGEST_EXACT, is_missing, plain

Column: TypeAlias = "pd.Series[Any]"
ColumnType: TypeAlias = dict[str, Any]

# A column with more categories comes back with those that occur, so that the record stays small.
MOST_CATEGORIES = 500
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d(T[\d:.]+Z)?")


def encode(column: Column) -> list[Any]:
    """The column's values for JSON, with None for the missing ones."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        # The code of a missing value is -1.
        categories = [*encode(column.cat.categories.to_series()), None]
        return [categories[code] for code in column.cat.codes.tolist()]
    if types.is_datetime64_any_dtype(column):
        instants = pd.to_datetime(column, utc=True).dt.tz_localize(None).to_numpy()
        written = np.datetime_as_string(instants, timezone="UTC").tolist()
        return [None if text == "NaT" else text for text in written]
    return [plain(value) for value in column.tolist()]


def type_of(column: Column) -> ColumnType:
    """What `restore` needs to give the column its type again."""
    dtype = column.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        categories = dtype.categories.to_series()
        listed = encode(categories) if dtype.ordered or len(categories) <= MOST_CATEGORIES else []
        return {"kind": "category", "of": type_of(categories), "categories": listed, "ordered": dtype.ordered}
    if types.is_datetime64_any_dtype(dtype):
        return {"kind": "datetime", "zone": column.dt.tz and str(column.dt.tz), "unit": column.dt.unit}
    if types.is_integer_dtype(dtype):
        return {"kind": "integer", "dtype": str(dtype)}
    if not types.is_object_dtype(dtype):
        return {"kind": "cast", "dtype": str(dtype)}
    held = types.infer_dtype(column)
    if held == "integer":
        return {"kind": "integer", "dtype": "object"}
    if held in ("date", "datetime"):
        return {"kind": "datetime", "zone": "UTC" if held == "datetime" else None, "unit": "us"}
    if all(map(types.is_list_like, column.dropna())):
        return {"kind": "json"}
    return {"kind": "cast", "dtype": "object"}


def restore(column: Column, recorded: ColumnType | None) -> Column:
    """The column with its recorded type. Where other imports brought values that do not fit, none is lost."""
    if recorded:
        with suppress(ValueError, TypeError, LookupError, OverflowError):
            return _as_recorded(column, recorded)
    return _as_found(column)


def _as_found(column: Column) -> Column:
    """Dates, whole numbers and truth values get a type that allows for missing ones."""
    present = column.dropna()
    kind = types.infer_dtype(present) if len(present) else "empty"
    if kind == "string" and all(map(ISO_DATE.fullmatch, present)):
        with suppress(ValueError):
            return pd.to_datetime(column, utc=True, format="ISO8601")
    if kind == "floating" and (present % 1 == 0).all() and present.abs().max() <= LARGEST_EXACT:
        return column.astype("Int64")
    return column.astype("boolean") if kind == "boolean" else column


def _as_recorded(column: Column, recorded: ColumnType) -> Column:
    match recorded["kind"]:
        case "category":
            values = restore(column.dropna(), recorded["of"])
            listed = restore(pd.Series(recorded["categories"]), recorded["of"])
            others = values[~values.isin(listed)].drop_duplicates().sort_values()
            dtype = pd.CategoricalDtype(pd.Index(listed).append(pd.Index(others)), recorded["ordered"])
            return values.astype(dtype).reindex(column.index)
        case "datetime":
            instants = pd.to_datetime(column, utc=True, format="ISO8601")
            coarse = instants.dt.as_unit(recorded["unit"])
            is_exact = (coarse.dropna() == instants.dropna()).all()
            return (coarse if is_exact else instants).dt.tz_convert(recorded["zone"])
        case "integer":
            numbers = [None if is_missing(value) else _integer(value) for value in column.tolist()]
            return pd.Series(numbers, index=column.index, dtype=recorded["dtype"])
        case "json":
            return column.map(_parsed, na_action="ignore")
        case _:
            return _cast(column, recorded["dtype"])


def _integer(value: Any) -> int:
    number = int(value)
    if number != value and str(number) != value:
        raise ValueError(f"{value!r} is not written as an integer is.")
    return number


def _parsed(value: Any) -> Any:
    return json.loads(value) if isinstance(value, str) else value


def _cast(column: Column, name: str) -> Column:
    dtype = types.pandas_dtype(name)
    present = column.dropna()
    # NumPy takes anything for a truth value, and rounds to a narrower float without a word.
    if types.is_bool_dtype(dtype):
        return column.astype("boolean").astype(dtype)
    if types.is_float_dtype(dtype) and (present.astype(dtype) != present.astype("float64")).any():
        raise ValueError(f"The values do not fit {name}.")
    return present.astype(dtype).reindex(column.index)
