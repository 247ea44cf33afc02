"""Saving a checkpoint before a spent budget ends training."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lizzy_rewards.client.trainers.base import BudgetSpent
from lizzy_rewards.client.trainers.processes import from_all, has_other_processes


@contextmanager
def saving_at_a_cap(trainer: Any) -> Iterator[None]:
    """Wraps the scoring of a step in one of transformers' trainers, whose weights are still the last step's.

    A callback would come too late, since the step would first train on made-up rewards.
    """
    if not hasattr(trainer, "_save_checkpoint"):
        yield
        return
    reason = None
    try:
        yield
    except BudgetSpent as error:
        reason = str(error)
    if has_other_processes():  # All must save, though only one may have met the cap.
        reason = next(filter(None, from_all(reason)), None)
    if reason:
        step = trainer.state.global_step
        if step:
            trainer._save_checkpoint(trainer.model_wrapped, trial=None)
            trainer.accelerator.wait_for_everyone()
            reason += f" Step {step} is saved in {trainer.args.output_dir}."
        raise BudgetSpent(reason)
