"""Starting the server: checks that fail early and plainly, a first key, and uvicorn."""

import contextlib
import logging
import os
import resource
import socket
import tempfile
from typing import Any, cast

import uvicorn

from lizzy_rewards.auth import keys, sign_ins
from lizzy_rewards.cli.database import with_database
from lizzy_rewards.core.logs import configure_logging
from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.keyring import open_keyring
from lizzy_rewards.db.location import Sqlite, locate
from lizzy_rewards.db.requirements import check_postgres, sole_server
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.errors import SetupError
from lizzy_rewards.outbound.client import Outbound
from lizzy_rewards.proposals.catalogue import load_catalogue
from lizzy_rewards.settings import Settings, load_settings
from lizzy_rewards.workers.code.service import check_native_runtime

log = logging.getLogger(__name__)

_KEEP_ALIVE_S = 75  # longer than a proxy's 60, so that the proxy is the one to close
_OPEN_FILES = 65_536
_BACKLOG = 16_384  # A step's rollouts connect all at once. The system may allow fewer.
_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_FIRST_REWARD = (
    '{"name":"valid-ticket-json","kind":"verifier",'
    '"config":{"check":"json_schema","schema":{"type":"object","required":["answer","confidence"]}}}'
)


def run_server(host: str, port: int, workers: int) -> None:
    configure_logging()
    settings = load_settings()
    if workers > 1 and isinstance(locate(settings), Sqlite):
        raise SetupError("SQLite serves one process. Set LIZZY_DATABASE_URL to Postgres, or use --workers 1.")
    with sole_server(locate(settings)):  # The app takes the lock itself. This refuses early and plainly.
        pass
    Outbound(settings)  # refuses a bad allow list or CA file
    load_catalogue(settings.catalogue_file)
    check_native_runtime(settings)
    _check_port(host, port)

    async def prepare(database: Database, settings: Settings) -> None:
        await check_postgres(database)
        await open_keyring(database, settings)
        if settings.database_url is None and host in _LOOPBACK:
            address = f"[{host}]" if ":" in host else host
            await _welcome(database, f"http://{address}:{port}")

    with_database(prepare, creates=True)
    _allow_more_sockets(settings)
    with contextlib.ExitStack() as stack:
        if workers > 1 and "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
            shared = stack.enter_context(tempfile.TemporaryDirectory(prefix="lizzy-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = shared
        uvicorn.run(
            "lizzy_rewards.app:create_worker_app",
            factory=True,
            host=host,
            port=port,
            workers=workers,
            lifespan="on",
            http=cast(Any, "lizzy_rewards.web.protocol:HttpProtocol"),
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(settings.trusted_proxies),
            forwarded_allow_ips=[str(network) for network in settings.trusted_proxies],
            timeout_keep_alive=_KEEP_ALIVE_S,
            backlog=_BACKLOG,
        )


def _allow_more_sockets(settings: Settings) -> None:
    """The usual limit of 1,024 open files is below the bound on open requests."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with contextlib.suppress(ValueError, OSError):
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    allowed, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = 2 * settings.max_open_requests + settings.max_waiting_rollouts
    if 0 <= allowed < needed:
        log.warning(
            "Only %d files may be open, and a burst of rollouts needs %d. See ulimit -n.", allowed, needed
        )


def _check_port(host: str, port: int) -> None:
    """Runs before a key is shown. Otherwise the user might send it to another program that holds the port."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise SetupError(f"Cannot listen on {host}:{port}: {error.strerror}. Try another --port.") from None


async def _welcome(database: Database, url: str) -> None:
    scope = Scope("default", livemode=False)
    async with database.write() as session:
        if await keys.list_keys(session):
            token = "$LIZZY_API_TOKEN"
            command = sign_ins.key_command(load_settings().data_dir)
            heading = (
                "Your keys still work. If you have lost them, this makes and shows one more:\n\n"
                f"  export LIZZY_API_TOKEN=$({command}); echo {token}"
            )
        else:
            token = await keys.create_key(session, scope, keys.Role.ADMIN)
            heading = f"Your test-mode key, which is shown only once:\n\n  export LIZZY_API_TOKEN={token}"
        key = await keys.admin_key(session, scope)
        link = f"/sign-in?code={await sign_ins.create_link(session, key.id)}" if key else ""
    curl = f"curl -sS {url}/v1/distill/rewards -H \"Authorization: Bearer {token}\" -d '{_FIRST_REWARD}'"
    console = (
        "Open the console. This link signs you in once, within an hour:" if link else "Open the console:"
    )
    print(f"\n{heading}\n\nCreate a reward:\n\n  {curl}\n\nAPI reference: {url}/docs", flush=True)
    print(f"\n{console}\n\n  {url}/console{link}\n", flush=True)
