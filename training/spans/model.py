"""The span model: a pretrained encoder, low-rank changes to it, and heads for spans and tags."""

import hashlib
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
import torch.nn.functional as F
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from text import PADDING

HEADS = 12
HIDDEN = 256
# Who chose a corpus's labels. The Java side has these, and the tags, in the same order.
STYLES = "author indexer editor tag aspect reader central useful noun-phrase".split()
TAGS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
WEIGHTS_FILE = "spans.safetensors"
# Any further training of an encoder changes this tensor, so its hash tells one base from another.
TELLTALE = "encoder.layer.0.output.dense.weight"

Weights = dict[str, Tensor]


@dataclass(frozen=True)
class Shape:
    layers: int
    """How many of the encoder's layers are kept, from the lowest."""
    rank: int
    frozen: int
    """How many of the lowest layers stay as they are."""


class Adapted(nn.Module):
    """A pretrained linear layer, W + up·down. Inference adds the product into W once."""

    def __init__(self, base: Weights, name: str, rank: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(base[f"{name}.weight"].float(), requires_grad=False)
        self.bias = nn.Parameter(base[f"{name}.bias"].float(), requires_grad=rank > 0)
        self.rank = rank
        if rank:
            outputs, inputs = self.weight.shape
            self.down = nn.Parameter(torch.randn(rank, inputs) / inputs**0.5)
            self.up = nn.Parameter(torch.zeros(outputs, rank))

    def forward(self, x: Tensor) -> Tensor:
        y = F.linear(x, self.weight, self.bias)
        return y + F.linear(F.linear(x, self.down), self.up) if self.rank else y


def norm(base: Weights, name: str, epsilon: float, trained: bool) -> nn.LayerNorm:
    layer = nn.LayerNorm(len(base[f"{name}.bias"]), eps=epsilon)
    layer.load_state_dict({part: base[f"{name}.{part}"] for part in ("weight", "bias")})
    return layer.requires_grad_(trained)


class Layer(nn.Module):
    def __init__(self, base: Weights, name: str, rank: int, epsilon: float) -> None:
        super().__init__()
        self.query = Adapted(base, f"{name}.attention.self.query", rank)
        self.key = Adapted(base, f"{name}.attention.self.key", rank)
        self.value = Adapted(base, f"{name}.attention.self.value", rank)
        self.mix = Adapted(base, f"{name}.attention.output.dense", rank)
        self.widen = Adapted(base, f"{name}.intermediate.dense", rank)
        self.narrow = Adapted(base, f"{name}.output.dense", rank)
        self.norm1 = norm(base, f"{name}.attention.output.LayerNorm", epsilon, rank > 0)
        self.norm2 = norm(base, f"{name}.output.LayerNorm", epsilon, rank > 0)

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        q, k, v = (
            part(x).unflatten(2, (HEADS, -1)).transpose(1, 2)
            for part in (self.query, self.key, self.value)
        )
        if x.requires_grad and x.is_cpu:  # The fused kernel's gradient is slow there.
            hidden = (~mask[:, None, None] * -1e4).to(q.dtype)
            attended = (q * q.shape[-1] ** -0.5 @ k.mT + hidden).softmax(-1) @ v
        else:
            attended = F.scaled_dot_product_attention(q, k, v, mask[:, None, None])
        drop = self.training and x.is_cuda  # A CPU makes too few passes to need it.
        x = self.norm1(x + F.dropout(self.mix(attended.transpose(1, 2).flatten(2)), 0.1, drop))
        return self.norm2(x + F.dropout(self.narrow(F.gelu(self.widen(x))), 0.1, drop))


class SpanModel(nn.Module):
    def __init__(self, encoder: Path, shape: Shape) -> None:
        """`encoder` is the folder of a BERT model or, for a teacher, an XLM-R one."""
        super().__init__()
        saved = load_file(encoder / "model.safetensors")
        base = {name.removeprefix("roberta."): value for name, value in saved.items()}
        epsilon = 1e-12 if base.keys() == saved.keys() else 1e-5
        words, places, types = (
            base[f"embeddings.{part}_embeddings.weight"]
            for part in ("word", "position", "token_type")
        )
        self.shape = shape
        self.base = hashlib.sha256(base[TELLTALE].float().numpy().tobytes()).hexdigest()
        self.register_buffer("words", words, persistent=False)
        self.register_buffer("places", places[-512:].float() + types[0], persistent=False)
        self.norm = norm(base, "embeddings.LayerNorm", epsilon, False)
        self.layers = nn.ModuleList(
            Layer(base, f"encoder.layer.{i}", shape.rank * (i >= shape.frozen), epsilon)
            for i in range(shape.layers)
        )
        # A subword as a span's first, as its last, and as one of its inside.
        self.ends = nn.Linear(words.shape[1], 3 * HIDDEN)
        self.length = nn.Embedding(16, HIDDEN)
        self.features = nn.Linear(4, HIDDEN)
        self.styles = nn.Linear(HIDDEN, len(STYLES))
        self.tags = nn.Linear(words.shape[1], len(TAGS))
        nn.init.zeros_(self.length.weight)
        nn.init.constant_(self.styles.bias, -5)

    @staticmethod
    def load(encoder: Path, weights: Path) -> "SpanModel":
        about = safe_open(weights, "pt").metadata()
        model = SpanModel(encoder, Shape(*(int(about[n]) for n in ("layers", "rank", "frozen"))))
        if about["base"] != model.base:
            raise ValueError(f"{weights} was trained on another encoder than {encoder}.")
        model.load_state_dict(load_file(weights), strict=False)
        return model

    def trained(self) -> Weights:
        return {name: value for name, value in self.named_parameters() if value.requires_grad}

    def save(self, path: Path) -> None:
        about = {name: str(value) for name, value in asdict(self.shape).items()}
        halves = {name: value.detach().half().cpu() for name, value in self.trained().items()}
        save_file(halves, path, about | {"base": self.base})

    def encode(self, ids: Tensor) -> Tensor:
        x = self.norm(self.words[ids].float() + self.places[: ids.shape[1]])
        for layer in self.layers:
            x = layer(x, ids != PADDING)
        return x

    def score(self, states: Tensor, where: Tensor, features: Tensor) -> Tensor:
        """A logit for each span and style. A row of `where` starts with window, first and last."""
        window, first, last = where[:, :3].T

        def at(values: Tensor, subword: Tensor) -> Tensor:
            return values.flatten(0, 1).index_select(0, window * states.shape[1] + subword)

        opening, closing, inside = self.ends(states).float().chunk(3, -1)
        total = inside.cumsum(1)
        mean = (at(total, last) - at(total, first - 1)) / (last - first + 1)[:, None]
        span = at(opening, first) + at(closing, last) + mean + self.length(last - first)
        return self.styles(F.gelu(span + self.features(features))).float()


def merge(logits: Tensor, groups: Tensor, count: int) -> Tensor:
    """Log-sum-exp of the rows of each group: a phrase's logits from those of its occurrences."""
    index = groups[:, None].expand_as(logits)
    top = logits.new_full((count, logits.shape[1]), -1e4)
    top = top.scatter_reduce(0, index, logits.detach(), "amax")
    total = torch.zeros_like(top).index_add(0, groups, (logits - top[groups]).exp())
    return top + total.clamp_min(1e-20).log()
