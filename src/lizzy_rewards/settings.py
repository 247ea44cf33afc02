"""Every setting, each read from an environment variable with the prefix LIZZY_."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    HttpUrl,
    IPvAnyNetwork,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    ValidationError,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from lizzy_rewards.errors import SetupError

KIB = 1024
MIB = 1024 * KIB
_CENTURY_HOURS = 100 * 365 * 24


def _split_commas(value: Any) -> Any:
    return [part.strip() for part in value.split(",") if part.strip()] if isinstance(value, str) else value


CommaList = Annotated[list[str], NoDecode, BeforeValidator(_split_commas)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="LIZZY_", env_ignore_empty=True, frozen=True)

    database_url: SecretStr | None = None
    database_connections: PositiveInt = 10
    data_dir: Path = Path(".lizzy")
    secret_key: SecretStr | None = None
    other_secret_keys: Annotated[list[SecretStr], NoDecode, BeforeValidator(_split_commas)] = []
    root_path: Annotated[
        str, Field(pattern=r"^(/[\w.~-]+)*/?$"), AfterValidator(lambda path: path.rstrip("/"))
    ] = ""
    trusted_proxies: Annotated[list[IPvAnyNetwork], NoDecode, BeforeValidator(_split_commas)] = []
    trusted_origins: Annotated[
        list[Annotated[str, Field(pattern=r"^https?://[^/\s]+$")]], NoDecode, BeforeValidator(_split_commas)
    ] = []
    session_hours: float = Field(default=12, gt=0, le=_CENTURY_HOURS)

    max_body_bytes: PositiveInt = 16 * MIB
    # The parser's own limit is 200 levels, and storing a value wraps it in a few more.
    max_json_depth: int = Field(default=128, ge=8, le=180)
    max_json_containers: PositiveInt = 200_000
    max_json_values: PositiveInt = 500_000
    max_import_bytes: PositiveInt = 256 * MIB
    max_capture_bytes: PositiveInt = 64 * MIB
    max_open_imports: PositiveInt = 16
    max_config_bytes: PositiveInt = 256 * KIB
    max_candidate_bytes: PositiveInt = MIB
    max_reference_bytes: PositiveInt = MIB
    max_buffered_bytes: PositiveInt = 64 * MIB
    max_batch_items: PositiveInt = 1024
    max_open_requests: PositiveInt = 1024
    max_waiting_rollouts: NonNegativeInt = 16_384
    max_waiting_bytes: PositiveInt = 4096 * MIB
    max_job_attempts: PositiveInt = 5
    job_patience_s: NonNegativeFloat = 300
    upload_idle_s: PositiveFloat = 30
    idempotency_ttl_hours: float = Field(default=24, ge=24, le=_CENTURY_HOURS)

    test_deadline_s: float = Field(default=49, gt=0, le=50)
    score_deadline_s: PositiveFloat = 300
    check_cpu_s: PositiveFloat = 1
    check_workers: int = Field(default=4, ge=2)

    code_enabled: bool = True
    code_workers: PositiveInt | None = None
    code_cpu_s: PositiveFloat = 5
    code_memory_mb: int = Field(default=256, ge=128, le=4000)
    code_output_bytes: PositiveInt = 4 * MIB
    sandbox_dir: Path | None = None
    code_python: Path | None = None
    code_preload: CommaList = []
    code_sandbox_url: HttpUrl | None = None
    code_sandbox_concurrency: PositiveInt = 16
    code_native_memory_mb: int = Field(default=1024, ge=64)
    code_disk_mb: PositiveInt = 64
    code_processes: int = Field(default=64, ge=4)

    outbound_allow: CommaList = []
    outbound_public: bool = True
    outbound_ca_file: Path | None = None
    outbound_proxy: SecretStr | None = None
    outbound_no_proxy: CommaList = []
    outbound_proxy_resolves: bool = False
    max_reply_bytes: PositiveInt = 4 * MIB
    max_queued_items: PositiveInt = 4096

    judge_base_url: HttpUrl | None = None
    judge_api_key: SecretStr | None = None
    judge_headers: SecretStr | None = None
    judge_model: str | None = None
    judge_allowed_models: CommaList = []
    judge_price_input: NonNegativeFloat | None = None
    judge_price_output: NonNegativeFloat | None = None
    judge_max_tokens: PositiveInt = 2048
    judge_concurrency: PositiveInt = 64
    judge_timeout_s: PositiveFloat = 120
    verdict_ttl_hours: float = Field(default=7 * 24, gt=0, le=_CENTURY_HOURS)

    rollout_ttl_days: float = Field(default=30, gt=0, le=_CENTURY_HOURS / 24)
    open_step_ttl_hours: float = Field(default=24, gt=0, le=_CENTURY_HOURS)
    max_keep_per_step: int = Field(default=4096, ge=1, le=16_000)
    max_run_steps: PositiveInt = 100_000
    max_unrecorded_rollouts: PositiveInt = 1_000_000
    run_grace_s: NonNegativeFloat = 900

    catalogue_file: Path | None = None
    request_log: bool = True


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problems = (f"LIZZY_{str(p['loc'][0]).upper()}: {p['msg']}" for p in error.errors())
        raise SetupError("; ".join(problems)) from None
