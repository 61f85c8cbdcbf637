"""What an operator can set. Each field is read from the variable ISOPLETH_<FIELD>."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, PositiveFloat, PositiveInt, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from isopleth.client.addresses import DEFAULT_PORT
from isopleth.errors import InputError
from isopleth.stored import validating


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ISOPLETH_", env_ignore_empty=True, frozen=True)

    # Where things are kept. `data` is a folder for whichever of the two is not given.
    data: Path | None = None
    database_url: SecretStr | None = None
    s3_url: str | None = None
    s3_region: str = "us-east-1"
    s3_access_key: SecretStr = SecretStr("")
    s3_secret_key: SecretStr = SecretStr("")

    # The gateway.
    host: str = "127.0.0.1"
    port: Annotated[int, Field(ge=0, le=65535)] = DEFAULT_PORT
    token: SecretStr = SecretStr("")
    tokens: SecretStr = SecretStr("")
    tls_certificate: Path | None = None
    tls_key: Path | None = None
    allow_plaintext: bool = False

    # Limits, each for one token.
    max_upload_mb: PositiveFloat = 256
    max_queued_jobs: PositiveInt = 100_000
    max_calls_per_second: PositiveFloat = 500
    max_streams: PositiveInt = 256

    # Workers.
    ray_address: str | None = None
    actors: PositiveInt | None = None
    lease_seconds: PositiveFloat = 30
    drain_seconds: Annotated[float, Field(ge=0)] = 20
    task_seconds: PositiveFloat = 900
    text_models: str = ""

    metrics_address: str | None = None
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @classmethod
    def read(cls, **given: Any) -> Self:
        with validating("The service's settings"):
            return cls(**given)

    def folder_for(self, alternative: str) -> Path:
        if self.data is None:
            raise InputError(f"Set {alternative}, or ISOPLETH_DATA for a folder on this machine.")
        return self.data.expanduser().absolute()
