"""A proposal's stages in order, each reported to the proposal and saved when it ends."""

import json
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import torch
from accelerate import PartialState

from lizzy_rewards.client import ApiError, Client, LizzyError, TrlReward
from lizzy_rewards.client.types import Object
from lizzy_rewards.recipes import evaluating, trainers
from lizzy_rewards.recipes.publishing import Evidence, model_card
from lizzy_rewards.recipes.student import Student
from lizzy_rewards.recipes.work import Work


class Recipe:
    def __init__(
        self,
        client: Client,
        proposal: Object,
        output: Path,
        say: Callable[[str], None],
        monitor: str | None,
        anyway: bool,
    ) -> None:
        """`anyway` publishes against objections."""
        processes = PartialState(cpu=not torch.cuda.is_available())
        self._client = client
        self._proposal = proposal
        self._output = output.resolve()
        self._say = say if processes.is_main_process else lambda _: None
        self._monitor = monitor
        self._anyway = anyway
        self._work = Work(self._output.with_name(f"{self._output.name}-work"), proposal["id"], processes)
        self._record = self._work.record

    def run(self) -> None:
        stages = self._proposal["stages"]
        due = [stage for stage in stages if stage["kind"] not in self._record.finished]
        self._work.once(lambda: self._check(due))
        if self._proposal["student"]:
            lora_rank = stages[0]["params"].get("lora_rank")
            self._student = Student(self._proposal["student"], lora_rank, self._work.processes.device)
        self._open_runs()
        try:
            for stage in due:
                self._say(f"Stage {stages.index(stage) + 1} of {len(stages)}: {stage['kind']}")
                self._work.once(partial(self._report, "running", stage=stage["kind"]))
                getattr(self, f"_{stage['kind']}")(stage["params"])
                self._record.finished.append(stage["kind"])
                self._work.save()
        except BaseException as error:
            if self._work.processes.is_main_process:
                with suppress(LizzyError):
                    cause = (
                        str(error)
                        if isinstance(error, LizzyError)
                        else f"It was stopped by {type(error).__name__}."
                    )
                    self._report("failed", message=cause[:2000])
            raise
        student = str(self._output) if self._proposal["student"] else None
        self._work.once(lambda: self._report("succeeded", student=student))
        self._say(f"The student is in {student}" if student else "The evaluation is done.")

    def _check(self, due: list[Object]) -> None:
        """Whatever can be known before hours of training."""
        proposal = self._proposal
        if proposal["status"] != "ready":
            raise LizzyError(f"{proposal['id']} is {proposal['status']}, so it cannot run.")
        if due and self._output.exists() and (self._output.is_file() or any(self._output.iterdir())):
            raise LizzyError(f"{self._output} is not empty. Choose another output.")
        try:
            self._client.request("GET", "/evaluations", limit=1)
        except ApiError as error:
            raise LizzyError(f"It stores evaluations, so it needs a pilot or admin key. {error}") from None
        needed_gb = proposal["stages"][0]["params"].get("gpu_memory_gb", 0)
        has_gb = (
            torch.cuda.get_device_properties(0).total_memory / 1e9 if torch.cuda.is_available() else needed_gb
        )
        if needed_gb > has_gb:
            raise LizzyError(
                f"The plan needs {needed_gb} GB, and this GPU has {has_gb:.0f}. Set gpu_memory_gb in the catalogue."
            )

    def _open_runs(self) -> None:
        """At the start, so that a reward or monitor which this key cannot use is found at once."""
        for stage in self._proposal["stages"]:
            for pin in stage["params"]["rewards"] if stage["kind"] == "reinforcement" else ():
                if pin["reward"] not in self._record.runs:
                    fields = {
                        "name": self._proposal["id"],
                        "max_cost_usd": evaluating.budget_of(self._proposal),
                    }
                    create = partial(self._client.create_run, **pin, **fields, monitor=self._monitor)
                    self._record.runs[pin["reward"]] = self._work.once(create)["id"]
                    if not self._monitor:
                        self._say(
                            "With no --monitor, the run can warn of gaming, but cannot stop training for it."
                        )
        self._work.save()

    def _supervised(self, params: Object) -> None:
        self._train(
            "supervised", partial(trainers.supervised_trainer, rows=self._rows("train", "sft"), params=params)
        )

    def _reinforcement(self, params: Object) -> None:
        rewards = [
            TrlReward(**pin, run=self._record.runs[pin["reward"]], client=self._client, finish_run=False)
            for pin in params["rewards"]
        ]
        rows = self._rows("train", "grpo")
        self._train(
            "reinforcement",
            partial(trainers.reinforcement_trainer, rows=rows, params=params, rewards=rewards),
        )

    def _train(self, stage: str, make_trainer: Callable[..., Any]) -> None:
        model = self._student.load(self._weights(), trains=True)
        trainer = make_trainer(self._student, model, folder=self._work.checkpoints_of(stage))
        checkpoint = self._work.once(lambda: self._work.last_checkpoint(stage))
        if checkpoint:
            self._say(f"Going on from {checkpoint}")
        trainer.train(resume_from_checkpoint=checkpoint)
        trainer.save_model(str(self._work.weights_after(stage)))
        self._record.weights = stage
        self._record.history[stage] = trainer.state.log_history
        trainer.accelerator.free_memory()  # The optimiser's state would stay on the GPU through the next stage.

    def _evaluate(self, params: Object) -> None:
        rows = self._rows(params["split"], "grpo") if params["split"] else None
        for name in params["models"] if params["rewards"] and rows != [] else ():
            if name in self._record.evaluations:
                continue
            answers = None
            if name != "teacher":
                model = self._student.load(self._weights() if name == "student_after" else None)
                answers = evaluating.answers_of(self._student, model, rows or [], params, name)
                del model
            evaluate = partial(evaluating.evaluate, self._client, self._proposal, params, name, answers)
            self._record.evaluations[name] = self._work.once(evaluate)
            self._work.save()
            for summary in self._client.request("GET", f"/evaluations/{self._record.evaluations[name]}")[
                "summaries"
            ]:
                self._say(f"{name}: {summary['mean']} on {summary['reward']}")

    def _publish(self, params: Object) -> None:
        def publish() -> None:
            evidence = Evidence.gather(
                self._client, list(self._record.runs.values()), self._record.evaluations
            )
            if evidence.objections() and not self._anyway:
                advice = "To publish it anyway, run this again with --publish-anyway."
                raise LizzyError(" ".join(["The student is not published.", *evidence.objections(), advice]))
            # Written aside first, so that the output never holds half a model.
            folder = self._work.folder / "student"
            shutil.rmtree(folder, ignore_errors=True)
            self._student.save(self._weights(), folder)
            (folder / "README.md").write_text(model_card(self._proposal, evidence), encoding="utf-8")
            whole = asdict(self._record) | evidence._asdict() | {"proposal": self._proposal}
            (folder / "run.json").write_text(json.dumps(whole, indent=2))
            folder.replace(self._output)

        self._work.once(publish)

    def _weights(self) -> Path | None:
        return self._work.weights_after(self._record.weights) if self._record.weights else None

    def _rows(self, split: Any, format: Any) -> list[Object]:
        return list(self._client.export(self._proposal["dataset_version"], split=split, format=format))

    def _report(self, status: str, **fields: Any) -> None:
        links = {
            "run": next(iter(self._record.runs.values()), None),
            "evaluations": list(self._record.evaluations.values()),
        }
        self._client.report_progress(self._proposal["id"], status, **links, **fields)
