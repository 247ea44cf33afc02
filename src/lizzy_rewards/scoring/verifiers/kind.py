"""The `verifier` kind."""

from typing import Any

from pydantic import BaseModel

from lizzy_rewards.core import strict_json
from lizzy_rewards.errors import InvalidInput, Overloaded, ScorerUnavailable, ServiceError
from lizzy_rewards.scoring.item_pointers import with_reference_at
from lizzy_rewards.scoring.registry import Blueprint, Facilities, Kind, Review, load_plugins, pick
from lizzy_rewards.scoring.types import Notice, Scorer
from lizzy_rewards.scoring.verifiers.base import Check, CheckConfig
from lizzy_rewards.scoring.verifiers.code_scorer import CodeScorer
from lizzy_rewards.scoring.verifiers.sandboxed import CodeConfig
from lizzy_rewards.scoring.verifiers.scorer import STALL_FACTOR, VerifierScorer
from lizzy_rewards.scoring.verifiers.tasks import READY, CheckSpec, review_config
from lizzy_rewards.validation import JsonObject, parse
from lizzy_rewards.workers.code.runtimes import Runtime
from lizzy_rewards.workers.handle import TaskOutput, TaskStatus

_REVIEW_ALLOWANCE = 1.5  # times the CPU limit, since reviewing a schema is slower than using it


class VerifierKind(Kind):
    def __init__(self, facilities: Facilities) -> None:
        super().__init__(facilities)
        self._checks: dict[str, type[Check[Any]]] = load_plugins("lizzy_rewards.checks")

    def config_models(self) -> list[type[BaseModel]]:
        return list(dict.fromkeys(check.Config for check in self._checks.values()))

    async def review(self, config: JsonObject) -> Review:
        spec = self._spec(config, _REVIEW_ALLOWANCE)
        parsed = parse(spec.check.Config, config)
        try:
            runtime = self._runtime_for(parsed)
            warnings = await self._review_in_worker(spec, config)
            if runtime and isinstance(parsed, CodeConfig):
                runtime.prepare()
                warnings += await parsed.review_on(runtime)
        except ScorerUnavailable as error:
            raise InvalidInput(error.message, error.param or "check", "check_unavailable") from None
        return Review(config, warnings)

    async def _review_in_worker(self, spec: CheckSpec, config: JsonObject) -> list[Notice]:
        output = TaskOutput()
        await self.facilities.workers.run(review_config, (spec,), spec.cpu_s * STALL_FACTOR, output)
        result = output.values[-1] if output.values else None
        if isinstance(result, list):
            return result
        if isinstance(result, ServiceError):
            raise result
        if output.status is TaskStatus.RAISED:
            message = f"The check '{config['check']}' failed on this config. The server's log has the cause."
            raise ServiceError(message, code="check_failed")
        if READY not in output.values or output.status is TaskStatus.STALLED:
            raise Overloaded("No worker process could check the config. Try again shortly.")
        culprit = next((name for name in ("pattern", "schema", "tools", "extract") if name in config), None)
        message = "The config takes too much time or memory to prepare. Simplify it."
        raise InvalidInput(message, culprit, "config_too_costly")

    def build(self, blueprint: Blueprint) -> Scorer:
        spec = self._spec(blueprint.config)
        config = parse(spec.check.Config, blueprint.config)
        scorer = VerifierScorer(spec, config, self.facilities.workers)
        runtime = self._runtime_for(config)
        if runtime is None or not isinstance(config, CodeConfig):
            return with_reference_at(scorer, config.reference_at)
        return with_reference_at(CodeScorer(scorer, config, runtime), config.reference_at)

    def _runtime_for(self, config: CheckConfig) -> Runtime | None:
        if not isinstance(config, CodeConfig):
            return None
        if self.facilities.sandbox is None:
            raise ScorerUnavailable("This server has no code sandbox.")
        most_s = self.facilities.settings.code_cpu_s
        if (getattr(config, "cpu_s", None) or 0) > most_s:
            raise ScorerUnavailable(f"'cpu_s' is above the operator's limit of {most_s:g} s.", "cpu_s")
        return self.facilities.sandbox.runtime(config.runtime)

    def _spec(self, config: JsonObject, allowance: float = 1) -> CheckSpec:
        settings = self.facilities.settings
        check = pick(self._checks, config.get("check"), "check")
        return CheckSpec(
            check, strict_json.dumps(config), settings.max_json_depth, settings.check_cpu_s * allowance
        )
