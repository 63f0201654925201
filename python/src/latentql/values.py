"""Python's names and values, as the server spells them."""

import datetime
import json
import math
import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

# JavaScript rounds a larger integer.
LARGEST_EXACT = 2**53 - 1
# The type that this version of pandas gives to a column of texts.
TEXT = pd.Series([""]).dtype


def camel_case(name: str) -> str:
    """`min_documents` is `minDocuments`, and `lambda_` is `lambda`."""
    return re.sub(r"_+(.?)", lambda match: match[1].upper(), name)


def snake_case(name: str) -> str:
    return re.sub(r"[A-Z]", lambda match: f"_{match[0].lower()}", name)


def route_parameters(options: Mapping[str, Any]) -> dict[str, Any]:
    """Options as the query of an upload or export. None leaves one out."""
    return {camel_case(name): value for name, value in options.items() if value is not None}


def is_missing(value: object) -> bool:
    return value is None or value is pd.NA or value is pd.NaT or (isinstance(value, float) and value != value)


def plain(value: Any) -> Any:
    """A value in JSON's own types, with None for a missing one. What JSON cannot hold becomes text."""
    if type(value) is str:
        return value
    if isinstance(value, np.datetime64):
        value = pd.Timestamp(value)
    elif isinstance(value, np.ndarray | np.generic):
        # A vector needs no look at each number.
        if value.dtype.kind == "f" and np.isfinite(value).all():
            return value.tolist()
        value = value.tolist()
    if is_missing(value):
        return None
    if isinstance(value, int):
        return value if abs(value) <= LARGEST_EXACT else str(value)
    if isinstance(value, str) or (isinstance(value, float) and math.isfinite(value)):
        return value
    if isinstance(value, Mapping):
        return {str(name): plain(item) for name, item in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(plain, value), key=str)
    if pd.api.types.is_list_like(value):
        return [plain(item) for item in value]
    if isinstance(value, datetime.date):
        return value.isoformat()
    return value.decode() if isinstance(value, bytes) else str(value)


def to_json(value: Any) -> bytes:
    return json.dumps(plain(value)).encode()
