"""The shipped playbook on the many ways in which one clause can be written."""

# ruff: noqa: E501 (one clause a line)

import pytest

from clauselab.contract.contract import Contract
from clauselab.documents.document import Document
from clauselab.reviews.options import ReviewOptions
from clauselab.reviews.playbooks import load_playbook
from clauselab.reviews.policy.assessment import Assessment

OK, BAD, GONE, ASK = "compliant", "violation", "missing", "needs_review"
OPENINGS = {
    "vendor": 'This Services Agreement is between Alder Ltd ("Customer") and Birch Inc. ("Supplier").'
    "\n\n1. Supplier shall provide the Services. Customer shall pay for them.",
    "dpa": 'This Data Processing Agreement is between Alder Ltd ("Controller") and Birch Inc. '
    '("Processor").\n\n1. The Processor shall keep records. The Controller shall obey the law.',
    "nda": 'This Non-Disclosure Agreement is between Alder Ltd ("Recipient") and Birch Inc. '
    '("Discloser").\n\n1. The Recipient shall take care. The Discloser may speak freely.',
}

VENDOR = {
    "liability-cap": [
        (OK, "Neither party's liability shall exceed two times the annual fees."),
        (OK, "Supplier's aggregate liability is limited to USD 2 million."),
        (OK, "The total liability of each party shall be capped at 150% of the charges paid in the preceding twelve months."),
        (OK, "IN NO EVENT WILL EITHER PARTY BE LIABLE FOR ANY AMOUNT IN EXCESS OF THE FEES PAID IN THE PRIOR 12 MONTHS."),
        (OK, "Supplier's liability shall not exceed the greater of $100 and the fees paid in the last 12 months."),
        (OK, "Each party's liability will not exceed the Cap Amount.\n\n3. “Cap Amount” means $750,000."),
        (OK, "Each party's liability shall not exceed $900,000. For beta features, Supplier's liability shall not exceed $50."),
        (BAD, "Supplier's liability shall not exceed the lesser of $10,000 and the fees paid in the last 12 months."),
        (BAD, "Supplier's total liability shall not exceed one hundred dollars ($100)."),
        (BAD, "Supplier's maximum liability shall be the fees paid in the six (6) months before the claim."),
        (BAD, "The liability of Supplier is limited to 50% of the fees paid in the previous 12 months."),
        (ASK, "Supplier's liability shall not exceed the fees paid in the month before the claim."),
        (ASK, "Supplier's liability shall not exceed the fees paid for the specific item that caused the loss."),
        (ASK, "Supplier's liability for indirect losses shall not exceed $900,000."),
        (ASK, "Supplier's liability under this Section shall not exceed $900,000."),
        (ASK, "The limitation of liability in the Licence is incorporated here by reference."),
        (ASK, "Supplier's liability shall not exceed CHF 900,000."),
        (ASK, "Supplier's liability shall not exceed $[***]."),
        (GONE, "Neither party is liable for indirect losses, including but not limited to lost profits."),
        (GONE, "Supplier shall carry liability insurance of not less than $1,000,000 per occurrence."),
    ],
    "liability-carve-outs": [
        (OK, "Except for breach of confidentiality and its indemnification obligations, neither party's liability shall exceed $900,000."),
        (OK, "Confidentiality. Keep secrets.\n\n3. Indemnity. Pay claims.\n\n4. Except for claims under Sections 2 and 3, neither party's liability shall exceed $900,000."),
        (BAD, "Neither party's liability shall exceed $900,000."),
        (BAD, "Except for breach of confidentiality or indemnification, neither party is liable for indirect damages. Neither party's liability shall exceed $900,000."),
        (BAD, "Except for Customer's indemnification obligations and Customer's breach of confidentiality, neither party's liability shall exceed $900,000."),
        (BAD, "Neither party's liability shall exceed $900,000. Nothing in this Agreement limits liability for death or fraud."),
    ],
    "mutual-cap": [
        (OK, "Each party's liability shall not exceed $900,000."),
        (ASK, "Each party's liability is limited to direct damages."),
        (BAD, "Supplier's liability to Customer shall not exceed $900,000."),
    ],
    "indemnity": [
        (OK, "Supplier, at its own cost, will defend Customer against infringement claims and will indemnify Customer for the damages."),
        (OK, "Each party (the \"Indemnifying Party\") shall indemnify the other against third-party claims."),
        (OK, "Supplier shall:\n\n(a) keep records; and\n\n(b) indemnify Customer against third-party claims."),
        (BAD, "Customer shall defend Supplier against all claims and shall indemnify Supplier for the damages."),
        (OK, "Supplier shall indemnify Customer against claims, but shall not be obliged to indemnify it for its own negligence."),
        (BAD, "Supplier shall have no obligation to indemnify Customer."),
        (BAD, "Supplier will not indemnify or defend Customer."),
        (ASK, "Neither party shall indemnify the other."),
        (ASK, "Supplier shall indemnify Customer for any breach of this Section."),
        (OK, "Supplier shall indemnify Customer for any breach of this Section. Supplier shall defend Customer against third-party claims."),
        (GONE, "Supplier shall keep the lights on."),
    ],
    "termination-for-convenience": [
        (OK, "Either party may terminate this Agreement on sixty (60) days' prior written notice."),
        (OK, "Customer may cancel at any time, for any reason, by giving two months' notice."),
        (OK, "Either Supplier or Customer may terminate this Agreement at any time upon written notice."),
        (OK, "Customer may terminate for convenience on 30 days' notice, and Supplier may terminate for convenience on 180 days' notice."),
        (BAD, "Supplier may terminate for convenience on 30 days' notice, and Customer may terminate for convenience on 180 days' notice."),
        (BAD, "This Agreement may be terminated by either party without cause upon ninety (90) days written notice."),
        (BAD, "Customer may terminate this Agreement for convenience by giving written notice at least one year in advance."),
        (BAD, "Supplier may terminate this Agreement for any reason on 10 days' notice."),
        (BAD, "Customer may not terminate this Agreement for convenience."),
        (BAD, "Neither party may terminate this Agreement without cause."),
        (ASK, "After the Initial Term, Customer may terminate for convenience on 30 days' notice."),
        (ASK, "Customer may terminate for convenience on 30 days' notice by paying the early termination fee."),
        (BAD, "After the Initial Term, Customer may terminate for convenience on 90 days' notice."),
        (ASK, "Customer may terminate for convenience on thirty (90) days' notice."),
        (GONE, "Either party may terminate this Agreement on 30 days' notice if the other party is in breach."),
    ],
    "auto-renewal": [
        (OK, "This Agreement shall not renew automatically."),
        (ASK, "The contract is renewed tacitly each January."),
        (OK, "It renews automatically for one (1) year terms unless 30 days prior to the anniversary a party gives notice."),
        (BAD, "The term will automatically renew for successive 12-month periods unless Customer gives at least 120 days' notice."),
    ],
    "payment-period": [
        (OK, "Invoices are payable net 45."),
        (OK, "All fees are due thirty (30) days from the invoice date."),
        (BAD, "Customer shall pay each invoice within ten business days of receipt."),
        (BAD, "Invoices are due upon receipt."),
        (ASK, "Costs are payable on demand."),
        (ASK, "Customer shall pay by the later of month end and ten days after the invoice."),
        (BAD, "Customer shall pay each invoice within 15 days, and overdue amounts bear interest."),
    ],
    "confidentiality": [
        (OK, "Neither party shall disclose the other's Confidential Information."),
        (OK, "The Receiving Party shall keep the Disclosing Party's information confidential."),
        (ASK, "Each party shall keep the terms of this Agreement confidential."),
        (ASK, "Customer shall not disclose Supplier's Confidential Information."),
        (GONE, "The arbitration shall be treated as confidential and neither party may disclose its result."),
    ],
    "breach-notice": [
        (OK, "Supplier will inform Customer within two (2) days after it discovers any unauthorized access to Customer Data."),
        (BAD, "Supplier shall promptly notify Customer of any data breach."),
        (ASK, "The parties will comply with the Data Processing Addendum on Supplier's website."),
        (GONE, "Customer shall notify Supplier within 24 hours of any security breach of its account."),
    ],
    "security": [
        (OK, "Supplier shall maintain safeguards that protect Customer Data."),
        (ASK, "All files shall be kept secure."),
        (GONE, "Supplier shall pay its own social security contributions."),
    ],
    "data-return": [
        (OK, "On termination Supplier shall deliver all records to Customer."),
        (ASK, "On request Supplier shall deliver the shipping documents."),
        (GONE, "Each party shall execute and deliver any further deeds on request."),
    ],
    "unilateral-changes": [
        (BAD, "Supplier reserves the right, in its sole discretion, to modify these terms."),
        (BAD, "This Agreement may be amended by Supplier at any time by posting a new version."),
        (OK, "Supplier may not amend this Agreement without Customer's consent."),
    ],
    "exclusivity": [
        (BAD, "Customer shall purchase all of its requirements exclusively from Supplier."),
        (ASK, "Customer shall not buy such goods from any other company."),
        (OK, "Supplier is not the exclusive provider of these services."),
    ],
    "warranty": [
        (OK, "Supplier shall perform the Services with reasonable skill and care."),
        (OK, "Supplier warrants that the goods will be manufactured in compliance with the Specifications."),
        (ASK, "Supplier shall meet the service levels."),
        (GONE, "Supplier shall provide the Professional Services."),
        (GONE, "Each party undertakes to guard Confidential Information with reasonable care."),
        (BAD, "THE SERVICES ARE PROVIDED \"AS IS\"."),
        (BAD, "Supplier does not warrant that the Services will conform to any specification, and the Services are provided as is."),
    ],
    "governing-law": [
        (OK, "New York law governs this Agreement."),
        (OK, "This Agreement is governed by the laws of England and Wales."),
        (OK, "Governing Law | Delaware\n\n3. The Governing Law governs this Agreement."),
        (BAD, "This Agreement is subject to the laws of Singapore, and the courts of New York have jurisdiction."),
        (ASK, "This Agreement is governed by the laws of the State of ________."),
        (ASK, "This Agreement is governed by the laws of Delaware.\n\n3. This Agreement shall be construed under the laws of Texas."),
        (GONE, "Supplier is a corporation organized under the laws of Delaware."),
    ],
}  # fmt: skip

DPA = {
    "breach-notice": [
        (ASK, "The Processor will notify the Controller of a Security Incident within the Notice Period.\n\nNotice Period | [ Drafting note: at most 60 days ]\n\n[ # ] hours"),
        (OK, "The Processor shall notify the Controller of a Personal Data Breach within 72 hours."),
        (OK, "The Processor shall report any Security Incident to the Controller no later than three (3) days after discovery."),
        (OK, "The Processor shall notify the Controller of a Personal Data Breach within one business day."),
        (OK, "The Processor will notify the Controller of a Security Incident within the Notice Period.\n\n3. “Notice Period” is 48 hours."),
        (OK, "The Processor shall notify the Controller of any Personal Data Breach without undue delay. Such notice shall be given within 24 hours."),
        (OK, "Upon becoming aware of a Personal Data Breach, the Processor shall, without undue delay (and in any event within thirty-six (36) hours), inform the Controller."),
        (BAD, "The Processor shall notify the Controller of a Personal Data Breach within three business days."),
        (BAD, "The Processor shall notify the Controller of a Personal Data Breach within ninety-six (96) hours."),
        (BAD, "The Processor shall investigate a Personal Data Breach within 24 hours and shall notify the Controller within 30 days."),
        (BAD, "The Processor shall notify the Controller of a Personal Data Breach without undue delay, so that the Controller can notify the supervisory authority within 72 hours."),
        (BAD, "The Processor is not required to notify the Controller of a Security Incident within 72 hours."),
        (BAD, "The Processor shall notify the Controller without undue delay upon becoming aware of a Personal Data Breach."),
        (ASK, "The Processor shall notify the Controller of a Personal Data Breach within [___] hours."),
    ],
    "security-measures": [
        (OK, "The Processor shall use encryption, multi-factor authentication and annual penetration tests."),
        (BAD, "The Processor shall maintain industry-standard security."),
        (BAD, "The Processor shall encrypt Personal Data."),
        (ASK, "The Processor shall apply the security measures described in its online security guide."),
    ],
    "subprocessor-approval": [
        (OK, "The Processor shall not appoint any Subprocessor unless authorized by the Controller."),
        (OK, "The Processor shall give notice of each new sub-processor. The Controller may object within ten days."),
        (OK, "The Processor may engage sub-processors only with the Controller's prior written consent."),
        (BAD, "The Processor may engage sub-processors without notice or consent."),
        (BAD, "The Controller has no right to object to any sub-processor."),
        (ASK, "The Controller authorizes the Processor to use sub-processors."),
        (GONE, "The Processor shall be polite."),
    ],
    "audit": [
        (OK, "The Processor shall allow for and contribute to audits, including inspections, by the Controller."),
        (OK, "The Controller may, no more than once a year, audit the Processor."),
        (BAD, "The Controller shall have no right to audit the Processor."),
        (BAD, "The Processor is not required to permit audits."),
        (ASK, "The Processor will share its latest audit report."),
        (GONE, "The Processor shall keep audit logs."),
    ],
    "data-return": [
        (OK, "The Processor shall within 10 business days of the cessation of the Services delete all copies of the Personal Data."),
        (OK, "At the end of the services, all Personal Data shall be returned or erased."),
        (BAD, "The Processor may retain Personal Data indefinitely after termination."),
    ],
    "data-liability": [
        (OK, "The limitations of liability in the Agreement do not apply to a breach of this DPA."),
        (OK, "The Processor's liability for a Personal Data Breach is unlimited."),
        (BAD, "Any liability under this DPA is subject to the limitations in the Agreement."),
        (GONE, "The Processor shall be polite."),
    ],
    "instructions": [
        (OK, "The Processor shall not process Personal Data other than on the Controller's documented instructions."),
        (BAD, "The Processor may use Personal Data for its own purposes."),
    ],
}  # fmt: skip

NDA = {
    "confidentiality-term": [
        (OK, "These obligations end on the third anniversary of the Effective Date."),
        (OK, "This Agreement lasts one year. The Recipient's obligations survive for 24 months after termination, and for trade secrets indefinitely."),
        (OK, "Term of Confidentiality\n\n[ x ] 2 years from disclosure.\n\n[ ] In perpetuity."),
        (BAD, "Term of Confidentiality\n\n[ ] 2 years from disclosure.\n\n[ x ] In perpetuity."),
        (BAD, "This Agreement expires after two (2) years, but the confidentiality obligations survive its termination."),
        (BAD, "The Recipient shall hold the information in confidence for a period of ten (10) years."),
        (BAD, "The obligations in this Agreement are perpetual."),
        (BAD, "The obligations of confidentiality shall never expire."),
        (BAD, "The Recipient's obligations, including for trade secrets, continue indefinitely."),
        (GONE, "The Recipient shall return all papers within 10 days."),
    ],
    "non-solicitation": [
        (BAD, "For one year the Recipient agrees not to solicit for employment any officer of the Discloser."),
        (BAD, "The Recipient shall not hire any employee of the Discloser, provided that this does not prohibit general advertisements."),
        (OK, "Nothing in this Agreement prevents either party from hiring the other's employees."),
        (OK, "The Recipient shall not waive solicitor-client privilege for any employee."),
    ],
    "non-compete": [
        (BAD, "The Recipient shall not compete with the Discloser for two years."),
        (OK, "The Recipient shall not use the information to compete with the Discloser."),
    ],
    "exclusion-independent": [
        (OK, "This does not cover information that the Recipient develops independently."),
        (GONE, "This does not cover information that:\n\n(a) is public; or\n\n(b) was already known to the Recipient."),
        (ASK, "Information is confidential even if it is independently developed by the Recipient."),
    ],
    "exclusion-public": [
        (OK, "Confidential Information excludes anything in the public domain."),
        (GONE, "Confidential Information means information that is not generally known to the public."),
    ],
    "compelled-disclosure": [
        (OK, "If required by law to disclose it, the Recipient shall first notify the Discloser."),
        (BAD, "The Recipient may disclose information where required by law."),
    ],
    "marking": [
        (OK, "Confidential Information is protected whether or not it is marked confidential."),
        (BAD, "Each disclosure shall be indicated as confidential when it is made."),
    ],
    "technical-only": [
        (OK, "Confidential Information means technical and financial information."),
        (ASK, "Confidential Information means the software and designs that the Discloser supplies in the course of business."),
    ],
    "mutuality": [
        (OK, "Each party shall protect the confidential information of the other."),
        (BAD, "The Recipient shall keep the Discloser's information confidential."),
    ],
}  # fmt: skip

CASES = [
    pytest.param(kind, rule, outcome, text, id=f"{kind}-{rule}-{number}")
    for kind, rules in {"vendor": VENDOR, "dpa": DPA, "nda": NDA}.items()
    for rule, cases in rules.items()
    for number, (outcome, text) in enumerate(cases)
]


@pytest.mark.parametrize(("kind", "rule", "outcome", "text"), CASES)
def test_outcome(kind, rule, outcome, text):
    document = Document(f"{OPENINGS[kind]}\n\n2. {text}\n")
    assessment = Assessment.of(
        Contract(document), load_playbook(), ReviewOptions(document_type=kind)
    )
    ruling = assessment.judge.rule_on(assessment.rules[rule])
    assert ruling.outcome == outcome, f"{text} => {ruling.summary}"
