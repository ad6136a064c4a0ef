"""Match terms across languages."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from service.commands.decisions import Editor, signature
from service.commands.shared import Limit, PageToken, label, print_json, print_next_page, print_sentences
from termspace import Client, pb
from termspace.base.command import Address, Json, Space, err, out, print_data, print_table
from termspace.base.text import normalise
from termspace.errors import InvalidInputError, NotFoundError

app = Typer()

_CANDIDATES_SEARCHED = 100

To = Annotated[str, Option(metavar="SPACE", help="In another language. May be left out if there is one.")]


@app.command()
def equivalents(
    term: Annotated[str, Argument(help="Any word or phrase of the corpus, or a term of the termbase.")],
    to: To = "",
    accept: Annotated[str | None, Option(metavar="TEXT", help="Join this and the term in one concept.")] = None,
    concept: Annotated[str, Option(metavar="ID", help="With --accept: the concept that is meant.")] = "",
    contexts: Annotated[bool, Option("--contexts", help="With --accept: keep a sentence and its translation.")] = False,
    editor: Editor = None,
    space: Space = None,
    limit: Limit = 10,
    address: Address = None,
    json: Json = False,
) -> None:
    """What another space's corpus calls a term, the best first."""
    if accept is None and (concept or contexts or editor):
        raise InvalidInputError("--concept, --contexts and --editor go with --accept")
    with Client(address, space=space) as client:
        if accept is None:
            answer = client.call(client.equivalents.Equivalents, pb.EquivalentsRequest(term=term, to=to, limit=limit))
            return print_json(answer) if json else _print_equivalents(answer)
        request = pb.AcceptEquivalentRequest(
            term=term, to=to, equivalent=accept, concept=concept, editor=signature(editor)
        )
        if contexts:
            _add_contexts(client, request)
        accepted = client.call(client.equivalents.AcceptEquivalent, request)
    return print_json(accepted) if json else _print_accepted(accepted)


def _add_contexts(client: Client, request: pb.AcceptEquivalentRequest) -> None:
    question = pb.EquivalentsRequest(term=request.term, to=request.to, limit=_CANDIDATES_SEARCHED)
    for candidate in client.call(client.equivalents.Equivalents, question).candidates:
        is_accepted = normalise(request.equivalent) in (normalise(candidate.term), *candidate.forms)
        if is_accepted and candidate.HasField("aligned_sentence"):
            request.context.CopyFrom(_passage(candidate.aligned_sentence))
            request.equivalent_context.CopyFrom(_passage(candidate.sentence))
            return
    raise NotFoundError(f"no aligned sentences have '{request.term}' and '{request.equivalent}'; leave out --contexts")


def _passage(sentence: pb.Sentence) -> pb.Concept.Passage:
    return pb.Concept.Passage(text=sentence.text, source=sentence.source)


@app.command()
def translations(
    phrase: Annotated[str, Argument(help="Any word or phrase of the corpus.", show_default=False)] = "",
    to: To = "",
    equivalent: Annotated[str, Option("--as", metavar="TEXT", help="Only where it is rendered so.")] = "",
    path: Annotated[Path | None, Option("--out", help="Instead, write every aligned pair as TMX.")] = None,
    limit: Limit = 20,
    page_token: PageToken = "",
    space: Space = None,
    address: Address = None,
    json: Json = False,
) -> None:
    """The sentences with a phrase, beside their translations."""
    if bool(phrase) == bool(path):
        raise InvalidInputError("give either a phrase, or --out FILE.tmx for all the pairs")
    with Client(address, space=space) as client:
        if path:
            parts = client.stream(client.equivalents.ExportTranslations, pb.ExportTranslationsRequest(to=to))
            size = path.write_bytes(b"".join(part.data for part in parts))
            return print_data({"path": str(path), "bytes": size}) if json else out.print(f"Wrote {path}")
        request = pb.TranslationsRequest(
            term=phrase, to=to, equivalent=equivalent, limit=limit, page_token=page_token, synonyms=not page_token
        )
        answer = client.call(client.equivalents.Translations, request)
    return print_json(answer) if json else _print_translations(answer)


@app.command()
def pairs(
    to: To = "",
    source: Annotated[
        str, Option(metavar="DOCUMENT", help="Pair it with --target; alone, it has no translation.")
    ] = "",
    target: Annotated[str, Option(metavar="DOCUMENT", help="In the other space.")] = "",
    withdraw: Annotated[bool, Option("--withdraw", help="Let these documents' content decide again.")] = False,
    limit: Limit = 100,
    page_token: PageToken = "",
    space: Space = None,
    address: Address = None,
    json: Json = False,
) -> None:
    """Which documents translate which. Name some to correct it."""
    answer: pb.PairDocumentsResponse | pb.ListDocumentPairsResponse
    with Client(address, space=space) as client:
        if source or target or withdraw:
            correction = pb.PairDocumentsRequest(to=to, source=source, target=target, withdraw=withdraw)
            answer = client.call(client.equivalents.PairDocuments, correction)
        else:
            request = pb.ListDocumentPairsRequest(to=to, limit=limit, page_token=page_token)
            answer = client.call(client.equivalents.ListDocumentPairs, request)
    if json:
        return print_json(answer)
    print_table(["document", "translation", "sentence pairs", "aligned", "by"], map(_pair_row, answer.pairs))
    return print_next_page(getattr(answer, "next_page_token", ""))


def _pair_row(pair: pb.DocumentPair) -> tuple[str, str, int, str, str]:
    shares = f"{pair.source_share:.0%} and {pair.target_share:.0%}" if pair.source and pair.target else ""
    return pair.source, pair.target, pair.sentence_pairs, shares, label(pb.Pairing, pair.pairing)


def _print_translations(answer: pb.TranslationsResponse) -> None:
    if answer.renderings:
        print_table([answer.to, "times"], ((rendering.term, rendering.count) for rendering in answer.renderings))
    for synonym in answer.synonyms:
        out.print(f"“{synonym.translation}” also translates “{synonym.term}”, {synonym.count:,} times.")
    for pair in answer.pairs:
        out.print()
        print_sentences([pair.source, pair.target])
    if not answer.total:
        out.print(answer.notice or f"No sentence with “{answer.term}” has such a translation in '{answer.to}'.")
    print_next_page(answer.next_page_token)


def _print_equivalents(answer: pb.EquivalentsResponse) -> None:
    likely = [candidate for candidate in answer.candidates if candidate.likely]
    unlikely = [candidate.term for candidate in answer.candidates if not candidate.likely]
    if likely:
        rows = ((c.term, c.score, c.frequency, "; ".join(c.reasons)) for c in likely)
        print_table([answer.to, "score", "frequency", "why"], rows)
    else:
        out.print(f"No likely equivalent of “{answer.term}” in '{answer.to}'.")
    if unlikely:
        out.print(f"Unlikely: {', '.join(unlikely)}", style="dim")
    for first in likely[:1]:
        out.print()
        original = first.aligned_sentence if first.HasField("aligned_sentence") else answer.sentence
        print_sentences(sentence for sentence in (original, first.sentence) if sentence.text)
    if answer.notice:
        err.print(answer.notice, style="dim")


def _print_accepted(answer: pb.AcceptEquivalentResponse) -> None:
    if answer.HasField("change"):
        out.print(f"{answer.change.summary}, in concept {answer.concept.id} (change {answer.change.id}).")
    else:
        out.print(f"They share concept {answer.concept.id} already.")
    if answer.notice:
        err.print(answer.notice, style="dim")
