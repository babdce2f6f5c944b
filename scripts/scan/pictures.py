"""Prints rows of text, wears them as paper and scanners do, and cuts them into the strips that the recogniser reads."""
import io
import random
import re
from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter

import fonts
from fonts import BASELINE, CAP, CELL, PITCH
from text import SYMBOL, Writer

# tapes/listings/scan/strips.ts cuts to the same measures.
STRIP_HEIGHT, STRIP_CAP, STRIP_PITCH, STRIP_MIDDLE = 24, 13, 10, 11
STRIP_WIDTH, ROWS, MARGIN = 256, 4, 24


def spread(centres: np.ndarray, size: int, radius: float, power: float) -> np.ndarray:
    """How much of each dot falls on each pixel, along one axis."""
    distance = np.minimum(np.abs(np.arange(size, dtype=np.float32)[:, None] - centres.astype(np.float32)) / np.float32(radius), 4)
    return np.exp(-np.minimum(distance ** np.float32(power), 20))


class Press:
    def __init__(self, seed: int, roms: Path, stage: int) -> None:
        self.chance = random.Random(seed)
        self.noise = np.random.default_rng(seed)
        self.grain = self.noise.standard_normal((1024, 1024), np.float32)
        self.writer = Writer(self.chance, stage)
        self.rarely = self.writer.oddly
        self.roms = roms

    def with_faint_signs(self, glyphs: fonts.Glyphs) -> fonts.Glyphs:
        """Ink spreads little from a lone dot or a hairline."""
        if not self.rarely(0.3):
            return glyphs
        return glyphs | {c: glyphs[c] * self.chance.uniform(0.45, 0.8) for c in ".,:;'-=" if c in glyphs}

    def speckle(self, shape: tuple[int, ...], coarseness: float = 1) -> np.ndarray:
        height, width = (int(side / coarseness) + 2 if coarseness > 1 else side for side in shape)
        top, left = self.chance.randrange(1024 - height), self.chance.randrange(1024 - width)
        grain = self.grain[top:top + height, left:left + width]
        return np.asarray(Image.fromarray(grain).resize(shape[::-1], Image.BILINEAR)) if coarseness > 1 else grain

    def print_outlines(self, page: np.ndarray, tops: list[int], aspect: float) -> list[tuple[str, float]]:
        chance = self.chance
        is_fixed = chance.random() < 0.62
        names = fonts.FIXED if is_fixed else fonts.PROPORTIONAL
        zero = chance.choice(["plain"] * 6 + ["slashed", "slashed", "round slashed", "short slashed"])
        name = chance.choice(names)
        if not is_fixed and self.rarely(0.3):
            name = chance.choice(fonts.PROPORTIONAL[:8])
        glyphs, advances = fonts.outline(name, zero)
        others = fonts.outline(chance.choice(names), zero)[0]
        glyphs = glyphs | {c: others[c] for c in chance.sample(list(others), chance.choice([0, 25]) if is_fixed else 0)}
        if chance.random() < 0.6:
            glyphs["*"] = glyphs["low *"]
        tracking, wobble, uneven = chance.uniform(0.93, 1.1), chance.choice([0, 0, 0.5, 0.9]) * is_fixed, chance.choice([0, 0.15, 0.4])
        if not is_fixed and chance.random() < 0.5:  # phototypesetting: tight, with wide signs
            tracking = chance.uniform(0.88, 1)
            advances = advances | {sign: advances[sign] * chance.uniform(1, 1.7) for sign in "=+-<>"}
        if self.rarely(0.4):
            glyphs |= {c: fonts.reshaped(glyphs[c], chance.uniform(0.72, 1.08), chance.uniform(0.9, 1.1)) for c in chance.sample("%%$$&*#@()<>=+01I!?{}[]", 9)}
        if not is_fixed and self.rarely(0.5):
            advances = advances | {c: advances[c] * chance.uniform(0.75, 1) for c in "I(),"} | {" ": advances[" "] * chance.uniform(0.8, 1.5)}
        glyphs, stand_ins = self.with_faint_signs(glyphs), {}
        if self.rarely(0.08 if is_fixed else 0.7) and name.startswith(("Nimbus", "Liberation", "Free", "DejaVu", "P052", "C059", "URW")):
            glyphs, advances = (more | plain for more, plain in zip(fonts.typographic(name), (glyphs, advances)))
            stand_ins = {'"': ["“", "”"] if is_fixed or chance.random() < 0.5 else ["‘‘", "’’"], "'": ["‘", "’", "’"], "-": ["–", "–", "-"]}
        rows = []
        for top in tops:
            x, printed = MARGIN + chance.uniform(0, 22), ""
            for character in self.writer.row(int(page.shape[1] / PITCH)):
                shape = chance.choice(stand_ins[character]) if character in stand_ins else character
                advance = (PITCH if character == SYMBOL else advances[shape]) * tracking
                if x + advance > page.shape[1] - MARGIN:
                    break
                y = top - (BASELINE - CAP) + round(chance.gauss(0, wobble))
                left = round(x + advance / 2 + chance.gauss(0, wobble)) - CELL // 2
                if character == SYMBOL:
                    page[top - 2:top + CAP + 2, int(x):int(x) + PITCH] += fonts.symbol(chance, self.roms, (PITCH, CAP + 4))
                elif character != " " and 0 <= left <= page.shape[1] - CELL:
                    page[y:y + CELL, left:left + CELL] += glyphs[shape] * (1 - uneven * chance.random())
                x += advance
                printed += character
            rows.append((printed, x))
        return rows

    def print_dots(self, page: np.ndarray, tops: list[int], aspect: float, kind: str) -> list[tuple[str, float]]:
        chance = self.chance
        glyphs, first, cap, columns = (fonts.dot_matrix(chance, self.rarely(0.5)) if kind == "pins" else fonts.bitmap(chance.choice(fonts.BITMAPS)) if kind == "bitmap"
                                       else fonts.machine_font(self.roms, kind))
        glyphs = self.with_faint_signs(glyphs)
        height, width = glyphs["H"].shape
        if kind == "spectrum" and chance.random() < 0.3:
            glyphs = glyphs | {c: np.roll(glyphs[c], chance.choice([-1, 1]), 1) for c in chance.sample('"$(),.:;<>=+*I1', 4)}
        if columns == 2 and chance.random() < 0.3:
            gap = chance.choice([1, 2, 3])
            glyphs, width = {c: np.pad(glyph, ((0, 0), (0, gap))) for c, glyph in glyphs.items()}, width + gap
        step_x, step_y = PITCH / width, CAP / (cap + 0.1)
        radius = step_y * chance.uniform(0.34, 0.62)
        is_square = kind != "pins" and chance.random() < 0.6
        radius_x = step_x * chance.uniform(0.5, 0.85) if is_square else max(radius * PITCH / CAP / aspect, step_x * columns * 0.33)
        power = 3 if is_square else 2.2
        count = int((page.shape[1] - 2 * MARGIN - 20) / PITCH)
        across = spread(np.arange(count * width + 2) * step_x + 4, page.shape[1] - 2 * MARGIN - 12, radius_x, power)
        pins = 1 - chance.choice([0, 0.2, 0.5]) * self.noise.random((height, 1), np.float32)
        if chance.random() < 0.08:
            pins[chance.randrange(height)] *= 0.3
        uneven, shake = chance.choice([0, 0.1, 0.2, 0.3]), chance.choice([0, 0.4, 0.9]) if kind == "spectrum" else chance.choice([0, 0, 0.3])
        rows = []
        for top in tops:
            printed = "".join(c for c in self.writer.row(count) if c in glyphs or c == SYMBOL)
            dots = np.zeros((height, count * width + 2), np.float32)
            for index, character in enumerate(printed):
                if character == SYMBOL:
                    rows_used = min(cap + 2, height) if columns == 1 else 7
                    dots[max(first - 1, 0):max(first - 1, 0) + rows_used, index * width:index * width + width - columns + 1:columns][:, :width // columns] = \
                        fonts.symbol(chance, self.roms, (width // columns, rows_used))[:height - max(first - 1, 0)]
                else:
                    dots[:, index * width:(index + 1) * width] = glyphs[character]
            dots *= pins * np.clip(1 + uneven * self.speckle(dots.shape), 0.1, 1.3)
            lines = dots @ across.T
            for line in range(height if shake else 0):
                lines[line] = np.roll(lines[line], round(chance.gauss(0, shake)))
            down = spread((np.arange(height) - first + 0.5) * step_y + 14 + self.speckle((1, height))[0] * shake * 0.5, 56, radius, power)
            left = MARGIN + chance.randrange(12)
            page[top - 14:top + 42, left:left + lines.shape[1]] += down @ lines
            rows.append((printed, left + 4 + len(printed) * PITCH))
        return rows

    def wear(self, page: np.ndarray, aspect: float) -> Image.Image:
        """From ink on paper to a scanner's picture of it, at the scanner's resolution."""
        chance = self.chance
        severity = chance.random()
        picture = Image.fromarray((np.minimum(page, 1) * 255).astype(np.uint8))
        cap = chance.choice([chance.uniform(6.2, 10), chance.uniform(9, 16), chance.uniform(14, 22)])
        cap = max(cap, 5 / aspect)
        size = (min(round(page.shape[1] * cap * aspect / PITCH), 1000), round(page.shape[0] * cap / CAP))
        if chance.random() < 0.1 or self.rarely(0.04):  # ink that has run, or a PDF's mask
            ink = np.asarray(picture.filter(ImageFilter.GaussianBlur(chance.uniform(1.3, 2.4))), np.float32)
            ink = ink / max(np.percentile(ink[::3, ::3], 98.5), 20) + self.speckle(ink.shape, 3) * 0.04
            picture = Image.fromarray(((ink > chance.uniform(0.3, 0.48)) * 255).astype(np.uint8))
        elif chance.random() < 0.6:
            ink = np.asarray(picture.filter(ImageFilter.BoxBlur(chance.uniform(0.6, 2))), np.float32)
            ink = ink / max(np.percentile(ink[::3, ::3], 98.5), 20)
            ink = ink * (1 + self.speckle(ink.shape, chance.uniform(2, 7)) * np.float32(chance.uniform(0, 0.3) * severity))
            ink = np.clip((ink - chance.uniform(0.32, 0.64)) * chance.uniform(1.8, 8) + 0.5, 0, 1)
            picture = Image.fromarray((ink * 255).astype(np.uint8))
        picture = picture.resize(size, chance.choice([Image.BOX, Image.BILINEAR, Image.LANCZOS]))
        if chance.random() < 0.5:
            picture = picture.filter(ImageFilter.GaussianBlur(chance.uniform(0.2, 0.3 + cap / 16 * min(aspect * 1.3, 1) * severity)))
        ink = np.asarray(picture, np.float32)
        ink = ink / max(np.percentile(ink[::2, ::2], 99), 20)
        if chance.random() < 0.5:
            ink *= np.clip(1 + self.speckle(ink.shape, cap * chance.uniform(0.3, 4)) * 0.3 * severity, 0.3, 1.3)
        if chance.random() < 0.15:
            ink += ink[::-1, ::-1] * chance.uniform(0.03, 0.17)
        for _ in range(chance.choice([0, 0, 0, 6, 20])):
            y, x, side = chance.randrange(ink.shape[0]), chance.randrange(ink.shape[1]), max(1, int(cap * chance.uniform(0.04, 0.14)))
            ink[y:y + side, x:x + side] += chance.uniform(0.2, 0.9)
        ink += self.speckle(ink.shape) * (chance.uniform(0, 0.09) * severity)
        if self.rarely(0.12):  # a scanner set for contrast
            ink = np.maximum(ink, 0) ** np.float32(chance.uniform(1.2, 1.8))
        if cap > 12 and chance.random() < 0.15 or cap > 9.5 and self.rarely(0.06):
            ink = (ink > chance.uniform(0.3, 0.5)).astype(np.float32)
        picture = Image.fromarray(np.clip(30 + ink * chance.uniform(70, 220), 0, 255).astype(np.uint8))
        if chance.random() < 0.5:
            file = io.BytesIO()
            picture.save(file, "JPEG", quality=chance.randint(25, 85))
            picture = Image.open(file)
        return picture

    def strips(self) -> list[tuple[np.ndarray, str]]:
        chance = self.chance
        self.writer.begin_program()
        kind = chance.choices(["outline", "pins", "bitmap", "spectrum", "vic20", "bbc"], [40, 38, 6, 11, 3, 2])[0]
        if self.rarely(0.1):
            kind = "outline"
        aspect = (chance.uniform(0.68, 1.05) if kind == "outline" else chance.uniform(1.1, 1.45) if kind == "spectrum"
                  else chance.choice([chance.uniform(0.48, 0.7), chance.uniform(0.75, 1.15), chance.uniform(0.75, 1.15)]))
        leading = CAP * chance.choice([chance.uniform(1.25, 1.45), chance.uniform(1.3, 1.8), chance.uniform(1.5, 2.1)])
        tops = [round(MARGIN + row * leading) for row in range(ROWS)]
        width = round(STRIP_WIDTH * PITCH / (STRIP_PITCH * chance.uniform(0.87, 1.2)))
        if kind == "outline" and chance.random() < 0.3:
            width = round(width * 0.87)
        page = np.zeros((tops[-1] + CAP + MARGIN, width + 2 * MARGIN - 8), np.float32)
        rows = self.print_outlines(page, tops, aspect) if kind == "outline" else self.print_dots(page, tops, aspect, kind)
        for top, (printed, end) in zip(tops, rows):
            if end < width - 40 and chance.random() < 0.25:  # a leader line, to a note in the margin
                y = top + chance.randint(8, 18)
                page[y:y + chance.randint(2, 5), int(end + chance.uniform(3, 25)):] = 1
            elif chance.random() < 0.02:  # an underline, or a rule
                y = top + CAP + chance.randint(4, 8)
                page[y:y + 2] = 1
        if chance.random() < 0.08:  # the side of a box, or a bracket
            x = int(max(end for _, end in rows) + chance.uniform(2, 16))
            page[:, x:x + chance.randint(2, 6)] = 1
        picture = self.wear(page, aspect)
        # The reader shrinks a large picture before it cuts, and so does this.
        shrunk = (min(picture.width, round(page.shape[1] * 0.6)), min(picture.height, round(page.shape[0] * 0.65)))
        picture = picture.resize(shrunk, Image.BILINEAR)
        scale_x, scale_y = picture.width / page.shape[1], picture.height / page.shape[0]
        cut = []
        for top, (printed, _) in zip(tops, rows):
            step_x, step_y = width / STRIP_WIDTH, CAP / (STRIP_CAP * chance.uniform(0.84, 1.16))
            slant, slope = chance.gauss(0, 0.045) * step_x, chance.gauss(0, 0.004) * step_y
            y = top + CAP / 2 - (STRIP_MIDDLE + chance.gauss(0, 0.7)) * step_y - slope * STRIP_WIDTH / 2
            matrix = [step_x * scale_x, slant * scale_x, (MARGIN - 4 - slant * STRIP_MIDDLE) * scale_x, slope * scale_y, step_y * scale_y, y * scale_y]
            strip = np.asarray(picture.transform((STRIP_WIDTH, STRIP_HEIGHT), Image.AFFINE, matrix, Image.BILINEAR, fillcolor=30), np.float32)
            strip = np.maximum(strip - 30 - chance.uniform(-2, 6), 0)
            strip = np.minimum(strip / max(np.percentile(strip[4:18, :96], 97), strip.max() * 0.55, 25) * chance.uniform(0.75, 1.15), 1.5)
            cut.append((strip, re.sub(" +", " ", printed.strip())))
        return cut
