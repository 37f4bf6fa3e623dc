#!/usr/bin/env python3
"""Trains the span model on a folder of labelled JSON Lines, and makes a folder for --encoder."""

import argparse
import os
import random
import shutil
import sys
import time
from pathlib import Path

import torch

import text
from examples import Example, Sampling, examples_in
from loss import collate, loss
from model import WEIGHTS_FILE, Shape, SpanModel

BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
BASE_FILES = ("config.json", "tokenizer.json", "model.safetensors")
SHIPPED = Path(__file__).parents[2] / "src/main/resources/io/promptrank/model/store" / WEIGHTS_FILE
REPORTS = 20


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("data", type=Path, help="the folder of labelled documents")
    add("out", type=Path, help="the folder to make")
    add("--encoder", type=Path, help=f"a folder with the base; by default, {BASE} is fetched")
    add("--start", type=Path, default=SHIPPED, help="weights to go on from; ours by default")
    add("--fresh", action="store_true", help="start from the base alone, in the shape below")
    add("--layers", type=int, default=12, help="with --fresh: how many layers to keep")
    add("--rank", type=int, default=32, help="with --fresh: the rank of the changes")
    add("--frozen", type=int, default=0, help="with --fresh: how many layers to leave alone")
    add("--teacher", type=Path, help="a folder that this program made from a larger encoder")
    add("--epochs", type=int, default=1)
    add("--batch", type=int, default=12)
    add("--rate", type=float, default=0.5, help="multiplies every learning rate")
    add("--documents", type=int, help="the most to take of each file")
    add("--characters", type=int, help="the most to take of each document")
    add("--seed", type=int, default=1)
    return parser.parse_args()


def fetch_base() -> Path:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import hf_hub_download

    return Path([hf_hub_download(BASE, name, revision=REVISION) for name in BASE_FILES][0]).parent


def batches(examples: list[Example], size: int, dice: random.Random) -> list[list[Example]]:
    """Documents of like length, in random order."""
    ordered = sorted(
        examples, key=lambda e: sum(map(len, e.spans.windows)) * dice.uniform(0.95, 1.05)
    )
    made = [ordered[at : at + size] for at in range(0, len(ordered), size)]
    dice.shuffle(made)
    return made


def pace(name: str) -> float:
    if not name.startswith("layers"):
        return 2e-3
    return 1e-3 if name.endswith(("up", "down")) else 1.5e-4


def train(
    model: SpanModel, teacher: SpanModel | None, steps: list[list[Example]], rate: float, out: Path
) -> None:
    """Saves as it goes, so that a run that is cut short leaves something."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    quick = device == "cuda" or torch.cpu._is_avx512_bf16_supported()
    trained = model.to(device).trained()
    if teacher:
        teacher.to(device).eval()
    groups = [{"params": [value], "lr": rate * pace(name)} for name, value in trained.items()]
    optimizer = torch.optim.AdamW(groups, fused=device == "cuda")
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (0.05 * len(steps)), 1 - step / len(steps))
    )
    began = time.monotonic()
    losses = []
    for step, examples in enumerate(steps, 1):
        with torch.autocast(device, torch.bfloat16, enabled=quick):
            value = loss(model, teacher, collate(examples, device))
        value.backward()
        torch.nn.utils.clip_grad_norm_(trained.values(), 1)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        losses.append(value.detach())
        if step * REPORTS % len(steps) < REPORTS:
            mean, seconds = sum(losses) / len(losses), time.monotonic() - began
            print(f"Step {step} of {len(steps)}: loss {mean:.2f}, {seconds:.0f} s", flush=True)
            losses.clear()
            model.save(out)


def main() -> None:
    given = arguments()
    if not given.data.is_dir():
        raise ValueError(f"{given.data} is not a folder.")
    torch.manual_seed(given.seed)
    encoder = given.encoder or fetch_base()
    if given.fresh:
        model = SpanModel(encoder, Shape(given.layers, given.rank, given.frozen))
    else:
        model = SpanModel.load(encoder, given.start)
    teacher = given.teacher and SpanModel.load(given.teacher, given.teacher / WEIGHTS_FILE)
    sampling = Sampling(given.documents, given.characters, given.seed)
    examples = examples_in(given.data, sampling, text.tokenizer_in(encoder))
    size = sum(len(window) for one in examples for window in one.spans.windows)
    print(f"{len(examples):,} examples, {size:,} subwords", flush=True)
    given.out.mkdir(parents=True, exist_ok=True)
    if not given.out.samefile(encoder):
        for name in BASE_FILES:
            shutil.copyfile(encoder / name, given.out / name)
    dice = random.Random(given.seed)
    steps = [batch for _ in range(given.epochs) for batch in batches(examples, given.batch, dice)]
    train(model, teacher, steps, given.rate, given.out / WEIGHTS_FILE)
    print(f"Use it with: promptrank extract --encoder {given.out}")


if __name__ == "__main__":
    try:
        main()
    except (ValueError, OSError) as fault:
        sys.exit(f"train.py: {fault}")
