"""Subtitles: SubRip and WebVTT. Cues are joined again into the sentences that were spoken."""

import html
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ingest.readers.documents import Document
from ingest.readers.options import ParseOptions
from ingest.readers.paragraphs import is_finished, join_lines
from termspace.base.files import FileError

_NO_CUES = "it holds no subtitles; open it in a subtitle editor and save it again"
_SOUND = re.compile(r"\[[^\[\]]*\]|[♪♫]")
_NEW_SPEAKER = re.compile(r"(?:[-–—]|>>)\s*(?!\d)")
_CARRIED_ON = re.compile(r"^(?:\.\.\.|…)\s*|(?:\.\.\.|…)$")


def read_srt(path: Path, options: ParseOptions, language: str) -> Iterator[Document]:
    import pysubs2

    cues = pysubs2.SSAFile.from_string(options.text(path, language), "srt")
    yield _document(path, [cue.plaintext for cue in cues])


def read_vtt(path: Path, options: ParseOptions, language: str) -> Iterator[Document]:
    import webvtt

    try:
        cues = webvtt.from_string(options.text(path, language).lstrip()).captions
    except (webvtt.errors.MalformedFileError, webvtt.errors.MalformedCaptionError):
        raise FileError(path, _NO_CUES) from None
    yield _document(path, [cue.text for cue in cues])


def _document(path: Path, cues: list[str]) -> Document:
    if not cues:
        raise FileError(path, _NO_CUES)
    return Document(paragraphs=[join_lines(lines).replace("\n", "") for lines in _utterances(_lines(cues))])


def _lines(cues: Iterable[str]) -> Iterator[str]:
    """Each once, though rolling captions show a line again in the next cue."""
    shown: list[str] = []
    for cue in cues:
        lines = [" ".join(line.split()) for line in _SOUND.sub("", html.unescape(cue)).splitlines() if line.strip()]
        yield from (line for line in lines if line not in shown)
        shown = lines or shown


def _utterances(lines: Iterable[str]) -> Iterator[list[str]]:
    utterance: list[str] = []
    for line in lines:
        speaker = _NEW_SPEAKER.match(line)
        words = _CARRIED_ON.sub("", line[speaker.end() :] if speaker else line)
        if not words:
            continue
        if utterance and (speaker or (is_finished(utterance[-1]) and not words[0].islower())):
            yield utterance
            utterance = []
        utterance.append(words)
    if utterance:
        yield utterance
