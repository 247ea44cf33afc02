"""A webhook scorer that rewards short answers, and takes requests only from your rewards server.

WEBHOOK_SECRET=whsec_… uvicorn webhook_scorer:app --port 8443 --ssl-certfile cert.pem --ssl-keyfile key.pem
"""

import os
from typing import Any

from fastapi import FastAPI, HTTPException, Request
from standardwebhooks import Webhook, WebhookVerificationError

WORD_BUDGET = 50

app = FastAPI()
webhook = Webhook(os.environ["WEBHOOK_SECRET"])


def score_item(item: dict[str, Any]) -> dict[str, Any]:
    if item["tool_calls"]:
        return {"id": item["id"], "skipped": "Tool calls have no length to judge."}
    words = len(item["candidate"].split())
    score = min(1, WORD_BUDGET / words) if words else 0
    return {"id": item["id"], "score": score, "explanation": f"{words} words"}


@app.post("/score")
async def score(request: Request) -> dict[str, Any]:
    try:
        # The signature covers the exact bytes, so verify before parsing.
        batch = webhook.verify(await request.body(), dict(request.headers))
    except WebhookVerificationError:
        raise HTTPException(401, "Bad signature.") from None
    return {"results": [score_item(item) for item in batch["items"]]}
