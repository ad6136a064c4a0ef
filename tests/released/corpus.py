"""The documents of the released database. They are made up, and hold something for each of the rankers' features."""

import random

TOPICS = [
    (["rain", "snow", "hail", "sleet", "precipitation"], ["soaks", "covers"], ["field", "valley", "road"]),
    (["coal", "oil", "peat", "diesel", "fuel"], ["heats", "drives"], ["engine", "boiler", "town"]),
    (["oak", "pine", "birch", "willow", "tree"], ["shades", "shelters"], ["field", "garden", "road"]),
    (["power", "electricity", "energy"], ["drives", "reaches"], ["engine", "town", "grid"]),
    (["power", "authority", "council"], ["governs", "taxes"], ["town", "valley", "harbour"]),
    (["tax", "tariff", "levy"], ["burdens", "protects"], ["farmer", "harbour", "market"]),
    (["wind farm", "wind turbine", "solar panel"], ["supplies", "reaches"], ["grid", "town", "market"]),
]
ADJECTIVES = ["heavy", "light", "cheap", "costly", "local", "stable", "unstable"]
REMARKS = [
    "Precipitation is the water that falls from clouds, as {} farmers know.",
    "Precipitation such as rain and snow fell on {} fields.",
    "Coal and other fuels heated {} boilers.",
    "Prices either rise or fall in {} markets.",
    "The council will protect {} gardens, and this protection is costly.",
    "A greenhouse gas (GHG) escapes from {} engines, so the greenhouse gas is taxed.",
    "The café by the harbour sold {} baskets.",
]
FRENCH_NOUNS = ["pluie", "neige", "grêle", "tempête", "brume", "pêche", "marée"]


def english(seed):
    generator = random.Random(seed)
    sentences = [remark.format(seed * 10 + number) for remark in REMARKS for number in range(2, 6)]
    for number in range(120):
        subject, verb, place = map(generator.choice, generator.choice(TOPICS))
        adjective = generator.choice([f"{generator.choice(ADJECTIVES)} ", ""])
        sentences.append(f"The {adjective}{subject} {verb} the {place} in {1500 + seed * 120 + number}.")
    generator.shuffle(sentences)
    return "\n\n".join(sentences)


def french():
    generator = random.Random(0)
    sentences = []
    for year in range(1900, 1960):
        noun = generator.choice(FRENCH_NOUNS)
        verb = generator.choice(["couvre", "menace", "quitte"])
        place = generator.choice(["vallée", "côte", "ville"])
        sentences.append(f"La {noun} {verb} la {place} en {year}.")
    return "\n\n".join(sentences)
