"""Which database the settings name."""

from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from lizzy_rewards.errors import SetupError
from lizzy_rewards.settings import Settings

SQLITE_FILE = "lizzy.db"
_LIBPQ_ONLY_OPTIONS = {"connect_timeout", "channel_binding"}


@dataclass(frozen=True)
class Sqlite:
    path: Path


@dataclass(frozen=True)
class Postgres:
    url: str = field(repr=False)

    @property
    def asyncpg_url(self) -> str:
        """asyncpg would pass the options that it does not know to the server, which refuses them."""
        base, _, query = self.url.partition("?")
        options = [(name, value) for name, value in parse_qsl(query) if name not in _LIBPQ_ONLY_OPTIONS]
        return f"{base}?{urlencode(options)}" if options else base


def locate(settings: Settings) -> Sqlite | Postgres:
    if settings.database_url is None:
        return Sqlite(settings.data_dir.resolve() / SQLITE_FILE)
    scheme, _, rest = settings.database_url.get_secret_value().partition("://")
    backend = scheme.partition("+")[0]
    if backend in ("postgres", "postgresql"):
        return Postgres(f"postgresql://{rest}")
    if backend == "sqlite" and rest.startswith("/") and rest not in ("/", "/:memory:"):
        return Sqlite(Path(rest[1:]).resolve())
    raise SetupError("LIZZY_DATABASE_URL must start with postgresql://. Leave it unset to use SQLite.")
