"""Why a span or a log entry gives no call."""

from enum import StrEnum


class Reason(StrEnum):
    NOT_A_CALL = "not_a_call"
    FAILED = "failed"
    UNFINISHED = "unfinished"
    NO_ANSWER = "no_answer"
    NO_CONTENT = "no_content"
    CUT_SHORT = "cut_short"
    UNREADABLE = "unreadable"


EXPLANATIONS = {
    Reason.NOT_A_CALL: "It is other work than a model's reply, such as an embedding, a tool or an HTTP request.",
    Reason.FAILED: "The call to the model failed.",
    Reason.UNFINISHED: "The reply's stream was not read to its end.",
    Reason.NO_ANSWER: "The reply ended before it had an answer.",
    Reason.NO_CONTENT: (
        "It came without its prompt or its answer. Set OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=SPAN_ONLY, "
        "or turn off the setting that hides messages."
    ),
    Reason.CUT_SHORT: (
        "The sender cut its messages. Raise OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT, and unset "
        "OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT."
    ),
    Reason.UNREADABLE: "Its messages are in a form that is not known. The answer to the sender says where.",
}
# These were model calls, so the sender is told that they were lost.
LOSSES = (Reason.NO_CONTENT, Reason.CUT_SHORT, Reason.UNREADABLE)


class Skip(Exception):
    def __init__(self, reason: Reason) -> None:
        self.reason = reason
