"""Spans and log entries as senders post them."""

import json
import secrets
import time

from google.protobuf import json_format
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

TRACES = "/capture/v1/traces"
AS_PROTOBUF = {"Content-Type": "application/x-protobuf"}


def span(attributes, trace=None, started_s=None, **fields):
    started = int((started_s or time.time() - 1) * 1e9)
    return {
        "traceId": trace or secrets.token_hex(16),
        "spanId": secrets.token_hex(8),
        "startTimeUnixNano": str(started),
        "endTimeUnixNano": str(started + 250_000_000),
        "attributes": [{"key": name, "value": _any_value(value)} for name, value in attributes.items()],
        **fields,
    }


def chat(prompt="Where is it?", answer="On its way.", id=None, model="teacher", **attributes):
    """The attributes of a call in the GenAI conventions."""
    reply = {"role": "assistant", "parts": [{"type": "text", "content": answer}], "finish_reason": "stop"}
    return {
        "gen_ai.operation.name": "chat",
        "gen_ai.request.model": model,
        "gen_ai.response.id": id or f"chatcmpl-{secrets.token_hex(12)}",
        "gen_ai.input.messages": json.dumps(
            [{"role": "user", "parts": [{"type": "text", "content": prompt}]}]
        ),
        "gen_ai.output.messages": json.dumps([reply]),
        **attributes,
    }


def traces(*spans):
    return {"resourceSpans": [{"scopeSpans": [{"spans": list(spans)}]}]}


def as_protobuf(*spans):
    request = json_format.ParseDict(traces(*spans), ExportTraceServiceRequest())
    for given, made in zip(spans, request.resource_spans[0].scope_spans[0].spans, strict=True):
        made.trace_id = bytes.fromhex(given["traceId"])
        made.span_id = bytes.fromhex(given["spanId"])
    return request.SerializeToString()


def send(api, *spans):
    return api.ok("POST", TRACES, traces(*spans))


def litellm_entry(prompt="Where is it?", answer="On its way.", **fields):
    choice = {"message": {"role": "assistant", "content": answer}, "finish_reason": "stop"}
    return {
        "call_type": "acompletion",
        "status": "success",
        "litellm_call_id": secrets.token_hex(16),
        "model": "teacher",
        "startTime": time.time(),
        "messages": [{"role": "user", "content": prompt}],
        "response": {"id": f"chatcmpl-{secrets.token_hex(12)}", "choices": [choice]},
        **fields,
    }


def _any_value(value):
    if isinstance(value, dict):
        return {
            "kvlistValue": {"values": [{"key": key, "value": _any_value(one)} for key, one in value.items()]}
        }
    if isinstance(value, list):
        return {"arrayValue": {"values": list(map(_any_value, value))}}
    return {
        {str: "stringValue", int: "intValue", float: "doubleValue", bool: "boolValue"}[type(value)]: value
    }
