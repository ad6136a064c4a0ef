"""Choose one lemma for a word, wherever it stands."""

from collections import defaultdict
from collections.abc import Mapping

from ingest.annotation.votes import Votes, share_of, shares
from ingest.tagging.spacy_tagger import Analysis
from termspace.base.text import normalise
from termspace.language.capitals import Accents, CaseUsage
from termspace.language.lemmatiser import is_listed, listed_lemma
from termspace.language.rules import Language
from termspace.language.term import as_acronym

_TELLING_SHARE = 1 / 5
_TELLING_VOTES = 10
_ATTESTED_SHARE = 1 / 50
_COMMON_NOUN_SHARE = 1 / 10
_LONGEST_ACRONYM = 5  # a longer word in capitals, if the dictionary has it, is from a heading
_UNSEEN = CaseUsage("", 0, 0)


def choose_lemmas(
    words: Mapping[str, CaseUsage], annotator: str, votes: Mapping[str, Votes], language: Language
) -> dict[str, str]:
    """By normalised word."""
    if annotator == "none":
        return {word: word for word in words}
    lemmatiser = _Lemmatiser(words, votes, language)
    choose = lemmatiser.by_vote if annotator == "spacy" else lemmatiser.by_dictionary
    lemmas = {word: choose(word) if word else word for word in words}
    if annotator == "spacy":
        lemmas |= {plural: lemmas[singular] for plural, singular in lemmatiser.singulars.items()}
    return _with_accents(lemmas, words)


class _Lemmatiser:
    def __init__(self, words: Mapping[str, CaseUsage], votes: Mapping[str, Votes], language: Language) -> None:
        self._words = words
        self._language = language
        self._votes = votes
        self.singulars = self._pair_numbers() if language.agreement else {}
        """By plural. The two vote together and get one lemma, or `eau usée` and `eaux usées` could be two terms."""
        self._other_number = defaultdict[str, list[str]](list)
        for plural, singular in self.singulars.items():
            self._other_number[plural].append(singular)
            self._other_number[singular].append(plural)

    def by_dictionary(self, word: str) -> str:
        """It is asked for the word in its usual letter case, which tells `GHGs` from `gas`."""
        if acronym := self._acronym(word):
            return acronym
        spelling = self._words[word].spelling
        if _is_invariable(word):
            return word
        lemma = normalise(listed_lemma(word if spelling.isupper() else spelling, self._language.code))
        # For a compound that it lacks, it guesses from the last part alone: `eaux-vannes` is no form of a verb.
        is_guess = "-" in word and not is_listed(lemma, self._language.code) and lemma not in self._words
        return word if is_guess and not word.startswith(lemma.removesuffix("y")) else lemma

    def by_vote(self, word: str) -> str:
        """The tagger's choice, unless the corpus and the dictionary both fail to back it (`develope`)."""
        listed = self.by_dictionary(word)
        if self._acronym(word) or _is_invariable(word):
            return listed
        if not self._votes.get(word):
            return listed if self._attested(listed, word) else word
        elected = self._elected(word) or self._of_name(word)
        if elected == word and self._is_missed_verb(word, listed):
            return listed
        if elected == listed or self._attested(elected, word):
            return elected
        if elected in self._language.singulars(word) and is_listed(elected, self._language.code):
            return elected
        both_see_an_inflection = word not in (elected, listed)
        return listed if both_see_an_inflection or self._attested(listed, word) else word

    def _is_missed_verb(self, word: str, listed: str) -> bool:
        """The tagger saw a verb, and its rules found no infinitive."""
        is_own_term = word.endswith(self._language.participles)
        return not is_own_term and share_of(self._votes[word], "VERB") > 1 / 2 and self._attested(listed, word)

    def _acronym(self, word: str) -> str | None:
        acronym = as_acronym(self._words[word].spelling)
        if not acronym or (len(acronym) > _LONGEST_ACRONYM and is_listed(word, self._language.code)):
            return None
        return normalise(acronym)

    def _attested(self, lemma: str, word: str) -> bool:
        return self._words.get(lemma, _UNSEEN).count >= self._words[word].count * _ATTESTED_SHARE

    def _elected(self, word: str) -> str | None:
        """None for a word that is nearly always taken for a name."""
        votes = self._votes[word]
        if word.endswith(self._language.participles) and share_of(votes, "NOUN", "ADJ") >= _TELLING_SHARE:
            return word  # `warming` is a term of its own
        if share_of(votes, "PROPN") > 1 - _TELLING_SHARE:
            return None
        tally: defaultdict[str, float] = defaultdict(float)
        for voter in (word, *self._other_number.get(word, ())):
            weight = self._words[voter].count / self._votes[voter].total()
            for vote, count in self._votes[voter].items():
                tally[vote.lemma] += count * weight * self._worth(vote, voter)
        return max(tally, key=tally.__getitem__)

    def _worth(self, vote: Analysis, voter: str) -> int:
        """Where adjectives agree, a noun would often be lost in one: `éolienne` in `éolien`."""
        if vote.pos == "PROPN":
            return 0
        is_telling = self._votes[voter].total() >= _TELLING_VOTES
        return 2 if vote.pos == "NOUN" and self._language.agreement and is_telling else 1

    def _of_name(self, word: str) -> str:
        """A capital makes the tagger see a name. `Parties` and `States` are common nouns too; `Wales` is not."""
        usage, lemma = self._words[word], normalise(listed_lemma(word, self._language.code))
        is_common = usage.lower >= usage.count * _ATTESTED_SHARE
        is_common |= self._words.get(lemma, _UNSEEN).lower >= usage.count * _COMMON_NOUN_SHARE
        return lemma if is_common and word.startswith(lemma[:-1]) else word

    def _pair_numbers(self) -> dict[str, str]:
        pairs = {}
        for word, votes in self._votes.items():
            if word not in self._words or shares(votes, lambda vote: vote.lemma).get(word, 0) >= 1 / 2:
                continue  # `cours` is no plural of `cour`
            for singular in self._language.singulars(word):
                if singular in self._votes and singular in self._words:
                    pairs[word] = singular
                    break
        return pairs


def _is_invariable(word: str) -> bool:
    """Marks and numbers, and words such as `U.S.`, `Na+` and `PM2.5`."""
    return word[-1] in ".+#)" or word[-1].isdigit() or not any(map(str.isalpha, word))


def _with_accents(lemmas: Mapping[str, str], words: Mapping[str, CaseUsage]) -> dict[str, str]:
    """A word that lost an accent to a capital joins the word that has it, or else that word's lemma does."""
    accents, restored = Accents(words), dict(lemmas)
    for word, usage in words.items():
        if len(word) > 1 and usage.spelling[0].isupper():
            accented = accents.restore(usage.spelling, usage.count)
            accented = accented or accents.restore(lemmas[word].capitalize(), usage.count)
            restored[word] = lemmas[accented or word]
    return restored
