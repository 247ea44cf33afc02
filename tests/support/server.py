"""`lizzy serve` as a real process."""

import asyncio
import contextlib
import os
import sqlite3
import subprocess
import sys
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import psutil

from lizzy_rewards.auth import keys
from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.settings import Settings
from tests.support import eventually, free_port, postgres
from tests.support.api import NO_TLS, Api
from tests.support.console import Console

LIZZY = Path(sys.executable).with_name("lizzy")


def clean_environment():
    # Without bytecode, every server and worker would compile the package again.
    dropped = ("LIZZY_", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
    return {name: value for name, value in os.environ.items() if not name.startswith(dropped)}


class Server:
    """Lower-case options are settings; upper-case ones are other environment variables."""

    def __init__(self, folder, database_url=None, command=LIZZY, workers=1, factory=None, **options):
        self.folder = folder
        self.database_url = database_url
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None
        self._command = command
        self._workers = workers
        self._factory = factory
        self._log = folder / f"{self.port}.log"
        self._clients = []
        self.environment = clean_environment()
        self.configure(data_dir=folder / "data", database_url=database_url or "", **options)

    def configure(self, **options):
        for name, value in options.items():
            self.environment[name if name.isupper() else f"LIZZY_{name.upper()}"] = str(value)

    def launch(self):
        command = [self._command, "serve", "--port", str(self.port), "--workers", str(self._workers)]
        if self._factory:  # an app of the test's own
            command = [sys.executable, "-m", "uvicorn", "--factory", self._factory, "--port", str(self.port)]
        with self._log.open("ab") as log, self._log.with_suffix(".out").open("ab") as output:
            self.process = subprocess.Popen(
                command, env=self.environment, cwd=self.folder, stdout=output, stderr=log
            )
        return self

    def start(self):
        return self.launch().wait_until_ready()

    def wait_until_ready(self):
        def ready():
            assert self.process.poll() is None, self.log()
            with contextlib.suppress(httpx.TransportError):
                return self.get("/readyz").is_success

        eventually(ready, 60)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(30)
        finally:
            self.kill()

    def close(self):
        for client in self._clients:
            client.close()
        if self.process:
            self.stop()

    def children(self):
        return psutil.Process(self.process.pid).children()

    def log(self):
        return self._log.read_text()

    def output(self):
        return self._log.with_suffix(".out").read_text()

    def get(self, path, **options):
        return httpx.get(self.url + path, verify=NO_TLS, trust_env=False, timeout=30, **options)

    def run(self, *arguments, **environment):
        """Another `lizzy` command, with this server's settings."""
        environment = self.environment | environment
        return subprocess.run(
            [self._command, *arguments], env=environment, capture_output=True, text=True, timeout=120
        )

    def api(self, role="admin", project=None, live=False):
        """A client with a new key, by default in a project of its own."""
        project = project or uuid.uuid4().hex

        async def create():
            database = Database(Settings(data_dir=self.folder / "data", database_url=self.database_url))
            try:
                async with database.write() as session:
                    return await keys.create_key(session, Scope(project, live), keys.Role(role))
            finally:
                await database.close()

        with ThreadPoolExecutor(1) as thread:  # A browser may hold this thread's event loop.
            return self.client(thread.submit(asyncio.run, create()).result(), project)

    def client(self, token, project=None):
        self._clients.append(Api(self.url, token, project))
        return self._clients[-1]

    def console(self, token=None):
        """With a key, it is signed in."""
        self._clients.append(console := Console(self.url))
        if token:
            console.sign_in(token)
        return console

    def dump(self):
        """Everything in the database, as bytes."""
        if not self.database_url:
            return b"".join(path.read_bytes() for path in (self.folder / "data").glob("lizzy.db*"))
        tables = self.sql(
            "SELECT schemaname, tablename FROM pg_tables WHERE schemaname IN ('public', 'dbos')"
        )
        return repr([self.sql(f"SELECT * FROM {schema}.{table}") for schema, table in tables]).encode()

    def tables_with(self, text):
        if self.database_url:
            listed = (
                "SELECT schemaname || '.' || tablename FROM pg_tables WHERE schemaname IN ('public', 'dbos')"
            )
        else:
            listed = "SELECT name FROM sqlite_master WHERE type = 'table'"
        return [table for (table,) in self.sql(listed) if text in repr(self.sql(f"SELECT * FROM {table}"))]

    def sql(self, statement):
        if self.database_url:
            return postgres.query(self.database_url, statement)
        with contextlib.closing(sqlite3.connect(self.folder / "data" / "lizzy.db", timeout=30)) as db, db:
            return db.execute(statement).fetchall()
