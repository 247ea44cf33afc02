"""A model behind OpenAI's API, for real SDKs to call. What it does depends on the last thing that it is told."""

import json
import uuid

from aiohttp import web

REPLY = "Your parcel 包裹 left Lyon today."
TOOL_CALL = {"name": "track", "arguments": '{"order": "A-17"}'}
USAGE = {"prompt_tokens": 9, "completion_tokens": 7, "total_tokens": 16}


async def chat_model(seen):
    asked = seen.json
    if seen.raw.path.endswith("/embeddings"):
        vector = {"object": "embedding", "index": 0, "embedding": [0.5]}
        return {"object": "list", "model": "embedder", "data": [vector], "usage": USAGE}
    if seen.raw.path.endswith("/responses"):
        return _response()
    last = asked["messages"][-1]["content"]
    if "fail" in last:
        return web.json_response({"error": {"message": "No.", "type": "invalid_request_error"}}, status=400)
    about = {"id": f"chatcmpl-{uuid.uuid4().hex}", "created": 1, "model": "teacher-2026"}
    calls_a_tool = "track" in last
    ending = "tool_calls" if calls_a_tool else "length" if "ramble" in last else "stop"
    if asked.get("stream"):
        return await _streamed(seen.raw, about, calls_a_tool, ending)
    message = {"role": "assistant", "content": REPLY}
    if calls_a_tool:
        message |= {
            "content": None,
            "tool_calls": [{"id": "call_1", "type": "function", "function": TOOL_CALL}],
        }
    choices = [{"index": n, "message": message, "finish_reason": ending} for n in range(asked.get("n", 1))]
    return about | {"object": "chat.completion", "choices": choices, "usage": USAGE}


async def _streamed(request, about, calls_a_tool, ending):
    deltas = [{"content": REPLY[start : start + 5]} for start in range(0, len(REPLY), 5)]
    if calls_a_tool:
        first = {"index": 0, "id": "call_1", "type": "function", "function": TOOL_CALL | {"arguments": ""}}
        pieces = [{"index": 0, "function": {"arguments": letter}} for letter in TOOL_CALL["arguments"]]
        deltas = [{"tool_calls": [piece]} for piece in (first, *pieces)]
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    await response.prepare(request)
    for delta in ({"role": "assistant"}, *deltas, {}):
        choice = {"index": 0, "delta": delta, "finish_reason": None if delta else ending}
        chunk = about | {"object": "chat.completion.chunk", "choices": [choice]}
        await response.write(f"data: {json.dumps(chunk)}\n\n".encode())
    await response.write(b"data: [DONE]\n\n")
    return response


def _response():
    text = {"type": "output_text", "text": REPLY, "annotations": []}
    message = {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "status": "completed",
        "content": [text],
    }
    usage = {"input_tokens": 9, "output_tokens": 7, "total_tokens": 16}
    usage |= {"input_tokens_details": {"cached_tokens": 0}, "output_tokens_details": {"reasoning_tokens": 0}}
    return {
        "id": f"resp_{uuid.uuid4().hex}",
        "object": "response",
        "created_at": 1,
        "status": "completed",
        "model": "teacher-2026",
        "output": [message],
        "parallel_tool_calls": True,
        "tool_choice": "auto",
        "tools": [],
        "usage": usage,
    }
