"""An application that knows nothing of capture. It prints the ID of each reply that it got.

It takes `openai` or `litellm`, and the model's URL.
"""

import asyncio
import contextlib
import json
import sys

SYSTEM = {"role": "system", "content": "You answer questions about orders."}
TOOLS = [
    {
        "type": "function",
        "function": {
            "name": "track",
            "description": "Finds a parcel.",
            "parameters": {"type": "object", "properties": {"order": {"type": "string"}}},
        },
    }
]
CALL = {"id": "call_0", "type": "function", "function": {"name": "track", "arguments": '{"order":"B-2"}'}}


def user(text):
    return {"role": "user", "content": text}


LONG_CHAT = [
    turn
    for n in range(150)
    for turn in (user(f"Question {n}"), {"role": "assistant", "content": f"Answer {n}"})
]
REQUESTS = {
    "plain": {"messages": [SYSTEM, user("Where is my parcel?")], "user": "customer-7"},
    "streamed": {"messages": [user("Is it on its way?")], "stream": True},
    "tool call": {"messages": [user("Please track A-17.")], "tools": TOOLS},
    "streamed tool call": {"messages": [user("Do track A-17.")], "tools": TOOLS, "stream": True},
    "after a tool": {
        "messages": [
            user("And B-2?"),
            {"role": "assistant", "content": None, "tool_calls": [CALL]},
            {"role": "tool", "tool_call_id": "call_0", "content": "In Lyon."},
        ],
        "tools": TOOLS,
    },
    "long chat": {"messages": [SYSTEM, *LONG_CHAT, user("And now?")]},
    "cut off": {"messages": [user("Please ramble.")]},
    "two choices": {"messages": [user("Say it twice.")], "n": 2},
}
RESPONSES_API = {"instructions": SYSTEM["content"], "input": "Any news?"}


async def ask(complete, respond, embed, abandons_a_stream=False, **common):
    ids = {}
    for name, request in REQUESTS.items():
        reply = await complete(**request, **common)
        chunks = [chunk async for chunk in reply] if request.get("stream") else [reply]
        ids[name] = chunks[-1].id
    ids["responses"] = (await respond(**RESPONSES_API, **common)).id
    await embed(input=["parcel"], **common)
    with contextlib.suppress(Exception):
        await complete(messages=[user("Now fail.")], **common)
    if abandons_a_stream:
        async with await complete(messages=[user("Never mind.")], stream=True, **common) as stream:
            await anext(stream)
            await anext(stream)
    print(json.dumps(ids), flush=True)


async def through_openai(url):
    from openai import AsyncOpenAI

    async with AsyncOpenAI(base_url=url, api_key="sk-the-providers-key") as client:
        await ask(
            client.chat.completions.create,
            client.responses.create,
            client.embeddings.create,
            True,
            model="teacher",
        )


async def through_litellm(url):
    import litellm
    from litellm.integrations.generic_api.generic_api_callback import GenericAPILogger

    litellm.callbacks = [GenericAPILogger()]
    common = {"model": "openai/teacher", "api_base": url, "api_key": "sk-the-providers-key"}
    metadata = {"user_api_key_user_email": "someone@example.com", "requester_ip_address": "192.0.2.7"}
    await ask(litellm.acompletion, litellm.aresponses, litellm.aembedding, **common, metadata=metadata)
    await asyncio.to_thread(sys.stdin.read)  # Its logger posts every few seconds, while the loop runs.


if __name__ == "__main__":
    asyncio.run({"openai": through_openai, "litellm": through_litellm}[sys.argv[1]](sys.argv[2]))
