"""Trains the line recogniser on generated pictures, on one thread, and writes it as ONNX.

usage: train.py ROMS CHECKPOINT [--until STEP] [--export FILE]

It goes on from CHECKPOINT if there is one. docs/scanning.md lists what it needs.
"""
import argparse
import time
from pathlib import Path

import numpy as np
import torch
from torch import nn

from pictures import ROWS, STRIP_HEIGHT, Press
from text import ALPHABET

SEED, BATCH, SAVE_EVERY = 1983, 24, 200
# It learns plain print first, and at each of these steps meets rarer shapes, idioms and wear.
STAGES = (4200, 7400)
# The rate holds until COOL_FROM, and then falls to nothing.
COOL_FROM, STEPS = 7000, 14000
# Printing a strip costs half as much as learning from it, so those that were misread come round again.
REPEATS, WAITING = 8, 200
FEATURES = 160


def block(inputs: int, outputs: int, kernel: tuple[int, int], stride: tuple[int, int], padding: tuple[int, int], dilation: int = 1) -> nn.Module:
    return nn.Sequential(nn.Conv2d(inputs, outputs, kernel, stride, padding, (1, dilation), bias=False), nn.BatchNorm2d(outputs), nn.ReLU(True))


class Recogniser(nn.Module):
    """Gives the odds of each character, or of none, at every fourth column of a strip, and what it saw there."""

    def __init__(self) -> None:
        super().__init__()
        self.shapes = nn.Sequential(
            block(1, 24, (5, 5), (2, 2), (2, 2)),
            block(24, 32, (3, 3), (1, 1), (1, 1)),
            block(32, 64, (3, 3), (2, 2), (1, 1)),
            block(64, 96, (3, 3), (2, 1), (1, 1)),
            block(96, FEATURES, (3, 1), (1, 1), (0, 0)),
        )
        self.context = nn.ModuleList(block(FEATURES, FEATURES, (1, 3), (1, 1), (0, reach), reach) for reach in (1, 2, 3))
        self.characters = nn.Conv2d(FEATURES, len(ALPHABET) + 1, 1)

    def forward(self, strips: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        features = shapes = self.shapes(strips)
        for layer in self.context:
            features = features + layer(features)
        return self.characters(features).float().squeeze(2).transpose(1, 2).log_softmax(2), shapes.squeeze(2).transpose(1, 2)


class Muon(torch.optim.Optimizer):
    """Momentum with orthogonalised steps. PyTorch's own takes no convolutions."""

    def __init__(self, weights: list[nn.Parameter]) -> None:
        super().__init__(weights, {"lr": 0})

    @torch.no_grad()
    def step(self) -> None:
        rate = self.param_groups[0]["lr"]
        for weight in self.param_groups[0]["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight)).lerp_(weight.grad, 0.08)
            update = weight.grad.lerp(momentum, 0.92).reshape(len(weight), -1)
            update = (update / (update.norm() + 1e-7)).bfloat16()
            for _ in range(4):
                gram = update @ update.T
                update = 3.4445 * update + (-4.775 * gram + 2.0315 * gram @ gram) @ update
            weight.mul_(1 - rate * 0.03).sub_(update.float().reshape(weight.shape), alpha=rate)


def train(model: Recogniser, optimisers: list[torch.optim.Optimizer], first: int, misread: list[tuple[np.ndarray, str]], options: argparse.Namespace) -> None:
    losses = []
    for step in range(first, options.until):
        if step % SAVE_EVERY == 0:
            press = Press(SEED + step, options.roms, sum(step >= start for start in STAGES))
        repeats = [misread.pop(0) for _ in range(REPEATS if len(misread) > WAITING else 0)]
        fresh = [strip for _ in range((BATCH - len(repeats)) // ROWS) for strip in press.strips()]
        strips, texts = zip(*fresh, *repeats)
        with torch.autocast("cpu", torch.bfloat16):
            odds = model(torch.from_numpy(np.stack(strips)).float()[:, None].contiguous(memory_format=torch.channels_last))[0]
        targets = torch.tensor([ALPHABET.index(character) + 1 for text in texts for character in text])
        each = nn.functional.ctc_loss(odds.transpose(0, 1), targets, [odds.shape[1]] * BATCH, [len(text) for text in texts],
                                      reduction="none", zero_infinity=True)
        # The very worst are past reading. The rest move by a part of a frame, to look new.
        worst = each[:len(fresh)].argsort(descending=True)[2:2 + REPEATS].tolist()
        misread += [(np.roll(strips[at], press.chance.choice([-2, -1, 1]), 1), texts[at]) for at in worst]
        loss = each.sum() / len(targets)
        model.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 2)
        pace = min((step + 1) / 60, (STEPS - step) / (STEPS - COOL_FROM), 1)
        for optimiser, rate in zip(optimisers, (0.009, 0.0025)):
            optimiser.param_groups[0]["lr"] = rate * pace
            optimiser.step()
        losses.append(each[:len(fresh)].sum().item() / sum(len(text) for _, text in fresh))
        if (step + 1) % SAVE_EVERY == 0:
            unfinished = options.checkpoint.with_suffix(".part")
            torch.save({"step": step + 1, "model": model.state_dict(), "optimisers": [part.state_dict() for part in optimisers],
                        "misread": [(torch.from_numpy(strip), text) for strip, text in misread]}, unfinished)
            unfinished.replace(options.checkpoint)
            print(f"step {step + 1}: loss {np.mean(losses[-SAVE_EVERY:]):.4f}, {time.process_time():.0f} s of CPU", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("roms", type=Path)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--until", type=int, default=STEPS)
    parser.add_argument("--export", type=Path)
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(SEED)
    model = Recogniser().to(memory_format=torch.channels_last)
    hidden = [weight for weight in model.parameters() if weight.dim() == 4][1:-1]
    others = [weight for weight in model.parameters() if all(weight is not each for each in hidden)]
    optimisers = [Muon(hidden), torch.optim.AdamW(others, weight_decay=0)]
    first, misread = 0, []
    if options.checkpoint.exists():
        saved = torch.load(options.checkpoint)
        first, misread = saved["step"], [(strip.numpy(), text) for strip, text in saved["misread"]]
        model.load_state_dict(saved["model"])
        for optimiser, state in zip(optimisers, saved["optimisers"]):
            optimiser.load_state_dict(state)
    train(model, optimisers, first, misread, options)
    if options.export:
        torch.onnx.export(model.eval(), (torch.zeros(1, 1, STRIP_HEIGHT, 64),), options.export, input_names=["strip"], output_names=["odds", "shapes"],
                          dynamic_axes={"strip": {3: "width"}, "odds": {1: "frames"}, "shapes": {1: "frames"}}, dynamo=False)


if __name__ == "__main__":
    main()
