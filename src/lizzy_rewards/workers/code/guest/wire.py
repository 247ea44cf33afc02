"""Messages are lines of JSON. The referee passes those with a mark from one interpreter to the other."""

import json
import math
import sys

FOR_THE_PEER = ">"
LONGEST_MESSAGE = 32 << 20


def _constant(name: str) -> float:
    """Lists that hold NaN are equal only if it is the same object, which is most often NumPy's."""
    return getattr(sys.modules.get("numpy"), "nan", math.nan) if name == "NaN" else float(name)


# Tests may patch `json.dumps` and `json.loads`.
encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
decode = json.JSONDecoder(parse_constant=_constant).decode
