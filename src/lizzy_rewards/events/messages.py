"""What is posted for an event: signed JSON, or a message for Slack."""

import html
from typing import Any, NamedTuple

from pydantic_core import to_json

from lizzy_rewards.db.tables import EventRow
from lizzy_rewards.errors import shorten

_LONGEST_FOR_SLACK = 2900


class Wording(NamedTuple):
    summary: str
    page: str  # in the console


def wording_of(type: str, data: dict[str, Any]) -> Wording:
    kind = type.partition(".")[0]
    subject = f"The {kind} {data.get('name') or data.get(kind)}"
    ended = f"{subject} has ended: {str(data.get('status')).replace('_', ' ')}."
    page = f"/{kind}s/{data.get(kind)}"
    match type:
        case "run.alert":
            spreading = f" Spreading: {' | '.join(data['phrases'])}" if data["phrases"] else ""
            return Wording(
                f"{subject} raised the {data['severity']} {data['code']}. {data['message']}{spreading}", page
            )
        case "run.finished":
            return Wording(
                f"{subject} has finished. Its alerts: {', '.join(data['alerts']) or 'none'}.", page
            )
        case "audit.finished" if data["verdict"]:
            return Wording(
                f"An audit finds revision {data['revision']} of {data['reward_name']} {data['verdict']}.",
                page,
            )
        case "evaluation.mean_fell":
            fall = "from {earlier_mean:.2f} to {mean:.2f} on {day}".format(**data)
            return Wording(
                f"{subject} finds that the mean of {data['model'] or 'its calls'} fell {fall}.", page
            )
        case "budget.reached" if data["run"]:
            summary = "The run {run} has spent its budget of ${max_cost_usd:g}, so its judges have stopped."
            return Wording(summary.format(**data), f"/runs/{data['run']}")
        case "budget.reached":
            summary = (
                "The budget of ${max_cost_usd:g} a day is spent, so judges have stopped until midnight UTC."
            )
            return Wording(summary.format(**data), "/usage")
        case "proposal.finished":
            return Wording(f"{ended} {data['message'] or ''}".strip(), page)
        case "ping":
            return Wording("This is a test, and the endpoint works.", "/events")
    return Wording(ended, page)


def standard_body(event: EventRow, console_url: str) -> bytes:
    summary, page = wording_of(event.type, event.data)
    about = {"id": event.id, "type": event.type, "timestamp": event.created_at}
    scope = {"project": event.project, "livemode": event.livemode}
    return to_json(about | scope | {"summary": summary, "url": console_url + page, "data": event.data})


def slack_body(event: EventRow, console_url: str) -> bytes:
    """Names and phrases are others' text, which must not mention a channel or pose as a link."""
    summary, page = wording_of(event.type, event.data)
    where = f"[{event.project}, {'live' if event.livemode else 'test'} mode]"
    text = html.escape(shorten(f"{where} {summary}", _LONGEST_FOR_SLACK // len("&amp;")), quote=False)
    link = f"<{html.escape(console_url + page, quote=False)}|Open it in the console>"
    blocks = [
        {"type": "section", "text": {"type": "plain_text", "text": text, "emoji": False}},
        {"type": "section", "text": {"type": "mrkdwn", "text": link}},
    ]
    return to_json(
        {"text": text, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False, "blocks": blocks}
    )
