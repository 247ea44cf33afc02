"""The `reward_model` kind."""

from pydantic import BaseModel

from lizzy_rewards.errors import InvalidInput
from lizzy_rewards.scoring.kinds.judge.config import JudgeSecrets
from lizzy_rewards.scoring.kinds.reward_model.config import RewardModelConfig
from lizzy_rewards.scoring.kinds.reward_model.scorer import RewardModelScorer
from lizzy_rewards.scoring.kinds.reward_model.templating import templated
from lizzy_rewards.scoring.registry import Blueprint, Kind, Review
from lizzy_rewards.scoring.types import Failed, Notice, Scorer
from lizzy_rewards.validation import JsonObject, parse

_TRIAL = [{"role": "user", "content": "A question."}, {"role": "assistant", "content": "An answer."}]
_NO_TEMPLATE = {
    "sglang": "SGLang applies no chat template, so the model gets a plain transcript that it was not trained on.",
    "tei": "The prompt and the answer are sent as a pair of texts, which suits only an encoder.",
}


class RewardModelKind(Kind):
    secrets_model = JudgeSecrets
    url_field = "base_url"

    def config_models(self) -> list[type[BaseModel]]:
        return [RewardModelConfig]

    async def review(self, config: JsonObject) -> Review:
        parsed = parse(RewardModelConfig, config)
        warnings = await self.review_url(parsed.base_url)
        if parsed.chat_template:
            await self._try_template(parsed.chat_template)
        elif parsed.server in _NO_TEMPLATE:
            message = f"{_NO_TEMPLATE[parsed.server]} For a chat model, give its 'chat_template'."
            warnings.append(Notice(code="no_chat_template", message=message))
        return Review(config, warnings)

    def build(self, blueprint: Blueprint) -> Scorer:
        config = parse(RewardModelConfig, blueprint.config | blueprint.secrets.current)
        limiter = self.facilities.limiters.of(blueprint.reward_id, config.concurrency)
        return RewardModelScorer(config, self.facilities, limiter)

    async def _try_template(self, template: str) -> None:
        facilities = self.facilities
        (text,) = await templated(
            template, [(_TRIAL, ())], facilities.workers, facilities.settings.check_cpu_s
        )
        if isinstance(text, Failed):
            raise InvalidInput(text.message, "chat_template")
        if _TRIAL[-1]["content"] not in text:
            raise InvalidInput("The chat template leaves out the answer.", "chat_template")
