"""Where a provider is and the key for it, from the environment or `./.env`."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from io import StringIO
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from clauselab.errors import UsageError

HOSTED_URLS = {"anthropic": "https://api.anthropic.com", "openai": "https://api.openai.com/v1"}

_SETTING = re.compile(r"(?:ANTHROPIC|OPENAI)_(?:API_KEY|BASE_URL)", re.IGNORECASE)


@dataclass(frozen=True)
class Endpoint:
    url: str = field(repr=False)
    key: str = field(repr=False)

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc.rpartition("@")[2]

    @property
    def is_local(self) -> bool:
        name = urlsplit(self.url).hostname or ""
        try:
            return ip_address(name).is_loopback
        except ValueError:
            return name == "localhost"

    def printable(self, message: str) -> str:
        """One short line of what a server said, without the key, which some servers echo."""
        for secret in filter(None, (self.key, urlsplit(self.url).password)):
            message = message.replace(secret, "[key]")
        return " ".join("".join(c if c.isprintable() else " " for c in message).split())[:300]


def has_key(provider: str) -> bool:
    return bool(_setting(f"{provider.upper()}_API_KEY"))


def find_endpoint(provider: str) -> Endpoint:
    key_name, url_name = f"{provider.upper()}_API_KEY", f"{provider.upper()}_BASE_URL"
    key = _setting(key_name)
    url = _setting(url_name).rstrip("/") or HOSTED_URLS[provider]
    # Anyone can leave a .env in a folder of contracts. It must not say where the user's key goes.
    if (
        key
        and key_name in os.environ
        and url_name not in os.environ
        and url != HOSTED_URLS[provider]
    ):
        raise UsageError(
            f".env sets {url_name}, but {key_name} comes from the environment; "
            "set both in the same place"
        )
    if not (key.isascii() and key.isprintable()):
        raise UsageError(f"{key_name} holds a character that no key has; copy it again")
    if not _is_web_address(url):
        raise UsageError(f"{url_name} is not an address such as http://localhost:11434/v1")
    return Endpoint(url, key)


def environment() -> Mapping[str, str]:
    """`./.env` under the environment, which wins even with an empty value and is left as it is."""
    # A virtual environment is often a folder called .env.
    path = Path(".env")
    return (dict(_read_dotenv(path)) if path.is_file() else {}) | os.environ


def _read_dotenv(path: Path) -> Iterator[tuple[str, str]]:
    from dotenv.parser import parse_stream

    from clauselab.errors import UnreadableError
    from clauselab.files import decode

    try:
        text = decode(path.read_bytes())
    except (OSError, UnreadableError) as error:
        raise UsageError(f".env cannot be read: {error}") from None
    for line in parse_stream(StringIO(text)):
        if line.key and line.key.isidentifier() and line.value is not None:
            yield line.key.upper(), line.value
        # To skip a mistyped address would send a contract to the provider's own servers.
        elif (line.key or line.error) and (ours := _SETTING.search(line.original.string)):
            raise UsageError(f".env: write {ours[0].upper()} on a line of its own, as NAME=value")


def _setting(name: str) -> str:
    return (os.environ if name in os.environ else environment()).get(name, "").strip()


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
