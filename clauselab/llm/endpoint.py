"""Where a provider is and the key for it, from the environment or `./.env`."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import StringIO
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from clauselab.errors import UsageError

HOSTED_URLS = {"anthropic": "https://api.anthropic.com", "openai": "https://api.openai.com/v1"}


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
    from dotenv import dotenv_values

    from clauselab.documents.readers.limits import UnreadableError
    from clauselab.documents.readers.plain import decode

    # A virtual environment is often a folder called .env.
    if not (path := Path(".env")).is_file():
        return os.environ
    try:
        saved = dotenv_values(stream=StringIO(decode(path.read_bytes())), interpolate=False)
    except (OSError, UnreadableError) as error:
        raise UsageError(f".env cannot be read: {error}") from None
    return {name: value or "" for name, value in saved.items()} | os.environ


def _setting(name: str) -> str:
    return (os.environ if name in os.environ else environment()).get(name, "").strip()


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
