import pytest

from clauselab.clauses.statements import nda_points
from clauselab.errors import UsageError
from clauselab.reviews.playbooks import (
    SHIPPED,
    check_playbook,
    copy_shipped,
    load_playbook,
    save_precedent,
)
from clauselab.reviews.playbooks.queries import Index, Query, QueryError, parse_phrase, searchable
from tests.support.reviews import NDA, VENDOR, flags, judgement, reviewed, text_of


@pytest.fixture
def folder(tmp_path):
    copy_shipped(tmp_path / "ours")
    return tmp_path / "ours"


def edit(path, old, new):
    assert old in text_of(path)
    path.write_text(text_of(path).replace(old, new, 1), encoding="utf-8")


def test_the_shipped_playbook_is_sound_and_covers_all_of_contractnli():
    assert check_playbook(SHIPPED) == []
    models = {rule.pattern.model for rule in load_playbook().chapters["nda"].rules.values()}
    assert len(nda_points()) == 17 and models >= nda_points().keys()


@pytest.mark.parametrize(
    ("file", "old", "new", "mistake"),
    [
        ("dpa/policy.md", "## Right to audit", "## Audits", "dpa/policy.md: audit: no section"),
        ("dpa/risks.toml", "\naudit ", "\n# audit ", "dpa/risks.toml: audit: no risk rule"),
        ("dpa/risks.toml", ', missing = "critical"', "", "breach-notice: a required clause needs"),
        ("dpa/risks.toml", '"critical"', '"huge"', "dpa/risks.toml: breach-notice: missing: "),
        ("dpa/wording.toml", '"audit"', '"adit"', "wording.toml: audit: no approved wording"),
        ("dpa/wording.toml", '"audit"', '"adit"', "adit: clauses.toml has no such clause; did you"),
        ("dpa/wording.toml", "{processor}", "{firm}", "instructions: {firm} cannot be filled in"),
        ("dpa/clauses.toml", '"72 hours"', "72", "clause 4 (breach-notice): at_most: 72 is not a"),
        ("dpa/clauses.toml", "at_most", "atmost", "atmost: unknown key; did you mean 'at_most'?"),
        ("dpa/clauses.toml", '"72 hours"', "“72 hours”", "use straight quotes"),
        ("dpa/clauses.toml", '"testing"', '"tests"', "has no element 'tests'"),
        ("dpa/clauses.toml", 'id = "audit"', 'id = "transfers"', "transfers: it comes twice"),
        ("nda/clauses.toml", '"Delaware"', '"Delawear"', "'Delawear' is not a state"),
        ("vendor/clauses.toml", '"$500,000"', '"plenty"', "'plenty' is not an amount"),
        (
            "vendor/type.toml",
            'we_are = "customer"',
            'we_are = "boss"',
            "we_are must be customer or",
        ),
        ("patterns/dpa.toml", "{subprocessor}", "{subs}", "there is no word list called {subs}"),
        ("patterns/nda.toml", '"nda-13"', '"nda-99"', "exclusion-third-party: no model finds"),
        ("playbook.toml", "version = 1", "version = 2", "playbook.toml: version: "),
    ],
)
def test_check_names_the_file_and_entry(folder, file, old, new, mistake):
    edit(folder / file, old, new)
    assert any(mistake in line for line in check_playbook(folder)), check_playbook(folder)
    with pytest.raises(UsageError, match=file.split("/")[0]):
        reviewed(text_of(NDA), playbook=folder)


def test_capitals_and_numbered_headings_are_no_mistake(folder):
    edit(folder / "vendor/clauses.toml", '"required"', '"Required"')
    edit(folder / "vendor/risks.toml", '"high"', '"High"')
    edit(folder / "vendor/policy.md", "## Time to pay", "## 9. Time to pay")
    assert check_playbook(folder) == []


@pytest.mark.parametrize(
    ("rule", "old", "new"),
    [
        ("breach-notice", '"72 hours"', '"24 hours"'),
        ("governing-law", '["Delaware", "New York", "California", "England", "Wales"]', '["Ohio"]'),
        ("liability-cap", '"12 months of fees", "$500,000"', '"24 months of fees", "$2,000,000"'),
    ],
)
def test_wording_that_breaks_a_new_threshold_is_not_proposed(folder, rule, old, new):
    assert not any(r.outdated for c in load_playbook().chapters.values() for r in c.rules.values())
    edit(folder / "vendor/clauses.toml", old, new)
    review = reviewed(text_of(VENDOR), playbook=folder)
    assert "not proposed" in judgement(review, rule).summary
    assert review.finding_for(judgement(review, rule)).rewrite is None


def test_a_lost_file_is_one_mistake(folder):
    (folder / "nda" / "risks.toml").unlink()
    assert check_playbook(folder) == [f"{folder}/nda/risks.toml: No such file or directory"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_playbook_saved_on_windows_reads_the_same(folder, encoding):
    for path in folder.rglob("*.*"):
        path.write_text(text_of(path), encoding=encoding, newline="\r\n")
    assert reviewed(text_of(VENDOR), playbook=folder) == reviewed(text_of(VENDOR))


def test_thresholds_risks_and_expectations_come_from_the_folder(folder):
    assert "governing-law" in flags(reviewed(text_of(NDA), playbook=folder))
    edit(folder / "nda/clauses.toml", '"Delaware"', '"State of Texas"')
    edit(folder / "nda/clauses.toml", '"prohibited"', '"allowed"')
    edit(folder / "nda/risks.toml", 'violation = "high"', 'violation = "low"')
    review = reviewed(text_of(NDA), playbook=folder)
    assert set(flags(review)) == {"confidentiality-term", "exclusion-independent"}
    assert judgement(review, "confidentiality-term").risk == "low"


def test_search_stays_within_one_type_and_takes_any_text_as_words():
    playbook = load_playbook()
    assert playbook.search("dpa", "auditing")[0].heading == "Right to audit"
    assert playbook.search("nda", "audit sub-processor") == []
    for query in ('audit" OR source:nda NEAR(', "", "*", "'; DROP TABLE prose; --"):
        assert all(p.source == "dpa/policy.md" for p in playbook.search("dpa", query))


def test_a_saved_precedent_is_a_searchable_fallback(folder):
    text = 'The {processor} opens its "ledgers" \\ {books} to us. 📒'
    for _ in range(2):
        save_precedent(folder, "dpa", "audit", text, note="Agreed in\nMay")
    playbook = load_playbook(folder)
    *older, saved = playbook.precedents("dpa", "audit")
    assert (len(older), saved.fallback) == (2, True)
    assert saved.text == text.replace("{books}", "[books]")
    assert playbook.search("dpa", "ledgers", file="wording.toml")[0].text == saved.text


def test_nothing_is_overwritten(folder):
    with pytest.raises(UsageError, match="already exists"):
        copy_shipped(folder)
    with pytest.raises(UsageError, match="shipped"):
        save_precedent(SHIPPED, "dpa", "audit", "Words.")
    with pytest.raises(UsageError, match="no clause"):
        save_precedent(folder, "../dpa", "audit", "Words.")


@pytest.mark.parametrize(
    ("query", "matches"),
    [
        ("notif* the buyer", True),
        ("notify buyer", False),
        ("seller .. buyer", True),
        ("buyer .. pay", False),
        ("buyer ... pay", True),
        ("shall (at once)? notify", True),
        ("sub-processor", True),
        ("{tell} * buyer", True),
        ("seller AND pay | sing NOT dance", True),
        ("seller NOT need not", False),
        ("seller UNDER notice*", True),
        ("seller UNDER payment", False),
    ],
)
def test_the_search_language(query, matches):
    text = "The Seller shall notify the Buyer, which need not pay a Sub Processor."
    index = Index([searchable("Other words."), searchable(text)], [" ", searchable("Notices")])
    parsed = Query.parse(query, {"tell": parse_phrase("inform | notify", {})})
    assert list(parsed.rows(index)) == [1] * matches


@pytest.mark.parametrize("query", ["(a | b", "a)", "a |", "a AND", "a OR b", "a, b", ""])
def test_a_malformed_search_is_refused(query):
    with pytest.raises(QueryError):
        Query.parse(query, {})
