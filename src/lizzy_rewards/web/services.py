"""The long-lived objects of one app, which `app.py` builds and routes reach as `ctx.services`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from lizzy_rewards.auth.authenticator import Authenticator
from lizzy_rewards.auth.keys import Caller
from lizzy_rewards.core.fairness import ByteBudget
from lizzy_rewards.core.last_known import LastKnown
from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.keyring import Keyring
from lizzy_rewards.jobs.queue import JobQueue
from lizzy_rewards.settings import Settings
from lizzy_rewards.web.metrics import Metrics
from lizzy_rewards.web.sparse_bodies import SparseBodies
from lizzy_rewards.web.watchdog import Watchdog

if TYPE_CHECKING:  # These packages import this one, so they are named for the type checker only.
    from lizzy_rewards.imports.uploads import Uploads
    from lizzy_rewards.proposals.catalogue import Catalogue
    from lizzy_rewards.rewards.loader import RewardLoader
    from lizzy_rewards.runs.open_runs import OpenRuns


@dataclass(frozen=True)
class Services:
    settings: Settings
    db: Database
    keyring: Keyring
    metrics: Metrics
    authenticator: Authenticator
    bodies: ByteBudget
    sparse_bodies: SparseBodies
    trainers: LastKnown[Caller]  # those that score in runs, by their Authorization header
    watchdog: Watchdog
    jobs: JobQueue
    loader: "RewardLoader"
    runs: "OpenRuns"
    uploads: "Uploads"
    catalogue: "Catalogue"
