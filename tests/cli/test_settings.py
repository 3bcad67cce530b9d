"""`clauselab settings`, and what a review makes of them."""

import pytest

import clauselab
from clauselab import extras
from clauselab.contract.company import Company, load_company, settings_path
from tests.support.command import clauselab as run_command

CONTRACT = """Services Agreement

This Agreement is between Alder Ltd ("Customer") and Birch Inc. ("Supplier").

1. Supplier shall provide the services. Customer shall pay the fees.
"""


def test_a_stated_name_decides_our_side_until_a_party_is_given(tmp_path):
    (path := tmp_path / "a.txt").write_text(CONTRACT)
    assert clauselab.review(path, fast=True)[0].role == "customer"
    run_command("settings", "--name", "Cedar GmbH", "--name", "BIRCH")
    run_command("settings", "--country", "germany")
    assert load_company() == Company(("Cedar GmbH", "BIRCH"), "Germany")
    assert clauselab.review(path, fast=True)[0].sides.us.name == "Birch Inc."
    assert clauselab.review(path, fast=True, party="Alder")[0].role == "customer"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('name = "Acme"', "unknown key 'name'"),
        ("names = 3", "must be a list"),
        ('country = "Erewhon"', "not a country"),
        ("version = 2", "this clauselab reads 1"),
    ],
)
def test_a_wrong_settings_file_names_the_cause(content, cause):
    settings_path().write_text(content)
    with pytest.raises(clauselab.UsageError, match=f"settings.toml: .*{cause}"):
        load_company()


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda package: package != "lightgbm")
    extras.require("benchmark")
    with pytest.raises(clauselab.UsageError, match=r"lightgbm.*clauselab\[train\]"):
        extras.require("train")
