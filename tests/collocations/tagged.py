"""Two tiny spaces whose parts of speech are given, so that no tagger's slip is tested."""

from contextlib import contextmanager

TAGS = {
    "N": "NOUN",
    "V": "VERB",
    "A": "ADJ",
    "R": "ADV",
    "D": "DET",
    "P": "ADP",
    "X": "AUX",
    "C": "CCONJ",
    "9": "NUM",
    ".": "PUNCT",
}
ENGLISH = """
    The/D mill/N deposits/V/deposit acutely/R lethal/A effluent/N
    No/D plant/N may/X deposit/V acutely/R lethal/A effluent/N
    The/D effluent/N must/X be/X sampled/V/sample
    Owners/N/owner deposit/V effluent/N
    The/D volume/N of/P effluent/N rises/V/rise
    The/D effluent/N flows/V/flow
    Some/D effluent/N flows/V/flow
    They/D measure/V the/D effluent/N temperature/N
    Effluent/N/effluent or/C sludge/N
    The/D effluent/N described/V/describe in/P section/N 4/9
    We/D deposit/V money/N near/P effluent/N
    The/D limit/N of/P oxygen/N (/. OX/N )/.
    The/D limit/N of/P paragraph/N (/. b/N )/.
    The/D limit/N of/P schedule/N (/. II/N )/.
"""
FRENCH = """
    La/D/le fabrique/N rejette/V/rejeter un/D effluent/N toxique/A
    Le/D débit/N de/P l'/D/le effluent/N augmente/V/augmenter
    Un/D effluent/N de/P papeterie/N
"""


def vertical(text):
    lines = []
    for sentence in text.strip().splitlines():
        words = (word.split("/") for word in sentence.split())
        lines += ["<s>", *(f"{w}\t{TAGS[tag]}\t{lemma[0] if lemma else w.lower()}" for w, tag, *lemma in words), "</s>"]
    return "\n".join(lines)


@contextmanager
def serve_tagged(site):
    for language, text in (("en", ENGLISH), ("fr", FRENCH)):
        site.write(f"{language}.vert", vertical(text))
        corpus = {"paths": [f"{language}.vert"], "columns": ["word", "tag", "lemma"]}
        site.build(space=language, language=language, corpus=corpus, vocabulary={"phrases": 0})
    with site.serve("--no-builds") as service:
        service.site = site
        yield service
