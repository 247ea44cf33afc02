"""Stands in for a support bot: it posts the synthetic tickets as OpenTelemetry spans, with a thumb on each.

It reads LIZZY_BASE_URL and LIZZY_API_TOKEN, which may be an `ingest` key.
"""

import json
import secrets
import time
from pathlib import Path

from lizzy_rewards.client import Client

DAY_S = 86_400


def attributes(values: dict[str, str]) -> list[dict]:
    return [{"key": name, "value": {"stringValue": value}} for name, value in values.items()]


def span_of(number: int, ticket: dict) -> dict:
    days_ago = number % 3
    messages = [
        {"role": "system", "content": ticket["system"]},
        {"role": "user", "content": ticket["prompt"]},
    ]
    call = {
        "gen_ai.operation.name": "chat",
        "gen_ai.request.model": "student" if days_ago == 0 and number % 2 else "teacher",
        "gen_ai.response.id": ticket["external_id"],
        "gen_ai.input.messages": json.dumps(messages),
        "gen_ai.output.messages": json.dumps([{"role": "assistant", "content": ticket["output"]}]),
        "user.id": f"customer-{number % 40}",
    }
    return {
        "traceId": secrets.token_hex(16),
        "spanId": secrets.token_hex(8),
        "startTimeUnixNano": str(time.time_ns() - days_ago * DAY_S * 10**9),
        "attributes": attributes(call),
    }


def main() -> None:
    lines = Path(__file__).with_name("synthetic_tickets.jsonl").read_text().splitlines()
    tickets = list(map(json.loads, lines))
    for ticket in tickets:  # If the file has been imported too, these are no repeats of its calls.
        ticket["external_id"] = f"live-{ticket['external_id']}"
    of_the_bot = {
        "resource": {"attributes": attributes({"service.name": "support-bot"})},
        "scopeSpans": [{"spans": [span_of(number, ticket) for number, ticket in enumerate(tickets)]}],
    }
    with Client() as client:
        client.request("POST", "/capture/v1/traces", {"resourceSpans": [of_the_bot]})
        for ticket in tickets:
            if f'"{ticket["reference"]}"' in ticket["output"]:
                client.rate(ticket["external_id"], "up")
            else:
                client.rate(ticket["external_id"], "down", comment="Wrong queue.")


if __name__ == "__main__":
    main()
