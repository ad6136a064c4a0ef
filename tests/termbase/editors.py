"""Editors at work on a termbase, through the service."""

from contextlib import contextmanager

import psycopg

from termspace import Client, pb
from termspace.termbase.formats import read_concepts
from termspace.termbase.model import label_of
from termspace.termbase.pairs import pairs_of

TABLES = "changes, changed_concepts, changed_links, decisions, verdicts, concepts, concept_links, concept_index"
OPPOSITE = {"broader": "narrower", "narrower": "broader"}


@contextmanager
def bilingual(site):
    """A service whose spaces `en` and `fr` share the termbase `wind`."""
    for language in ("en", "fr"):
        site.build(space=language, language=language, termbase={"name": "wind"})
    with site.serve("--no-builds") as service:
        yield service


def empty(site):
    with psycopg.connect(site.dsn) as connection:
        connection.execute(f"TRUNCATE {TABLES}, concept_terms CASCADE")


def triple(term, label, related):
    """The same from either term."""
    return (term, label, related) if term < related else (related, OPPOSITE.get(label, label), term)


def concept(id_, *texts, **fields):
    """A text may begin with its language, as in `fr:pale`."""
    terms = [pb.Concept.Term(text=text.rpartition(":")[2], language=text.rpartition(":")[0]) for text in texts]
    return pb.Concept(id=id_, terms=terms, **fields)


def link(source, kind, target):
    return pb.ConceptLink(source=source, kind=f"LINK_KIND_{kind.upper()}", target=target)


class Editor:
    def __init__(self, address, name="ana", space="en", token=None):
        self.client = Client(address, space=space, token=token)
        self.name = name

    def ask(self, method, **fields):
        stub = self.client.termbase if hasattr(self.client.termbase, method) else self.client.stub
        return self.client.call(getattr(stub, method), getattr(pb, f"{method}Request")(**fields))

    def decide(self, term, related, label="synonym", verdict="accepted", *, instead="", as_typed=True, **fields):
        def relation(name):
            return f"RELATION_{'hierarchy' if name in OPPOSITE else name or 'unspecified'}".upper()

        direction = next((name for name in (instead, label) if name in OPPOSITE), "unspecified")
        return self.ask(
            "Decide",
            term=term,
            related=related,
            relation=relation(label),
            verdict=f"VERDICT_{'relabelled' if instead else verdict}".upper(),
            new_relation=relation(instead),
            direction=f"DIRECTION_{direction}".upper(),
            as_typed=as_typed,
            editor=self.name,
            **fields,
        ).decision

    def edit(self, *steps, revision=None, request_id="", **step):
        steps = [*steps, step] if step else steps
        return self.ask("EditTermbase", steps=steps, editor=self.name, revision=revision, request_id=request_id).change

    def undo(self, id_):
        return self.ask("UndoChange", id=id_, editor=self.name).change

    def load(self, name, data, **fields):
        data = data.encode() if isinstance(data, str) else data
        return self.ask("ImportTermbase", name=name, data=data, editor=self.name, **fields)

    def concepts(self, limit=1000, **fields):
        return list(self.ask("ListConcepts", limit=limit, **fields).concepts)

    def concept(self, id_):
        return self.concepts(id=id_)[0]

    def revision(self):
        return self.ask("ListChanges", limit=1).revision

    def names(self, **fields):
        return [found.name for found in self.concepts(**fields)]

    def export(self, format_, layout=""):
        request = pb.ExportRequest(format=format_, layout=layout)
        return b"".join(part.data for part in self.client.stream(self.client.stub.Export, request))

    def read_back(self, format_="tbx", layout="entries"):
        return read_concepts(
            self.export(format_, layout), f"out.{format_[:3] if 'tbx' in format_ else format_}", ["en"]
        )

    def relations(self, format_="csv", layout="pairs"):
        if layout == "pairs" and format_ == "csv":
            rows = (row.split(",") for row in self.export("csv").decode("utf-8-sig").splitlines()[1:])
            return {triple(term, label, related) for term, related, label in rows}
        pairs = pairs_of(self.read_back(format_, layout), "en").links
        return {triple(pair.term, label_of(pair), pair.related) for pair in pairs}

    def findings(self, flaw):
        return [finding.text for finding in self.ask("AuditTermbase", flaw=f"FLAW_{flaw}", limit=1000).findings]
