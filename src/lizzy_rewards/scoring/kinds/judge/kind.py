"""The `judge` kind."""

from collections.abc import Iterable

from pydantic import BaseModel

from lizzy_rewards.errors import InvalidInput
from lizzy_rewards.scoring.chat.model import ChatModel
from lizzy_rewards.scoring.chat.models import ChatModels
from lizzy_rewards.scoring.item_pointers import with_reference_at
from lizzy_rewards.scoring.kinds.judge.asking import Asker
from lizzy_rewards.scoring.kinds.judge.checklist import CHOICES, ChecklistScorer, check_points
from lizzy_rewards.scoring.kinds.judge.config import JudgeConfig, JudgeSecrets
from lizzy_rewards.scoring.kinds.judge.prompt import response_format
from lizzy_rewards.scoring.kinds.judge.ranking import RankingScorer
from lizzy_rewards.scoring.kinds.judge.scorer import JudgeScorer
from lizzy_rewards.scoring.kinds.judge.versus import LABELS, VersusScorer
from lizzy_rewards.scoring.registry import Blueprint, Facilities, Kind, Review
from lizzy_rewards.scoring.types import Notice, Scorer
from lizzy_rewards.validation import JsonObject, parse


class JudgeKind(Kind):
    secrets_model = JudgeSecrets
    url_field = "base_url"

    def __init__(self, facilities: Facilities) -> None:
        super().__init__(facilities)
        self._models = ChatModels(facilities)

    def config_models(self) -> list[type[BaseModel]]:
        return [JudgeConfig]

    async def review(self, config: JsonObject) -> Review:
        parsed = parse(JudgeConfig, config)
        _check_comparison(parsed)
        if not (parsed.rubric or parsed.criteria or parsed.reference_at):
            raise InvalidInput(
                "'rubric' is required, or else 'criteria' or 'reference_at'.", "rubric", "missing_field"
            )
        if parsed.criteria:
            check_points(parsed.criteria)
        if (parsed.criteria or not parsed.rubric) and "choices" in parsed.model_fields_set:
            raise InvalidInput(
                "A criterion is met or not, so 'choices' does not go with criteria.", "choices"
            )
        warnings = self._models.review(parsed)
        if parsed.base_url is not None:
            warnings += await self.review_url(parsed.base_url)
        if len(set(parsed.choices.values())) == 1:
            warnings.append(
                Notice(code="flat_scores", message="Every label in 'choices' has the same score.")
            )
        # Recorded, so that a change of the operator's default cannot change this revision.
        return Review(config | {"model": self._models.name_of(parsed)}, warnings)

    def build(self, blueprint: Blueprint) -> Scorer:
        config = parse(JudgeConfig, blueprint.config | blueprint.secrets.current)
        scorer: Scorer
        if config.compare:
            comparing = VersusScorer if config.compare == "reference" else RankingScorer
            scorer = comparing(config, self._asker(config, blueprint, LABELS))
        elif config.criteria or config.reference_at:
            scorer = self._checklist(config, blueprint)
        else:
            scorer = self._judge(config, blueprint)
        return with_reference_at(scorer, config.reference_at)

    def chat_model(self, blueprint: Blueprint, response_format: JsonObject) -> ChatModel:
        """The judge's model, for other work than grading."""
        config = parse(JudgeConfig, blueprint.config | blueprint.secrets.current)
        return self._models.build(config, blueprint.reward_id, response_format)

    def _checklist(self, config: JudgeConfig, blueprint: Blueprint) -> ChecklistScorer:
        requires_reference = bool(config.criteria) and config.requires_reference
        met_or_not = config.model_copy(update={"choices": CHOICES, "requires_reference": requires_reference})
        by_rubric = self._judge(config, blueprint) if config.rubric and not config.criteria else None
        return ChecklistScorer(config, self._judge(met_or_not, blueprint), by_rubric)

    def _judge(self, config: JudgeConfig, blueprint: Blueprint) -> JudgeScorer:
        return JudgeScorer(config, self._asker(config, blueprint, config.choices))

    def _asker(self, config: JudgeConfig, blueprint: Blueprint, labels: Iterable[str]) -> Asker:
        model = self._models.build(config, blueprint.reward_id, response_format(labels))
        return Asker(model, blueprint.verdicts if config.cache else None)


def _check_comparison(config: JudgeConfig) -> None:
    given = config.model_fields_set
    if "answers_per_call" in given and config.compare != "group":
        raise InvalidInput('\'answers_per_call\' goes with "compare": "group".', "answers_per_call")
    if config.compare is None:
        return
    for name in ("choices", "criteria"):
        if name in given:
            raise InvalidInput(
                f"A comparison has verdicts of its own, so '{name}' does not go with it.", name
            )
    if not config.rubric:
        raise InvalidInput(
            "'rubric' is required. It says what makes one answer better.", "rubric", "missing_field"
        )
