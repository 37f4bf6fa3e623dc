"""A document as the span model sees it: windows of subwords, and the spans that may be phrases."""

import functools
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import Stemmer
from tokenizers import Tokenizer

WINDOW = 510
WINDOWS = 2
MAX_WORDS = 6
MAX_SUBWORDS = 14
MAX_UNSPACED_SUBWORDS = 8
START, PADDING, END = 0, 1, 2
# A phrase may end at any subword of Thai, Japanese, Chinese or Korean.
UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
BREAK = re.compile(
    r"[,;:!?()\[\]{}\"“”„«»|\n，。、；：！？（）「」《》،]|(?<=\w{3})\.(?:\s|$)|\s[-–—]+\s"
)


@dataclass
class Spans:
    windows: list[list[int]]
    """Subword ids, each window with its start and end."""
    where: np.ndarray
    """A row a span: its window, its first and last subword, and the index of its key."""
    features: np.ndarray
    """A row a span, about its key: log count, first position, that position's log, in the title."""
    characters: np.ndarray
    """A row a span: its start and end in the text."""
    keys: list[str]


@functools.cache
def tokenizer_in(folder: Path) -> Tokenizer:
    loaded = Tokenizer.from_file(str(folder / "tokenizer.json"))
    loaded.no_truncation()
    loaded.no_padding()
    return loaded


@functools.cache
def stemmer(language: str) -> Callable[[str], str]:
    try:
        snowball = Stemmer.Stemmer("porter" if language == "en" else language)
    except KeyError:
        return str
    return functools.cache(snowball.stemWord)


def key(phrase: str, language: str) -> str:
    """What makes two spellings one phrase."""
    return " ".join(map(stemmer(language), phrase.lower().replace("-", " ").split()))


def subwords(text: str, tokenizer: Tokenizer) -> tuple[list[int], list[tuple[int, int]]]:
    """Ids, and offsets without leading white space."""
    encoding = tokenizer.encode(text, add_special_tokens=False)
    offsets = [(end - len(text[start:end].lstrip()), end) for start, end in encoding.offsets]
    return encoding.ids[: WINDOW * WINDOWS], offsets[: WINDOW * WINDOWS]


def is_lettered(character: str) -> bool:
    return unicodedata.category(character)[0] in "LNM"


def is_edge(text: str, at: int) -> bool:
    return (
        at in (0, len(text))
        or not (is_lettered(text[at - 1]) and is_lettered(text[at]))
        or bool(UNSPACED.search(text[at - 1 : at + 1]))
    )


def is_too_much(phrase: str, length: int) -> bool:
    return bool(
        BREAK.search(phrase)
        or len(phrase.split()) > MAX_WORDS
        or (length > MAX_UNSPACED_SUBWORDS and UNSPACED.search(phrase))
    )


def spans(text: str, title_length: int, language: str, tokenizer: Tokenizer) -> Spans:
    ids, offsets = subwords(text, tokenizer)
    closes = [
        start < end and (is_lettered(text[end - 1]) or text[end - 1] in "+#") and is_edge(text, end)
        for start, end in offsets
    ]
    keys: dict[str, int] = {}
    rows = []
    for first, (start, after) in enumerate(offsets):
        if not (start < after and is_lettered(text[start]) and is_edge(text, start)):
            continue
        window = first // WINDOW
        for last in range(first, min(first + MAX_SUBWORDS, len(ids), (window + 1) * WINDOW)):
            end = offsets[last][1]
            if closes[last]:
                if is_too_much(text[start:end], last - first + 1):
                    break
                index = keys.setdefault(key(text[start:end], language), len(keys))
                rows.append((window, first % WINDOW + 1, last % WINDOW + 1, index, start, end))
    table = np.array(rows, np.int32).reshape(-1, 6)
    of = table[:, 3]
    earliest = table[np.unique(of, return_index=True)[1][of]]
    position = earliest[:, 0] * WINDOW + earliest[:, 1]
    features = [
        np.log(np.bincount(of)[of]),
        position / (len(ids) + 1),
        np.log(position) / 4,
        earliest[:, 4] < title_length,
    ]
    windows = [[START, *ids[at : at + WINDOW], END] for at in range(0, len(ids), WINDOW)]
    return Spans(
        windows, table[:, :4], np.stack(features, 1).astype(np.float16), table[:, 4:], list(keys)
    )
