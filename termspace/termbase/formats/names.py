"""The names that termbase files give to what we model. Letter case, blanks and accents do not count."""

from functools import lru_cache

from termspace.base.tables import heading
from termspace.termbase.model import LinkKind, Status

SUBJECT = "subject"
DEFINITION = "definition"
CONTEXT = "context"
NOTE = "note"
SOURCE = "source"
STATUS = "status"
PART_OF_SPEECH = "part of speech"
GENDER = "gender"
TERM_TYPE = "term type"
PROVISIONAL = "provisional"

_FIELDS: dict[str, str] = {
    SUBJECT: "subjects subjectfield domain domains edomains domaine fachgebiet dominio",
    DEFINITION: "definitions def definicion definizione definitie",
    CONTEXT: "contexts contexte kontext contexto",
    NOTE: "notes comment comments remark remarks remarque commentaire anmerkung nota",
    SOURCE: "sources quelle fuente",
    STATUS: "administrativestatus normativeauthorization usagestatus termstatus tevaluation statut",
    PART_OF_SPEECH: "pos wordclass categoriegrammaticale wortart",
    GENDER: "grammaticalgender genre genus",
    TERM_TYPE: "type ttype",
    PROVISIONAL: "",
    LinkKind.BROADER: "bt broaderterm broaderterms hypernym hypernyms hyperonyme "
    "broaderconceptgeneric superordinateconceptgeneric relatedconceptbroader",
    LinkKind.NARROWER: "nt narrowerterm narrowerterms hyponym hyponyms hyponyme "
    "subordinateconceptgeneric relatedconceptnarrower",
    LinkKind.WHOLE: "partof holonym holonyms broaderconceptpartitive superordinateconceptpartitive",
    LinkKind.PART: "parts haspart meronym meronyms subordinateconceptpartitive",
    LinkKind.HIERARCHY: "hyp broaderornarrower",
    LinkKind.NEAR_SYNONYM: "nearsynonyms qsyn",
    LinkKind.ANTONYM: "anti antonyms antonyme antonymes antonymconcept antonymterm",
    LinkKind.DERIVATIVE: "drv derivatives derive derives",
    LinkKind.FRAME: "frm sets rt related relatedterm relatedterms relatedconcept associatedconcept",
    LinkKind.CROSS_REFERENCE: "crossreferences see seealso voiraussi",
}
_STATUSES = {
    Status.PREFERRED: "preferredterm privilegie bevorzugt",
    Status.ADMITTED: "admittedterm allowed permitted admis erlaubt",
    Status.DEPRECATED: "deprecatedterm superseded supersededterm obsolete forbidden notrecommended donotuse "
    "deconseille verboten",
}
_VALUES = {
    PART_OF_SPEECH: ("noun", "verb", "adjective", "adverb", "proper noun"),
    GENDER: ("masculine", "feminine", "neuter"),
    TERM_TYPE: ("full form", "acronym", "abbreviation", "short form", "variant", "phrase"),
}

_FIELD_BY_NAME = {name: field for field, others in _FIELDS.items() for name in (heading(field), *others.split())}
_STATUS_BY_NAME = {name: status for status, others in _STATUSES.items() for name in (status.value, *others.split())}
_SPELLINGS = {(field, value.replace(" ", "")): value for field, values in _VALUES.items() for value in values}


@lru_cache(4096)
def meaning(name: str) -> str:
    """Our name for a field that we model, which for a link is its LinkKind. Otherwise nothing."""
    return _FIELD_BY_NAME.get(heading(name), "")


@lru_cache(256)
def status_of(value: str) -> Status | None:
    return _STATUS_BY_NAME.get(heading(value).removesuffix("admnsts"))


def usual_spelling(field: str, value: str) -> str:
    """`proper noun` for `properNoun`. A value that we do not know stays as it is."""
    return _SPELLINGS.get((field, value.lower().replace(" ", "")), value)
