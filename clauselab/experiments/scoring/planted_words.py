"""The words and sentences that `planting` puts into contracts."""

NUMBER_WORDS = {
    "one": 1, "two": 2, "three": 3, "five": 5, "seven": 7, "ten": 10, "twelve": 12, "fifteen": 15,
    "twenty-four": 24, "thirty": 30, "forty-five": 45, "sixty": 60, "ninety": 90,
}  # fmt: skip
DANGLING = (
    "This obligation is subject to Section {}.",
    "Any such request shall be handled as set out in Section {} of this Agreement.",
    "Nothing in this paragraph limits clause {} below.",
    "The procedure in Section {} (Escalation) applies to any disagreement.",
    "See Sections {} and following.",
    "Except as Article {} hereof provides, no refund is due.",
)
MISCOUNTED = (
    "Any objection must be raised within twenty-one (12) days.",
    "A handling charge of Two Thousand Five Hundred Dollars ($25,000.00) applies.",
    "Late sums bear interest at one and one-half percent (2.5%) a month.",
    "Records shall be kept for 7 (five) years.",
    "The deposit is $15,000 (fifty thousand dollars).",
    "Reports are due within one hundred eighty (120) calendar days.",
    "NO CLAIM MAY BE BROUGHT AFTER EIGHTEEN (24) MONTHS.",
    "The ceiling is one million U.S. dollars (US$100,000).",
    "Replies are due in fourteen days (40 days).",
)
OTHER_LAWS = (
    "This Agreement shall be governed by the laws of {polity}.",
    "This Agreement is to be construed in accordance with the laws of {polity}, without regard to "
    "its conflict of laws rules.",
    "The parties agree that {place} law governs this Agreement.",
    "Any dispute arising under this Agreement shall be resolved under the laws of {polity}.",
    "Notwithstanding the foregoing, the laws of {polity} shall apply to this Agreement.",
    "The governing law of this Agreement is the law of {polity}.",
    "THIS AGREEMENT IS GOVERNED BY THE LAWS OF {polity}.",
)
PLACES = {
    "Oregon": "the State of ", "Texas": "the State of ", "New York": "the State of ",
    "Delaware": "the State of ", "Virginia": "the Commonwealth of ", "Ontario": "the Province of ",
    "England and Wales": "", "Singapore": "", "Germany": "",
}  # fmt: skip
RENAMINGS = {
    "Agreement": "Contract Arrangement",
    "Affiliate": "Associate Relative",
    "Buyer": "Purchaser Acquirer",
    "Company": "Corporation Firm Enterprise",
    "Confidential": "Proprietary Protected Sensitive Classified",
    "Consultant": "Contractor Advisor Specialist",
    "Content": "Materials Media",
    "Customer": "Client Purchaser Subscriber",
    "Data": "Information Records",
    "Date": "Day Time",
    "Distributor": "Reseller Dealer Wholesaler",
    "Documentation": "Manuals Literature",
    "Effective": "Commencement Start Inception",
    "Fees": "Charges Dues",
    "Information": "Data Materials Knowledge",
    "Licensee": "Grantee User",
    "Licensor": "Owner Grantor",
    "Marks": "Brands Insignia",
    "Party": "Participant Signatory",
    "Period": "Term Window",
    "Product": "Item Article Good",
    "Products": "Goods Merchandise Wares",
    "Provider": "Vendor Supplier",
    "Seller": "Vendor Merchant",
    "Service": "Offering Solution",
    "Services": "Deliverables Work Offerings",
    "Software": "Program Application Platform",
    "Supplier": "Vendor Provider",
    "Term": "Period Duration",
    "Territory": "Region Area Zone",
}
UNRELATED_NOUNS = ("Assets", "Package", "Particulars", "Framework", "Portfolio", "Resources")
MODIFIERS = ("Designated", "Covered", "Relevant", "Specified", "Approved")
