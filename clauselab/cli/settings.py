"""`clauselab settings`"""

from typing import Annotated

from typer import Option

from clauselab.exports.terminal import one_line


def settings(
    name: Annotated[
        list[str] | None, Option(help="A name that contracts call us by. Repeat for more.")
    ] = None,
    country: Annotated[str | None, Option(help="The country that we are based in.")] = None,
) -> None:
    """Show or state who we are, for every review, comparison and workbench. "" clears a setting."""
    from clauselab.contract.company import Company, load_company, save_company, settings_path

    company = load_company()
    if name is not None or country is not None:
        country = company.country if country is None else country
        company = Company.checked(name or company.names, country)
        save_company(company)
    print(one_line(f"Names: {'; '.join(company.names) or 'not stated'}"))
    print(f"Country: {company.country or 'not stated'}")
    print(one_line(f"File: {settings_path()}"))
