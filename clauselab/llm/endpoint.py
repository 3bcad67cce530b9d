"""Where a provider is and the key for it, from the environment or `./.env`."""

import os
from dataclasses import dataclass, field
from ipaddress import ip_address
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


def _setting(name: str) -> str:
    """The environment wins, even with an empty value. Nothing from `.env` enters it."""
    if name in os.environ:
        return os.environ[name].strip()
    from dotenv import dotenv_values

    try:
        values = dotenv_values(".env", interpolate=False, encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise UsageError(".env is not UTF-8 text; save it as UTF-8") from None
    return (values.get(name) or "").strip()


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
