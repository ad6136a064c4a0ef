import json
from concurrent.futures import ThreadPoolExecutor

from rdflib import SKOS, Graph
from translate.storage.tbx import tbxfile

from termspace import pb
from termspace.relations.kinds import Relation
from termspace.termbase.formats import read_termbase
from tests.support import GOLD, TOPICS, eventually, terms, toy_text

TBX = """<tbx xmlns="urn:iso:std:iso:30042:ed-2"><text><body>
<conceptEntry id="1">
<langSec xml:lang="en-GB"><termSec><term>rain</term></termSec><termSec><term>acid rain</term></termSec></langSec>
<langSec xml:lang="fr"><termSec><term>pluie</term></termSec></langSec></conceptEntry>
<conceptEntry id="2"><descrip type="broaderConceptGeneric" target="1">rain</descrip>
<langSec xml:lang="en"><termSec><term>monsoon</term></termSec></langSec></conceptEntry>
</body></text></tbx>"""


def decide(client, term, related, relation="SYNONYM", verdict="ACCEPTED", **fields):
    request = pb.DecideRequest(
        term=term, related=related, relation=f"RELATION_{relation}", verdict=f"VERDICT_{verdict}", **fields
    )
    return client.call(client.stub.Decide, request).decision


def test_from_tbx_through_decisions_and_a_rebuild_to_tbx_and_skos(site):
    site.write("in.tbx", TBX)
    text, tables = toy_text() + "\n\nThe acid rain falls.", {"termbase": {"paths": ["in.tbx"]}}
    site.build(text, **tables)
    with site.serve() as service:
        client, address = service.client, ("--address", service.address)
        site.run("termspace", "decide", "Rain", "acid rain", "--relation", "synonym", *address)
        decide(
            client,
            "rain",
            "drizzle",
            verdict="RELABELLED",
            new_relation="RELATION_HIERARCHY",
            direction="DIRECTION_NARROWER",
        )
        decide(client, "rain", "snow", verdict="REJECTED")
        site.run("termspace", "undo", decide(client, "rain", "oak").id, *address)
        second = site.build(text, **tables)
        site.run("ingest", "prune", "--keep", 0)
        answer = client.related("rain", "synonym")
        assert answer.build == second
        assert {c.term: c.verdict for c in answer.candidates if c.term in ("snow", "drizzle", "hail")} == {
            "snow": pb.VERDICT_REJECTED,
            "drizzle": pb.VERDICT_RELABELLED,
            "hail": 0,
        }
        assert "undone by" in site.run("termspace", "decisions", *address)
        for name in ("out.tbx", "out.ttl"):
            site.run("termspace", "export", "--out", name, *address)

    rain, drizzle = tbxfile.parsefile(str(site.folder / "out.tbx")).units
    assert ([term.text for term in rain.xmlelement.iter("term")], drizzle.source) == (["rain", "acid rain"], "drizzle")
    assert [(d.get("type"), d.get("target")) for d in rain.xmlelement.iter("descrip")] == [
        ("subordinateConceptGeneric", drizzle.getid())
    ]
    graph = Graph().parse(site.folder / "out.ttl")
    assert {str(label) for label in graph.objects(None, SKOS.altLabel)} == {"acid rain"}
    assert [
        tuple(str(graph.value(node, SKOS.prefLabel)) for node in pair) for pair in graph.subject_objects(SKOS.narrower)
    ] == [("rain", "drizzle")]


def test_decisions_show_at_once_hide_undo_and_outlive_their_terms(site):
    site.build()
    with site.serve() as service:
        client = service.client
        first, second, third = terms(client.related("rain", "synonym", limit=3))
        hiding = pb.RelatedRequest(term="rain", relation="RELATION_SYNONYM", hide_settled=True, limit=1)
        accepted = decide(client, "rain", first, editor="one")
        rejected = decide(client, "rain", first, verdict="REJECTED", editor="two")
        assert client.related("rain", "synonym").candidates[0].verdict == pb.VERDICT_REJECTED
        page = client.call(client.stub.Related, hiding)
        decide(client, "rain", second)
        hiding.page_token = page.next_page_token
        assert terms(page) + terms(client.call(client.stub.Related, hiding)) == [second, third]
        client.call(client.stub.Undo, pb.UndoRequest(id=rejected.id, editor="three"))
        assert client.related("rain", "synonym").decisions[0] == accepted

        without = site.build("Coal burns.\n\nOil burns.")
        eventually(lambda: client.neighbours("coal").build == without)
        listed = client.call(client.stub.ListDecisions, pb.ListDecisionsRequest()).decisions
        assert [(d.unresolved, d.undone_by) for d in listed] == [(True, ""), (True, "three"), (True, "")]
    assert f"rain → {first}" in site.run("ingest", "build", "--config", "termspace.toml")


def test_concurrent_editors_lose_nothing(site):
    site.build()
    with site.serve() as one, site.serve() as other, ThreadPoolExecutor(8) as pool:
        candidates = " ".join([*TOPICS, *TOPICS.values()]).split()[1:41]
        list(pool.map(lambda n: decide((one, other)[n % 2].client, "rain", candidates[n]), range(40)))
        for replica in (one, other):
            eventually(
                lambda replica=replica: (
                    {d.related for d in replica.client.related("rain", "synonym").decisions} == set(candidates)
                )
            )


def test_decisions_train_the_next_build_and_evaluation_leaves_them_out(site):
    # These pairs are alike in spelling only, which the ranker as it comes does not expect of synonyms.
    nouns = ["rain", "coal", "pine", "river", "maize", "wheat", "snow", "peat", "lake", "bear"]
    text = toy_text() + "".join(f"\n\nA {noun}ish thing{n} stood here." for n, noun in enumerate(nouns))
    site.build(text)
    with site.serve() as service:
        client = service.client
        assert terms(client.related("bear", "synonym"))[0] != "bearish"
        for noun in nouns[:-1]:
            decide(client, noun, f"{noun}ish")
            decide(client, noun, terms(client.related(noun, "synonym"))[0], verdict="REJECTED")
        before = terms(client.related("bear", "synonym", limit=1000)).index("bearish")
        second = site.build(text)
        eventually(lambda: client.related("bear", "synonym").build == second)
        assert terms(client.related("bear", "synonym", limit=1000)).index("bearish") < before
        gold = site.write(
            "gold.csv", "term,related,relation\nrain,rainish,synonym\nrainish,rain,synonym\nbear,bearish,synonym\n"
        )
        rows = json.loads(site.run("termspace-eval", "run", "--gold", gold, "--json", "--address", service.address))[
            "results"
        ]
    assert [(r["ranking"], r["learnt"], r["total"]) for r in rows if r["measure"] == "map"] == [
        ("narrow", 0, 3),
        ("related", 2, 1),
    ]


def test_a_ranker_that_learning_cannot_improve_is_kept(site):
    site.write("gold.csv", GOLD)
    build = site.make(termbase={"paths": ["gold.csv"]})
    report = build.summary.as_json()["rankers"][Relation.SYNONYM]
    assert (report["out_of_the_box"], report["kept"], build.learnt) == (1, "out of the box", {})


def test_draft_and_audit(site):
    site.build()
    site.write("in.tbx", TBX)
    site.write("list.txt", "Rain\nunicorn\n")
    with site.serve() as service:
        address = ("--address", service.address)
        decide(service.client, "rain", "snow", verdict="REJECTED")
        site.run("termspace", "draft", "list.txt", "--out", "draft.xlsx", "--unlikely", *address)
        audit = json.loads(site.run("termspace", "audit", "in.tbx", "--json", "--min-score", 0.01, *address))
    drafted = read_termbase(site.folder / "draft.xlsx", "en")
    synonyms = {guess.related for guess in drafted.guesses if guess.relation == Relation.SYNONYM}
    assert synonyms >= {"hail", "sleet", "drizzle"}
    assert "snow" not in synonyms
    assert not drafted.links
    assert [row["term"] for row in audit["unattested"]] == ["acid rain", "monsoon"]
    assert audit["one_way"] == [{"term": "monsoon", "related": "rain", "relation": "broader"}]
    assert {"hail", "sleet", "drizzle"} & {row["related"] for row in audit["missing"]}
