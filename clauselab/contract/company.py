"""Who "we" are: the names and country that a user states once, for every contract."""

import os
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_config_path

from clauselab.clauses.values.places import find_places
from clauselab.documents.text import tidy
from clauselab.errors import UsageError
from clauselab.files import as_toml, read_toml, write_atomically

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Company:
    names: tuple[str, ...] = ()
    country: str | None = None

    @classmethod
    def checked(cls, names: object, country: object) -> "Company":
        names = [names] if isinstance(names, str) else names
        if not isinstance(names, list | tuple) or not all(isinstance(name, str) for name in names):
            raise UsageError('names must be a list, as in names = ["Acme Ltd", "Acme"]')
        places = find_places(str(country)) if country else []
        if country and not places:
            raise UsageError(f"{country!r} is not a country that clauselab knows")
        home = (places[0].value.country or places[0].value.name) if places else None
        return cls(tuple(filter(None, map(tidy, names))), home)


def settings_path() -> Path:
    given = os.environ.get("CLAUSELAB_SETTINGS")
    return Path(given).expanduser() if given else user_config_path("clauselab") / "settings.toml"


def load_company() -> Company:
    """As the settings file has it. With no file, we have no name."""
    if not (path := settings_path()).exists():
        return Company()
    settings = read_toml(path)
    try:
        if str(version := settings.pop("version", FORMAT_VERSION)) != str(FORMAT_VERSION):
            raise UsageError(f"version is {version!r}; this clauselab reads {FORMAT_VERSION}")
        if unknown := sorted(settings.keys() - {"names", "country"}):
            raise UsageError(f"unknown key {unknown[0]!r}; the keys are names and country")
        return Company.checked(settings.get("names", ()), settings.get("country"))
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from error


def save_company(company: Company) -> None:
    settings = {"version": FORMAT_VERSION, "names": company.names, "country": company.country}
    with write_atomically(settings_path()) as file:
        for key, value in settings.items():
            if value:
                file.write(f"{key} = {as_toml(value)}\n".encode(errors="replace"))
