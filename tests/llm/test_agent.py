"""The agent's tools, and the checks on its report."""

import pytest

import clauselab
from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.documents.document import Document
from clauselab.extraction.agent import AgentReader
from clauselab.extraction.agent.navigation import LONGEST_PART, Navigator
from clauselab.extraction.agent.tools import MOST_CHARACTERS, ContractTools
from clauselab.extraction.recipe import Models, Recipe
from clauselab.extraction.selectors import WholeContract
from clauselab.llm.connect import DEFAULT_MODEL, connect
from clauselab.llm.loop import ToolError
from tests.support.llm_contract import (
    AUDIT,
    CAP,
    CONTRACT,
    COVER,
    LAW,
    LIMIT,
    Believes,
    write_labels,
)
from tests.support.llm_server import Answer, in_turn

NAME = "Cap On Liability"


def uses(tool, **arguments):
    return Answer(tool=tool, arguments=arguments)


def reports(*quotes):
    return uses("report", found=bool(quotes), quotes=quotes)


def read(model=DEFAULT_MODEL, belief=(0.0, {})):
    recipe = Recipe((cuad_catalogue()[NAME],), WholeContract(), AgentReader())
    return recipe.run(CONTRACT, Models(Believes({NAME: belief}), connect(model)))[1]


def test_it_searches_follows_and_is_sent_back_to_mend_a_quote(server, model):
    server.respond = in_turn(
        uses("search", query="liabilities exceeding"),
        uses("find_definition", term="Limit"),
        uses("follow_reference", reference="Section 4.1"),
        uses("read_section", part=7),
        reports("Liability is capped at the Limit."),
        reports(CAP),
    )
    reading = read(model)
    for call, text in zip(server.calls[1:], (CAP, LIMIT, AUDIT, COVER, "is capped"), strict=True):
        assert text in call.last.partition("<contract-")[2]
    clause = reading.clauses[NAME]
    assert (clause.status, [span.text for span in clause.spans]) == ("found", [CAP])
    assert reading.errors == reading.unlocated == ()
    assert "Ohio" not in str(server.calls[-1].body)


def test_retries_are_bounded_and_an_invented_quote_is_never_shown(server):
    server.respond = lambda call: reports(CAP, "Invented.")
    reading = read()
    assert (reading.clauses[NAME].status, reading.clauses[NAME].spans) == ("unknown", ())
    assert (len(server.calls), reading.unlocated) == (3, ("Invented.",))


@pytest.mark.parametrize(
    ("answers", "status"),
    [
        ([reports()], "unknown"),
        ([uses("read_section", part=0), reports()], "unknown"),
        ([uses("search", query="cap"), uses("report", found=True, quotes=[" "])], "unknown"),
        ([uses("search", query="cap"), Answer(status=400)], "unknown"),
        ([reports(), uses("search", query="cap"), reports()], "absent"),
    ],
)
def test_absent_takes_a_search_and_a_clear_report(server, answers, status):
    server.respond = in_turn(*answers)
    assert read().clauses[NAME].status == status


def test_a_denial_does_not_erase_what_the_built_in_model_found(server):
    server.respond = in_turn(uses("search", query="bread"), reports())
    clause = read(belief=(0.9, {CAP: 0.9})).clauses[NAME]
    assert CAP in server.calls[0].prompt
    assert (clause.status, [span.text for span in clause.spans]) == ("unsure", [CAP])


def test_extract_runs_it_with_corrections_as_examples(server, tmp_path):
    (contract := tmp_path / "bread.txt").write_text(CONTRACT.text)
    example = "The law of Peru applies."
    labels = write_labels(tmp_path / "labels.json", "Governing Law", [example])
    server.respond = lambda call: reports(LAW)
    [result] = clauselab.extract(
        contract, "Governing Law", model=DEFAULT_MODEL, agent=True, labels=labels
    )
    assert result.clauses["Governing Law"].answer.value == "Ohio"
    assert example in server.calls[0].prompt


@pytest.mark.parametrize(
    ("reference", "held"),
    [
        ("Section 4", [AUDIT, COVER]),
        ("§ 4.2(b)", [COVER]),
        ("clause 4.1.3", [AUDIT]),
        ("governing  law", [LAW]),
    ],
)
def test_a_reference_leads_to_its_section_and_subsections(reference, held):
    shown = ContractTools(CONTRACT).follow_reference(reference)
    assert [text for text in (CAP, AUDIT, COVER, LAW) if text in shown] == held


@pytest.mark.parametrize("reference", ["Section 40", "Exhibit 4", "", "(("])
def test_a_reference_to_nothing_is_an_error(reference):
    with pytest.raises(ToolError):
        ContractTools(CONTRACT).follow_reference(reference)


@pytest.mark.parametrize(
    "definition",
    [
        "The loaves in the list (the “Baked Goods”) are for sale.",
        "Baked\ngoods shall mean loaves.",
        "Baked Good: a loaf of any kind.",
    ],
)
def test_a_definition_is_told_from_a_use(definition):
    navigator = Navigator(Document(f"The Baked Goods are fresh. {definition}"))
    assert [span.text for span in navigator.definitions('"Baked Goods"')] == [definition]
    assert navigator.definitions("(") == navigator.definitions("") == []


def test_a_contract_without_sections_can_be_read_to_its_end_in_bounded_results():
    document = Document("The parties agree to many things here. " * 1000 + LAW)
    parts, tools = Navigator(document).parts, ContractTools(document)
    assert "".join(part.text for part in parts) == document.text
    assert max(map(len, parts)) <= LONGEST_PART
    assert f"[part {len(parts)}]\n{LAW}" in tools.search("governed")
    assert LAW in tools.read_section(len(parts))
    shown = tools.show(parts)
    assert len(shown) < MOST_CHARACTERS
    assert "more in part 2, 3" in shown
