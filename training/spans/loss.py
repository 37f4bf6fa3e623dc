"""How wrong a span model is about a batch of examples."""

from typing import NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from examples import UNTAGGED, Example
from model import STYLES, SpanModel, merge
from text import PADDING


class Batch(NamedTuple):
    ids: Tensor
    tags: Tensor
    where: Tensor
    features: Tensor
    owner: Tensor
    """The index of each key's example."""
    style: Tensor
    labels: Tensor


def collate(examples: list[Example], device: str) -> Batch:
    windows = [window for one in examples for window in one.spans.windows]
    ids = np.full((len(windows), (max(map(len, windows)) + 7) // 8 * 8), PADDING, np.int64)
    for row, window in enumerate(windows):
        ids[row, : len(window)] = window
    tags = np.full(ids.shape, UNTAGGED)
    where = []
    row = keys = 0
    for one in examples:
        where.append(one.spans.where + np.array((row, 0, 0, keys)))
        tags[row, 1 : 1 + len(one.tags)] = one.tags
        row += len(one.spans.windows)
        keys += len(one.labels)
    arrays = (
        ids,
        tags,
        np.concatenate(where).astype(np.int64),
        np.concatenate([one.spans.features for one in examples]).astype(np.float32),
        np.repeat(np.arange(len(examples)), [len(one.labels) for one in examples]),
        np.array([STYLES.index(one.style) for one in examples]),
        np.concatenate([one.labels for one in examples]).astype(np.float32),
    )
    return Batch(*(torch.from_numpy(array).to(device) for array in arrays))


def mismatch(logits: Tensor, targets: Tensor, batch: Batch, ranked: Tensor | bool) -> Tensor:
    """A document's targets should lead its phrases, and each logit should be a probability."""
    count, owner = len(batch.style), batch.owner
    positives = targets.new_zeros(count, targets.shape[1]).index_add(0, owner, targets)
    listwise = -targets * (logits - merge(logits, owner, count)[owner]) * ranked
    pointwise = F.binary_cross_entropy_with_logits(logits, targets, reduction="none")
    return ((listwise + pointwise) / positives[owner].clamp_min(1)).mean(1).sum()


def phrase_logits(model: SpanModel, states: Tensor, batch: Batch) -> Tensor:
    each = model.score(states, batch.where, batch.features)
    return merge(each, batch.where[:, 3], len(batch.labels))


def loss(model: SpanModel, teacher: SpanModel | None, batch: Batch) -> Tensor:
    """A document teaches the style of its own labels. A teacher adds its opinion in every style."""
    states = model.encode(batch.ids)
    logits = phrase_logits(model, states, batch)
    own = batch.style[batch.owner][:, None]
    ranked = own != STYLES.index("noun-phrase")
    total = mismatch(logits.gather(1, own), batch.labels[:, None], batch, ranked)
    if teacher:
        with torch.no_grad():
            taught = phrase_logits(teacher, teacher.encode(batch.ids), batch).sigmoid()
        total = 0.4 * total + mismatch(logits, taught, batch, True)
    tags = model.tags(states).float().flatten(0, 1)
    tagging = F.cross_entropy(tags, batch.tags.flatten(), reduction="sum") / 20
    return (total + tagging) / len(batch.style)
