"""The application: builds every long-lived thing, and puts the routes together."""

import asyncio
import gc
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI

from lizzy_rewards.alignments import routes as alignments
from lizzy_rewards.alignments import service as alignment_service
from lizzy_rewards.alignments.job import Aligner
from lizzy_rewards.audits import routes as audits
from lizzy_rewards.audits import service as audit_service
from lizzy_rewards.audits.job import Auditor
from lizzy_rewards.auth.authenticator import Authenticator
from lizzy_rewards.calls import routes as calls
from lizzy_rewards.capture import routes as capture
from lizzy_rewards.console import routes as console
from lizzy_rewards.core.fairness import ByteBudget
from lizzy_rewards.core.last_known import LastKnown
from lizzy_rewards.core.logs import configure_logging
from lizzy_rewards.datasets import routes as datasets
from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.keyring import open_keyring
from lizzy_rewards.db.location import locate
from lizzy_rewards.db.requirements import sole_server
from lizzy_rewards.erasures import routes as erasures
from lizzy_rewards.erasures import service as erasure_service
from lizzy_rewards.erasures.job import Eraser
from lizzy_rewards.evaluations import routes as evaluations
from lizzy_rewards.evaluations import service as evaluation_service
from lizzy_rewards.evaluations.following import service as following
from lizzy_rewards.evaluations.following.job import Follower
from lizzy_rewards.evaluations.job import Evaluator
from lizzy_rewards.events import delivering
from lizzy_rewards.events import routes as events
from lizzy_rewards.feedback import routes as feedback
from lizzy_rewards.imports import routes as imports
from lizzy_rewards.imports.uploads import Uploads
from lizzy_rewards.jobs.chores import repeating
from lizzy_rewards.jobs.cleanup import clean_up
from lizzy_rewards.jobs.queue import JobQueue
from lizzy_rewards.keys import routes as keys
from lizzy_rewards.outbound.client import Outbound
from lizzy_rewards.outbound.limiter import Limiters
from lizzy_rewards.projects import routes as projects
from lizzy_rewards.proposals import routes as proposals
from lizzy_rewards.proposals.catalogue import Catalogue, load_catalogue
from lizzy_rewards.rewards import routes as rewards
from lizzy_rewards.rewards.loader import RewardLoader
from lizzy_rewards.rewards.training import job as training
from lizzy_rewards.rewards.training import routes as training_routes
from lizzy_rewards.runs import job as run_job
from lizzy_rewards.runs import routes as runs
from lizzy_rewards.runs.finishing import finish_idle_runs
from lizzy_rewards.runs.monitoring.watcher import Watcher
from lizzy_rewards.runs.open_runs import OpenRuns
from lizzy_rewards.runs.recording.recorder import Recorder
from lizzy_rewards.runs.watching import WATCH_JOB
from lizzy_rewards.scoring.registry import Facilities, load_kinds
from lizzy_rewards.serving import routes as serving
from lizzy_rewards.serving import trainer_routes
from lizzy_rewards.settings import Settings, load_settings
from lizzy_rewards.usage import routes as usage
from lizzy_rewards.usage.ledger import Ledger
from lizzy_rewards.web import operations, reference
from lizzy_rewards.web.exception_handlers import add_exception_handlers
from lizzy_rewards.web.metrics import Metrics
from lizzy_rewards.web.middleware import RequestMiddleware
from lizzy_rewards.web.openapi import build_document
from lizzy_rewards.web.services import Services
from lizzy_rewards.web.spool import Spool
from lizzy_rewards.web.watchdog import Watchdog
from lizzy_rewards.workers.background import BackgroundPool
from lizzy_rewards.workers.code.service import SandboxService
from lizzy_rewards.workers.pool import WorkerPool

_WAIT_FOR_MEMORY_S = 10
# Paths are matched in this order, so the busiest come first.
_ROUTERS = (
    serving.router,
    trainer_routes.router,
    capture.router,
    operations.router,
    reference.router,
    rewards.router,
    imports.router,
    erasures.router,
    calls.router,
    training_routes.router,
    feedback.router,
    datasets.router,
    evaluations.router,
    audits.router,
    alignments.router,
    runs.router,
    proposals.router,
    projects.router,
    keys.router,
    usage.router,
    events.router,
    *console.routers,
)


class App(FastAPI):
    def __init__(self, settings: Settings) -> None:
        super().__init__(
            title="lizzy-rewards",
            description="Define, test and serve rewards. An independent implementation of Lizzy's rewards API.",
            version=version("lizzy-rewards"),
            openapi_url=None,
            root_path=settings.root_path,
            redirect_slashes=False,
            lifespan=App._run,
            telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
        )
        self._settings = settings
        self._metrics = Metrics()
        outbound = Outbound(settings)
        self._sandbox = sandbox = SandboxService(settings, outbound)
        self._facilities = Facilities(
            settings,
            WorkerPool(settings.check_workers, reserve=int(settings.check_workers > 2)),
            outbound,
            Limiters(settings.max_queued_items),
            self._metrics.count_tokens,
            sandbox,
        )
        self._kinds = load_kinds(self._facilities)
        self.add_middleware(RequestMiddleware, settings=settings, metrics=self._metrics)
        add_exception_handlers(self)
        for router in _ROUTERS:
            self.include_router(router)

    def openapi(self) -> dict[str, Any]:
        if self.openapi_schema is None:
            self.openapi_schema = build_document(self, self._kinds.values())
        return self.openapi_schema

    @asynccontextmanager
    async def _run(self) -> AsyncIterator[dict[str, Services]]:
        settings = self._settings
        async with AsyncExitStack() as stack:
            stack.enter_context(sole_server(locate(settings)))
            database = Database(settings)
            stack.push_async_callback(database.close)
            stack.push_async_callback(self._facilities.workers.close)
            stack.push_async_callback(self._sandbox.close)
            stack.push_async_callback(self._facilities.outbound.close)
            keyring = await open_keyring(database, settings)
            readers = BackgroundPool(2)
            trainers = BackgroundPool(1)
            capture_readers = capture.CaptureReaders(2)
            for pool in (readers, trainers, capture_readers):
                stack.push_async_callback(pool.close)
            ledger = Ledger(database)
            stack.push_async_callback(ledger.close)
            loader = RewardLoader(settings, database, keyring.cipher, self._metrics, self._kinds, ledger)
            patience_s = settings.job_patience_s
            jobs = JobQueue(database, settings.max_job_attempts, self._metrics.count_job)
            jobs.register(training.JOB, training.TrainingJob(database, loader, trainers), concurrency=1)
            jobs.register(evaluation_service.JOB, Evaluator(database, loader, patience_s), concurrency=4)
            jobs.register(following.JOB, Follower(database, loader), concurrency=256)  # These do not end.
            jobs.register(audit_service.JOB, Auditor(database, loader, patience_s), concurrency=4)
            jobs.register(alignment_service.JOB, Aligner(database, loader, patience_s), concurrency=2)
            jobs.register(erasure_service.JOB, Eraser(database), concurrency=2)
            outbound = self._facilities.outbound
            jobs.register(
                delivering.JOB, delivering.Deliverer(database, outbound, keyring.cipher), concurrency=8
            )
            recorder = Recorder(database, settings, jobs)
            jobs.register(
                run_job.JOB, run_job.RunJob(database, loader, jobs, recorder, patience_s), concurrency=4
            )
            watcher = Watcher(database, loader, patience_s, self._metrics.count_alert)
            jobs.register(WATCH_JOB, watcher, concurrency=256)  # One lasts for as long as its run is busy.
            services = Services(
                settings=settings,
                db=database,
                keyring=keyring,
                metrics=self._metrics,
                authenticator=Authenticator(database),
                bodies=ByteBudget(settings.max_buffered_bytes, _WAIT_FOR_MEMORY_S),
                turns=ByteBudget(settings.max_buffered_bytes),
                spool=Spool(settings.max_waiting_bytes),
                body_thread=stack.enter_context(ThreadPoolExecutor(1, "bodies")),
                trainers=LastKnown(settings.run_grace_s),
                watchdog=Watchdog(),
                jobs=jobs,
                by_class={
                    RewardLoader: loader,
                    Ledger: ledger,
                    Outbound: outbound,
                    OpenRuns: OpenRuns(database, loader, recorder, settings.run_grace_s),
                    Uploads: Uploads(readers, settings.max_open_imports),
                    capture.CaptureReaders: capture_readers,
                    Catalogue: load_catalogue(settings.catalogue_file),
                },
            )
            stack.callback(asyncio.create_task(self._sandbox.try_the_service()).cancel)
            jobs.start()
            stack.push_async_callback(jobs.stop)
            stack.push_async_callback(recorder.close)
            for name, every_s, chore in (
                ("The cleanup", 3600, partial(clean_up, database, settings)),
                ("Retention", 3600, partial(erasure_service.apply_every_retention, database, jobs)),
                ("Finishing idle runs", 5, partial(finish_idle_runs, database, jobs)),
                ("Starting deliveries", 1, partial(delivering.start_due_deliveries, database, jobs)),
                ("Saving when keys were used", 5, services.authenticator.save_uses),
            ):
                await stack.enter_async_context(repeating(name, every_s, chore))
            yield {"services": services}


def create_app(settings: Settings | None = None) -> FastAPI:
    """The app, for a database that has been migrated. Without settings, they come from the environment."""
    return App(settings or load_settings())


def create_worker_app() -> FastAPI:
    """What each worker process of `lizzy serve` runs."""
    configure_logging()
    app = create_app()
    # A garbage collection stalls every request. So it leaves out what is here for good, and runs less often.
    gc.freeze()
    gc.set_threshold(10_000)
    return app
