"""OTLP's messages, as protobuf or as JSON."""

import base64
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from google.protobuf import json_format
from google.protobuf.message import DecodeError
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import (
    ExportTraceServiceRequest,
    ExportTraceServiceResponse,
)
from opentelemetry.proto.common.v1.common_pb2 import AnyValue, KeyValue
from opentelemetry.proto.trace.v1.trace_pb2 import Status

from lizzy_rewards.core import strict_json
from lizzy_rewards.errors import InvalidInput
from lizzy_rewards.validation import JsonObject

PROTOBUF = "application/x-protobuf"


class Span(NamedTuple):
    trace_id: str
    id: str
    started_s: float
    ended_s: float
    has_failed: bool
    has_lost_attributes: bool
    attributes: JsonObject
    resource: JsonObject


def read_protobuf(body: bytes) -> Iterator[Span]:
    try:
        return _spans_in(ExportTraceServiceRequest.FromString(body))
    except DecodeError:
        message = (
            "The body is not OTLP's ExportTraceServiceRequest in protobuf. For JSON, send application/json."
        )
        raise InvalidInput(message, code="invalid_protobuf") from None


def read_json(body: bytes) -> Iterator[Span]:
    try:
        document = strict_json.loads(body)
    except strict_json.NotJson as error:
        message = f"The body is not valid JSON: {error}. For protobuf, send the Content-Type {PROTOBUF}."
        raise InvalidInput(message, code="invalid_json") from None
    # OTLP has unknown fields ignored, so any other JSON would pass for a request with no spans.
    if not isinstance(document, dict) or (
        document and not document.keys() & {"resourceSpans", "resource_spans"}
    ):
        raise InvalidInput("Expected an object with 'resourceSpans'.", "resourceSpans", "missing_field")
    try:
        return _spans_in(
            json_format.ParseDict(document, ExportTraceServiceRequest(), ignore_unknown_fields=True)
        )
    except (json_format.ParseError, TypeError):  # Its message quotes the value.
        raise InvalidInput("A field is not of the type that OTLP gives it.", "resourceSpans") from None


def answer(rejected: int, why: str, as_protobuf: bool) -> bytes:
    response = ExportTraceServiceResponse()
    if rejected:
        response.partial_success.rejected_spans = rejected
        response.partial_success.error_message = why
    return (
        response.SerializeToString()
        if as_protobuf
        else json_format.MessageToJson(response, indent=None).encode()
    )


def _spans_in(request: ExportTraceServiceRequest) -> Iterator[Span]:
    for of_resource in request.resource_spans:
        resource = _object(of_resource.resource.attributes)
        for of_scope in of_resource.scope_spans:
            for span in of_scope.spans:
                yield Span(
                    trace_id=_as_hex(span.trace_id, 16),
                    id=_as_hex(span.span_id, 8),
                    started_s=span.start_time_unix_nano / 1e9,
                    ended_s=span.end_time_unix_nano / 1e9,
                    has_failed=span.status.code == Status.STATUS_CODE_ERROR,
                    has_lost_attributes=span.dropped_attributes_count > 0,
                    attributes=_object(span.attributes),
                    resource=resource,
                )


def _as_hex(id: bytes, size: int) -> str:
    """OTLP's JSON writes an ID in hex, which protobuf's reader has taken for base64."""
    return base64.b64encode(id).decode().lower() if len(id) == size * 3 // 2 else id.hex()


def _object(pairs: Iterable[KeyValue]) -> JsonObject:
    return {pair.key: _value(pair.value) for pair in pairs}


def _value(value: AnyValue) -> Any:
    kind = value.WhichOneof("value")
    if kind == "array_value":
        return list(map(_value, value.array_value.values))
    if kind == "kvlist_value":
        return _object(value.kvlist_value.values)
    if kind == "bytes_value":
        return base64.b64encode(value.bytes_value).decode()
    return getattr(value, kind) if kind else None
