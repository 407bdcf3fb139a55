"""Names for mappings whose values are of many types. Importing this loads no library."""

from collections.abc import Mapping
from typing import Any, TypeAlias

Record: TypeAlias = dict[str, Any]
"""Named fields, as in a JSON object: a manifest, a stored cell, or a fitted object's state."""
Fields: TypeAlias = Mapping[str, Any]
"""The same, where they are only read: a user's settings, or a table of a study's specification."""
