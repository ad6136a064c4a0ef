"""A small regulation in English and in French, sentence for sentence."""

from contextlib import contextmanager

_DEFINITIONS = [
    (
        "Effluent means wastewater that is deposited from a treatment plant into a river.",
        "Un effluent désigne les eaux qui sont rejetées par une usine dans une rivière.",
    ),
    (
        "Sewer means a pipe that is designed to collect the water of a town.",
        "Un égout désigne une conduite qui est conçue pour recueillir les eaux d'une ville.",
    ),
    (
        "Sanitary sewer means a sewer that is designed to collect only the water of houses.",
        "Un égout sanitaire désigne un égout qui est conçu pour recueillir seulement les eaux des maisons.",
    ),
]
_PROVISIONS = [
    (
        "The owner must measure the effluent at point {} before the end of the month.",
        "Le propriétaire doit mesurer cet effluent au point {} avant la fin du mois.",
    ),
    (
        "An inspector may close the sanitary sewer of district {} after a storm.",
        "Un inspecteur peut fermer un égout sanitaire du quartier {} après une tempête.",
    ),
    (
        "Workers clean each sewer in zone {} when the river is low.",
        "Les ouvriers nettoient chaque égout de la zone {} quand la rivière est basse.",
    ),
    (
        "Laboratory {} reports the biochemical oxygen demand (BOD) to the minister.",
        "Le laboratoire {} communique la demande biochimique en oxygène (DBO) au ministre.",
    ),
    (
        "A pump in station {} lifts the water into the tank every night.",
        "Une pompe de la station {} élève l'eau dans le réservoir chaque nuit.",
    ),
    (
        "The town replaces the pump after {} years of service.",
        "La ville remplace la pompe après {} ans de service.",
    ),
]


@contextmanager
def regulation(site):
    """A service whose spaces `en` and `fr` share a termbase."""
    provisions = [(one.format(n), other.format(n)) for n in range(11, 19) for one, other in _PROVISIONS]
    for language, sentences in zip(("en", "fr"), zip(*_DEFINITIONS, *provisions, strict=True), strict=True):
        site.write(f"{language}/rules.txt", "\n\n".join(sentences))
        tables = {"corpus": {"paths": [language]}, "termbase": {"name": "water"}, "annotation": None}
        site.build(space=language, language=language, **tables)
    with site.serve("--no-builds") as service:
        yield service
