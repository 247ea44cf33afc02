"""The same reward, for the server in Fireworks' eval-protocol package. It takes one candidate a request."""

from eval_protocol import EvaluateResult

from benchmarks.handwritten import score_of


def reward(messages, **_):
    return EvaluateResult(score=score_of(messages[-1]["content"]), metrics={})
