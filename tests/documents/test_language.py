"""A passage in another language may hold any clause."""

import pytest

from clauselab.contract.contract import PARTLY_ENGLISH, Contract
from clauselab.documents.document import Document

ENGLISH = "The Buyer shall pay the price within thirty days of each invoice.\n\n" * 400


@pytest.mark.parametrize(
    "passage",
    [
        "Für diesen Vertrag gilt das Recht der Republik Österreich, und Gerichtsstand ist Wien.",
        "Le présent contrat est régi par le droit français.",
        "Este contrato se rige por las leyes del Reino de España.",
        "Op deze overeenkomst is uitsluitend Nederlands recht van toepassing.",
        "Il presente contratto è regolato dalla legge italiana e non può essere ceduto.",
        "Umowa podlega prawu polskiemu, a spory rozstrzyga sąd właściwy dla siedziby kupującego.",
        "EL PROVEEDOR NO RESPONDE POR LOS DAÑOS QUE SE DERIVEN DEL USO.",
        "Настоящий договор регулируется правом Республики Казахстан.",
        "本合同受中华人民共和国法律管辖，争议应提交仲裁。",
    ],
    ids=range(9),
)
def test_a_short_foreign_passage_stops_absent(passage):
    contract = Contract(Document(f"{ENGLISH}ANNEX\n\n{passage}\n\n{ENGLISH}"))
    assert contract.warnings == (PARTLY_ENGLISH,)
    assert contract.clauses["Cap On Liability"].status == "unknown"


@pytest.mark.parametrize(
    "passage",
    [
        "Société des Moulins de la Côte, 12 rue de la Paix, Bâtiment des Arts, Île-de-France.",
        "Molinos del Sur S.A. de C.V.\nAvenida de los Insurgentes 12, Colonia del Valle, México",
        "It applies mutatis mutandis, inter alia, pari passu, pro rata, de facto et de jure.",
        "Côte d'Ivoire, Curaçao, Réunion, São Tomé e Príncipe, Türkiye, El Salvador, Åland.",
        "北京长城面粉贸易有限公司, 北京市朝阳区建国门外大街一号国贸大厦",
        "Les parties ont exigé que ce contrat et les avis qui en découlent soient en anglais.",
        "Flour | 12 kg | per sack | 4 µg | 20 °C\n" * 40,
    ],
    ids=range(7),
)
def test_names_addresses_and_phrases_do_not(passage):
    contract = Contract(Document(f"{ENGLISH}{passage}\n\n{ENGLISH}"))
    assert contract.warnings == ()
    assert contract.clauses["Cap On Liability"].status == "absent"
