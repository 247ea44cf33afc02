"""A grader that uses a package. It needs the native runtime, with `math-verify` installed there.

lizzy rewards create math-verify --source examples/math_verify_grader.py --config '{"runtime": "native"}'
"""

from math_verify import parse, verify


def grade(sample, item):
    if item["reference"] is None:
        return None
    return verify(parse(f"${item['reference']}$"), parse(sample["output_text"]))
