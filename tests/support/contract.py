"""A short contract with no drafting defect, and ways to give it one."""

from clauselab.documents.document import Document

CLEAN = """WIDGET SUPPLY AGREEMENT

This Widget Supply Agreement (this "Agreement") is made on 1 March 2024 between Alder Tools Inc., a Delaware corporation ("Supplier"), and Birch Stores Ltd, an English company ("Customer").

1. Definitions

1.1 "Products" means the widgets that are listed in Exhibit A.

1.2 "Confidential Information" means whatever either party marks as secret.

2. Supply

2.1 Orders. Supplier shall deliver the Products within ten (10) days after each order.

2.2 Inspection. Customer may return the Products that are:

(a) broken on arrival;

(b) wrongly labelled; or

(c) delivered late.

2.3 Price. Customer shall pay $5,000 for the Products within thirty (30) days after the date of each invoice.

3. Confidentiality

3.1 Duty. Each party shall protect the Confidential Information of the other with due care.

3.2 Return. Each party shall return the Confidential Information when it is asked to do so.

4. Term

4.1 Length. This Agreement begins on 1 March 2024 and ends on 28 February 2026.

4.2 Survival. Section 3 (Confidentiality) and Section 2.3 survive the termination of this Agreement.

5. General

5.1 Liability. Neither party's liability shall exceed the sums paid under this Agreement.

5.2 Law. This Agreement is governed by the laws of the State of Ohio.

5.3 Whole Agreement. This is the entire agreement, and neither party may assign this Agreement without consent. A notice must be in writing.

IN WITNESS WHEREOF the parties have signed below.

By: ______________

EXHIBIT A

The widgets are those in the current catalogue of the maker, in the sizes that it lists there.
"""  # noqa: E501


def changed(old, new):
    assert old in CLEAN
    return Document(CLEAN.replace(old, new, 1))


def with_sentence(sentence):
    return changed("after each order.", f"after each order. {sentence}")


def rewritten(document, rewrite):
    span = rewrite.span
    return document.text[: span.start] + rewrite.replacement + document.text[span.end :]
