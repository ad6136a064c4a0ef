"""A corpus's language, with the stop words that a build needs."""

from termspace.language.rules import Language, load_language


def corpus_language(code: str) -> Language:
    language = load_language(code)
    if language.stop_words:
        return language
    return language.model_copy(update={"stop_words": tuple(stop_words_of_spacy(code).split())})


def stop_words_of_spacy(code: str) -> str:
    from spacy.util import get_lang_class

    try:
        return " ".join(sorted(word for word in get_lang_class(code).Defaults.stop_words if " " not in word))
    except ImportError:
        return ""
