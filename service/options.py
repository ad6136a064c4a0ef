"""How the service is run."""

import ipaddress
from dataclasses import dataclass
from pathlib import Path

DEFAULT_MEGABYTES = 2000


@dataclass(frozen=True, kw_only=True)
class ServeOptions:
    host: str
    port: int
    http_port: int | None
    """None takes the usual port, or a free one where that is busy."""
    workers: int
    max_calls: int
    megabytes: int
    """For the builds that a process holds."""
    tls: tuple[Path, Path] | None
    """A certificate and its key."""
    origins: tuple[str, ...]
    without_tokens: bool
    builds: bool
    """Whether it keeps a worker for the builds that the workbench asks for."""
    log_level: str

    @property
    def loopback(self) -> bool:
        return is_loopback(self.host)

    def address(self, port: int) -> str:
        return f"[{self.host}]:{port}" if ":" in self.host else f"{self.host}:{port}"


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
