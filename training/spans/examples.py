"""A folder of labelled documents and treebanks, as examples to train on."""

import gzip
import json
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

import text
from model import STYLES, TAGS

UNTAGGED = -100
# These corpora are small, so each pass has them more than once.
REPEATS = {"indexer": 2, "reader": 2, "central": 2, "useful": 2}
# Under these styles, a document with no label still teaches something.
MAY_BE_EMPTY = ("central", "useful")
LETTERS = {"ADJ": "A", "NOUN": "N", "PROPN": "N", "X": "N"}
# In other languages, modifiers come first.
NOUN_PHRASE = {"es": "A*N[NA]*", "fr": "A*N[NA]*"}

Sentence = list[list[str]]


@dataclass(frozen=True)
class Document:
    title: str
    text: str
    labels: list[str]
    language: str
    style: str


@dataclass
class Example:
    spans: text.Spans
    style: str
    labels: np.ndarray
    """Whether each key is one."""
    tags: list[int] = field(default_factory=list)
    """For each subword of the first window."""


@dataclass(frozen=True)
class Sampling:
    documents: int | None
    """The most to take of one file."""
    characters: int | None
    """The most to take of one document."""
    seed: int


def lines_of(path: Path) -> Iterator[str]:
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8-sig") as lines:
        yield from lines


def documents_in(line: str) -> list[Document]:
    """A line's `central` phrases make a second document, in that style."""
    row = json.loads(line)
    style = row.get("style", "useful")
    if style not in STYLES:
        raise ValueError(f"style must be one of {', '.join(STYLES)}")
    labels = {style: row["keyphrases"]}
    if "central" in row:
        labels["central"] = row["central"]
    if not isinstance(row["text"], str) or not all(isinstance(v, list) for v in labels.values()):
        raise ValueError("text must be a string, and keyphrases a list")
    language = row.get("language", "en")
    return [
        Document(row.get("title") or "", row["text"], own, language, s) for s, own in labels.items()
    ]


def corpus(path: Path, sampling: Sampling, dice: random.Random) -> list[Document]:
    rows = []
    for number, line in enumerate(lines_of(path), 1):
        try:
            rows += [documents_in(line)] if line.strip() else []
        except KeyError as missing:
            raise ValueError(f"{path}:{number}: there is no field {missing}") from None
        except (ValueError, AttributeError) as fault:
            raise ValueError(f"{path}:{number}: {fault}") from None
    dice.shuffle(rows)
    return [document for row in rows[: sampling.documents] for document in row]


def labelled(
    document: Document, limit: int | None, tokenizer: Tokenizer, dice: random.Random
) -> Example:
    """Some documents change their letter case or lose their title's line break, as real ones do."""
    body, title = document.text, document.title
    if limit and len(body) > limit:
        body = re.sub(r" \S*$", "", body[:limit])
    joined = dice.random() < 0.3
    whole = title + (" " if joined else "\n") + body if title else body
    (case,) = dice.choices((str.strip, str.lower, str.title, str.upper), (82, 14, 2, 2))
    spans = text.spans(case(whole), 0 if joined else len(title), document.language, tokenizer)
    wanted = {text.key(label, document.language) for label in document.labels}
    return Example(spans, document.style, np.array([key in wanted for key in spans.keys]))


def passages(path: Path, sampling: Sampling, dice: random.Random) -> list[list[Sentence]]:
    blocks = "".join(lines_of(path)).strip().split("\n\n")
    sentences = [[line.split("\t") for line in block.split("\n")] for block in blocks]
    made = []
    while sentences:
        size = dice.choice((1, 1, 2, 6))
        made.append(sentences[-size:])
        del sentences[-size:]
    dice.shuffle(made)
    return made[: sampling.documents]


def tagged(
    passage: list[Sentence], language: str, tokenizer: Tokenizer, dice: random.Random
) -> Example:
    """Each span is its own key, and a label where it is a longest noun phrase."""
    body = ""
    words: list[tuple[int, int, str]] = []
    phrases = set()
    for sentence in passage:
        first = len(words)
        letters = ""
        for form, tag, _, space in sentence:
            words.append((len(body), len(body) + len(form), tag))
            body += form + " " * int(space)
            letters += "A" if form == "-" and space == "0" else LETTERS.get(tag, "o")
        for match in re.finditer(NOUN_PHRASE.get(language, "[AN]*N"), letters):
            phrases.add((words[first + match.start()][0], words[first + match.end() - 1][1]))
    if dice.random() < 0.15 and len(body.lower()) == len(body):
        body = body.lower()
    spans = text.spans(body, 0, language, tokenizer)
    spans.where[:, 3] = np.arange(len(spans.where))
    tag_at = {start: TAGS.index(tag) for start, _, tag in words if tag in TAGS}
    offsets = text.subwords(body, tokenizer)[1][: text.WINDOW]
    tags = [tag_at.get(start, UNTAGGED) if start < end else UNTAGGED for start, end in offsets]
    labels = np.array([tuple(span) in phrases for span in spans.characters.tolist()])
    return Example(spans, "noun-phrase", labels, tags)


def examples_in(folder: Path, sampling: Sampling, tokenizer: Tokenizer) -> list[Example]:
    """Of every `*.jsonl` and `LANGUAGE-*.tsv` under the folder, gzipped or not."""
    dice = random.Random(sampling.seed)
    made = []
    for path in sorted(folder.rglob("*")):
        name = path.name.lower().removesuffix(".gz")
        if name.endswith(".jsonl"):
            for document in corpus(path, sampling, dice):
                for _ in range(REPEATS.get(document.style, 1)):
                    made.append(labelled(document, sampling.characters, tokenizer, dice))
        elif name.endswith(".tsv"):
            language = name.partition("-")[0]
            made += [tagged(p, language, tokenizer, dice) for p in passages(path, sampling, dice)]
    if not any(one.labels.any() for one in made):
        raise ValueError(f"{folder} has no .jsonl file with a keyphrase that occurs in its text.")
    return [
        one for one in made if one.labels.any() or (one.labels.size and one.style in MAY_BE_EMPTY)
    ]
