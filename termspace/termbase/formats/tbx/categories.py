"""The dialects that we write: which data categories each allows, where, and with which values."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import quote, unquote

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
PRODUCER = "Termspace"
"""In the header of our files, whose texts are read as they stand."""
SPELT = "termspace.field."
"""Begins the id of a note that spells a field for which the dialect has no category."""
ECHO = "termspace.echo."
"""Begins the id of an element that tells other tools a part of what such a note says."""
PERSON = "respPerson"

ENTRY, LANGUAGE, TERM = "entry", "language", "term"

_ESCAPED = "id."
_PLAIN_ID = re.compile(r"(?!id\.|termspace\.)[A-Za-z_][A-Za-z0-9_.-]*")


@dataclass(frozen=True)
class Category:
    element: str
    levels: tuple[str, ...] = (ENTRY, LANGUAGE, TERM)
    values: tuple[str, ...] = ()
    """Empty for free text."""


@dataclass(frozen=True, kw_only=True)
class Dialect:
    name: str
    categories: Mapping[str, Category]
    constraints: str = ""
    """The XCS file, which version 3 does without."""
    basic: bool = True
    """Whether a group holds no notes, and a date no time."""
    addresses: tuple[str, ...] = ("",)
    """How the target of an `xref` may begin."""


def xml_id(id_: str) -> str:
    """XML allows neither `7001` nor a URI as an id."""
    if _PLAIN_ID.fullmatch(id_):
        return id_
    return _ESCAPED + quote(id_, safe="").replace(".", "%2E").replace("~", "%7E").replace("%", ".")


def from_xml_id(id_: str) -> str:
    return unquote(id_.removeprefix(_ESCAPED).replace(".", "%")) if id_.startswith(_ESCAPED) else id_


def _all(element: str, names: str, *levels: str) -> dict[str, Category]:
    return dict.fromkeys(names.split(), Category(element, levels) if levels else Category(element))


def _picklist(values: str) -> Category:
    return Category("termNote", (TERM,), tuple(values.split()))


_STATUSES = "preferredTerm-admn-sts admittedTerm-admn-sts deprecatedTerm-admn-sts supersededTerm-admn-sts"
_TERM_TYPES = "abbreviation acronym fullForm shortForm variant"

_BASIC = {
    "administrativeStatus": _picklist(_STATUSES),
    "grammaticalGender": _picklist("masculine feminine neuter other"),
    "partOfSpeech": _picklist("noun verb adjective adverb properNoun other"),
    "termType": _picklist(f"{_TERM_TYPES} phrase"),
    "transactionType": Category("transac", values=("origination", "modification")),
    **_all("termNote", "geographicalUsage termLocation", TERM),
    **_all("descrip", "subjectField", ENTRY),
    **_all("descrip", "definition", ENTRY, LANGUAGE),
    **_all("descrip", "context", TERM),
    **_all("admin", "source"),
    **_all("admin", "customerSubset projectSubset", TERM),
    **_all("note", "note"),
    **_all("ref", "crossReference", ENTRY, TERM),
    **_all("xref", "externalCrossReference", ENTRY, TERM),
    **_all("xref", "xGraphic", ENTRY),
}

_BASIC_3 = _BASIC | {
    "partOfSpeech": _picklist("noun verb adjective adverb other"),
    "termLocation": _picklist(
        "checkBox comboBox comboBoxElement dialogBox groupBox informativeMessage interactiveMessage menuItem "
        "progressBar pushButton radioButton slider spinBox tab tableText textBox toolTip"
    ),
}

_DEFAULT = _BASIC | {
    "administrativeStatus": _picklist(f"{_STATUSES} standardizedTerm-admn-sts regulatedTerm-admn-sts"),
    "animacy": _picklist("animate inanimate otherAnimacy"),
    "frequency": _picklist("commonlyUsed infrequentlyUsed rarelyUsed"),
    "grammaticalGender": _picklist("masculine feminine neuter otherGender"),
    "grammaticalNumber": _picklist("singular plural dual mass otherNumber"),
    "language-planningQualifier": _picklist("recommendedTerm nonstandardizedTerm proposedTerm newTerm"),
    "normativeAuthorization": _picklist("standardizedTerm legalTerm regulatedTerm"),
    "processStatus": _picklist("unprocessed provisionallyProcessed finalized"),
    "proprietaryRestriction": _picklist("trademark serviceMark tradeName"),
    "register": _picklist(
        "colloquialRegister neutralRegister technicalRegister in-houseRegister bench-levelRegister slangRegister "
        "vulgarRegister"
    ),
    "temporalQualifier": _picklist("archaicTerm outdatedTerm obsoleteTerm"),
    "termProvenance": _picklist("transdisciplinaryBorrowing translingualBorrowing loanTranslation neologism"),
    "termType": _picklist(
        f"{_TERM_TYPES} clippedTerm commonName entryTerm equation formula initialism internationalScientificTerm "
        "internationalism logicalExpression phraseologicalUnit partNumber shortcut sku symbol synonym "
        "synonymousPhrase standardText string transliteratedForm transcribedForm"
    ),
    "reliabilityCode": Category("descrip", values=tuple(str(code) for code in range(1, 11))),
    "securitySubset": Category("admin", values=("public", "confidential")),
    "transactionType": Category(
        "transac",
        values=(
            *("origination", "input", "modification", "check", "approval", "withdrawal", "standardization"),
            *("exportation", "importation", "proposal", "userAccess"),
        ),
    ),
    **_all(
        "termNote",
        "abbreviatedFormFor etymology falseFriend grammaticalValency homograph partOfSpeech pronunciation "
        "shortFormFor termStructure timeRestriction transferComment usageNote",
        TERM,
    ),
    **_all("descrip", "characteristic quantity range sampleSentence unit", TERM),
    **_all("descrip", "classificationCode example explanation figure"),
    **_all("descrip", "antonymConcept thesaurusDescriptor", ENTRY),
    **_all(
        "descrip",
        "broaderConceptGeneric broaderConceptPartitive subordinateConceptGeneric subordinateConceptPartitive "
        "relatedConcept conceptPosition coordinateConceptGeneric coordinateConceptPartitive "
        "sequentiallyRelatedConcept spatiallyRelatedConcept temporallyRelatedConcept",
        ENTRY,
        LANGUAGE,
    ),
    **_all(
        "admin",
        "annotatedNote applicationSubset businessUnitSubset conceptOrigin customerSubset databaseType domainExpert "
        "entrySource environmentSubset indexHeading keyword originatingDatabase originatingInstitution "
        "originatingPerson productSubset projectSubset searchTerm sortKey sourceIdentifier subsetOwner",
    ),
    **_all("xref", "corpusTrace externalCrossReference xAudio xGraphic xMathML xSource xVideo"),
}

DEFAULT = Dialect(name="TBX", categories=_DEFAULT, constraints="TBXXCSV02.xcs", basic=False)
BASIC = Dialect(name="TBX-Basic", categories=_BASIC, constraints="TBXBasicXCSV02.xcs")
VERSION_3 = Dialect(name="TBX-Basic", categories=_BASIC_3, addresses=("http://", "https://"))
