"""A small commission: regulations in English, their translations under other names, and some without a partner."""

import random

NOUNS = {
    "holding tank": "citerne de retenue",
    "pump": "pompe",
    "ship": "navire",
    "vessel": "navire",
    "valve": "vanne",
    "hose": "tuyau",
    "engine": "moteur",
    "hull": "coque",
    "fuel tank": "citerne à carburant",
    "rudder": "gouvernail",
}
PEOPLE = {"owner": "propriétaire", "master": "capitaine", "inspector": "contrôleur", "crew": "personnel"}
VERBS = {"cleans": "nettoie", "checks": "vérifie", "repairs": "répare", "empties": "vide", "sells": "vend"}
TIMES = {"": "", " at night": " pendant la nuit", " on every working day": " durant chaque jour ouvrable"}

SPECIAL = [
    ("The crew cleans the holding tank in 7001.", "Le personnel nettoie le réservoir étanche en 7001."),
    ("The owner sells the holding tank in 7002.", "Le propriétaire vend le réservoir étanche en 7002."),
    ("The master repairs the bilge keels in 7003.", "Le capitaine répare les quilles latérales en 7003."),
    ("The crew checks the <b> & pump in 7004.", "Le personnel vérifie le <b> & pompe en 7004."),
]
MERGED = (
    "The owner checks the anchor in 7005. The master sells the rudder in 7006.",
    "Le propriétaire vérifie l'ancre en 7005 et le capitaine vend le gouvernail en 7006.",
)


def regulation(number, count=60):
    generator = random.Random(number)
    for line in range(count):
        person, verb, noun, time = (generator.choice(list(words)) for words in (PEOPLE, VERBS, NOUNS, TIMES))
        year = 1000 * number + line
        yield (
            f"The {person} {verb} the {noun}{time} in {year}.",
            f"Le {PEOPLE[person]} {VERBS[verb]} le {NOUNS[noun]}{TIMES[time]} en {year}.",
        )


PAIRS = {
    ("ports.txt", "c.txt"): [*regulation(1), *SPECIAL[:2]],
    ("ships.txt", "a.txt"): [*regulation(2), MERGED, *SPECIAL[2:]],
    ("waste.txt", "b.txt"): list(regulation(3)),
}
ENGLISH = {name: [english for english, _ in lines] for (name, _), lines in PAIRS.items()} | {
    "memo.txt": [*(english for english, _ in regulation(4, 20)), "The crew empties the blackwater (eaux-vannes) daily."]
}
FRENCH = {name: [french for _, french in lines] for (_, name), lines in PAIRS.items()} | {
    "note.txt": [
        *(french for _, french in regulation(5, 20)),
        "Les eaux-vannes sont sales.",
        "Le sabord (porthole) est rond.",
        "Le navire (ship) est grand.",
    ]
}
ENGLISH["memo.txt"].append("The porthole leaks.")


def build(site, language, documents):
    for name, lines in documents.items():
        site.write(f"{language}/{name}", "\n\n".join(lines))
    tables = {"corpus": {"paths": [language]}, "annotation": {"annotator": "simplemma"}, "termbase": {"name": "water"}}
    return site.build(space=language, language=language, **tables)
