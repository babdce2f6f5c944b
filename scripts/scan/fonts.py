"""Typefaces: outline fonts from Debian, dot patterns from strokes.txt and X11, and the machines' own characters."""
import random
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from text import ALPHABET, SYMBOL

CAP, PITCH = 26, 20
CELL, BASELINE = 48, 35
FIXED = """NimbusMonoPS-Regular.otf,NimbusMonoPS-Bold.otf,Courier Prime.otf,Courier Prime Bold.otf,Courier Prime Sans.otf,FreeMono.ttf,FreeMonoBold.ttf
LiberationMono-Regular.ttf,LiberationMono-Bold.ttf,DejaVuSansMono.ttf,cmuntt.ttf,cmunbtl.ttf,cmuntb.ttf,GNUTypewriter.ttf,TlwgTypist.ttf,OCRB.otf
Inconsolata.otf,NotoMono-Regular.ttf,Anonymous Pro.ttf,LeagueMono-Light.otf,JetBrainsMono-Light.ttf,3270-Regular.ttf,Courier Prime.otf""".replace("\n", ",").split(",")
PROPORTIONAL = """NimbusSans-Regular.otf NimbusSans-Regular.otf NimbusSans-Bold.otf NimbusSansNarrow-Regular.otf LiberationSans-Regular.ttf FreeSans.ttf
FreeSansBold.ttf DejaVuSans.ttf NimbusRoman-Regular.otf NimbusRoman-Bold.otf P052-Roman.otf C059-Roman.otf URWGothic-Book.otf
URWBookman-Light.otf routed-gothic.ttf cmunss.ttf""".split()
BITMAPS = "5x8 6x9 6x10 6x12 6x13 7x13 7x14 8x13 8x13B 9x15 clR6x8 clR8x8 clB8x8 clR6x10 clR7x10 clR8x10 spleen-5x8".split()
# A line of strokes.txt is a character and its shapes. A shape is strokes, and a stroke is points: x in half dots, y in dots.
STROKES = {line[0]: line[2:].split(",") for line in Path(__file__).with_name("strokes.txt").read_text().splitlines()}
RARE_STROKES = {
    "*": ["4046 1175 7115 2363", "4046 2165 6125", "4046 0185 8105 0383", "3036 5056 1175 7115"], "'": ["7032", "6031", "40505132", "4041"],
    "(": ["504132344556", "6051424455 66", "4022 2224 2446"], ")": ["304152544536", "2031424435 26", "4062 6264 6446"],
    ",": ["44453627", "5536", "454637 35"], ".": ["1516 3536", "26"], "&": ["8612112030410405163684", "86222130506152140526466584"],
    "%": ["1021 1120 7115 6576 6675", "0011 8006 7586", "2030312120 7016 5565665655"], "!": ["4043 46", "3033 5053 3656"],
}

Glyphs = dict[str, np.ndarray]


@cache
def font_file(name: str) -> str:
    return str(min(Path("/usr/share/fonts").rglob(name)))


@cache
def outline(name: str, zero: str, shapes: tuple[str, ...] = tuple(ALPHABET)) -> tuple[Glyphs, dict[str, float]]:
    """Glyphs centred in their cells, at one cap height and mean pitch, with their advances."""
    font = ImageFont.truetype(font_file(name), 80)
    scale_y = CAP / -font.getbbox("H", anchor="ls")[1]
    scale_x = PITCH / (font.getlength("10 PRINT A$(5)=GOTO28") / 21)
    size = (round(CELL / scale_x), round(CELL / scale_y))
    middle, base, cap = size[0] / 2, BASELINE / scale_y, CAP / scale_y
    glyphs, advances = {}, {}
    for character in shapes:
        shape = {"0": "O" if zero in ("round", "round slashed") else "0", "π": "π" if "Sans" in name else "¶"}.get(character, character)
        picture = Image.new("L", size)
        draw = ImageDraw.Draw(picture)
        draw.text((middle, base), shape, 255, font, "ms")
        if character == "0" and "slashed" in zero:
            reach, over = font.getlength(shape) * 0.4, cap * (-0.1 if zero == "short slashed" else 0.06)
            draw.line((middle - reach, base + over, middle + reach, base - cap - over), 255, 6 if "Bold" in name else 4)
        glyphs[character] = np.asarray(picture.resize((CELL, CELL), Image.BOX), np.float32) / 255
        advances[character] = font.getlength(shape) * scale_x
    # A typewriter's star is in the middle of the line, where many fonts raise it.
    rows = np.flatnonzero(glyphs["*"].max(1) > 0.3)
    glyphs["low *"] = np.roll(glyphs["*"], BASELINE - CAP // 2 - int(rows.mean()), 0)
    return glyphs, advances


def typographic(name: str) -> tuple[Glyphs, dict[str, float]]:
    """What a typesetter puts for quotes and minus signs."""
    return outline(name, "plain", ("“", "”", "‘‘", "’’", "‘", "’", "–", "*"))


def reshaped(glyph: np.ndarray, across: float, down: float) -> np.ndarray:
    """Scaled about the middle of a capital."""
    middle = BASELINE - CAP / 2
    matrix = [1 / across, 0, CELL / 2 * (1 - 1 / across), 0, 1 / down, middle * (1 - 1 / down)]
    return np.asarray(Image.fromarray(glyph).transform((CELL, CELL), Image.AFFINE, matrix, Image.BILINEAR))


@cache
def dotted(shape: str, has_half_dots: bool) -> np.ndarray:
    dots = np.zeros((9, 12), np.float32)
    for stroke in shape.split():
        points = [(int(stroke[at]), int(stroke[at + 1])) for at in range(0, len(stroke), 2)]
        for (x0, y0), (x1, y1) in zip(points, points[1:] or points):
            steps = max(abs(y1 - y0), abs(x1 - x0) // 2, 1)
            for step in range(steps + 1):
                x = x0 + (x1 - x0) * step / steps
                dots[round(y0 + (y1 - y0) * step / steps), 1 + (round(x) if has_half_dots else 2 * round((x - 4) / 2.01) + 4)] = 1
    for column in range(1, 12):  # a pin cannot strike twice within one dot
        dots[:, column] *= 1 - dots[:, column - 1]
    return dots


def dot_matrix(chance: random.Random, has_rare_shapes: bool) -> tuple[Glyphs, int, int, int]:
    """A printer that never was: glyphs, the row where capitals start, their height in dots, and columns to a dot."""
    has_half_dots = chance.random() < 0.6
    glyphs = {character: dotted(chance.choice(shapes), has_half_dots) for character, shapes in STROKES.items()}
    if has_rare_shapes:
        glyphs |= {character: dotted(chance.choice(shapes), has_half_dots) for character, shapes in RARE_STROKES.items() if chance.random() < 0.5}
        glyphs |= {character: np.roll(glyphs[character], chance.choice([-1, 1, -2]), 1) for character in chance.sample("().,:;'!I1", 3)}
    return glyphs | {" ": np.zeros((9, 12), np.float32)}, 0, 7, 2


def measured(glyphs: Glyphs) -> tuple[Glyphs, int, int, int]:
    rows = np.flatnonzero(glyphs["H"].max(1))
    return glyphs, int(rows[0]), len(rows), 1


@cache
def bitmap(name: str) -> tuple[Glyphs, int, int, int]:
    width, height = (int(part.strip("clRBspleen-")) for part in name.split("x"))
    font = ImageFont.truetype(font_file(f"{name}.pcf.gz"), height)
    glyphs = {}
    for character in ALPHABET:
        picture = Image.new("L", (width, height))
        ImageDraw.Draw(picture).text((0, 0), character, 255, font)
        glyphs[character] = np.asarray(picture, np.float32) / 255
    return measured(glyphs)


def rom_cells(file: Path, start: int, count: int) -> np.ndarray:
    return np.unpackbits(np.frombuffer(file.read_bytes(), np.uint8, count * 8, start)).reshape(count, 8, 8).astype(np.float32)


@cache
def machine_font(roms: Path, machine: str) -> tuple[Glyphs, int, int, int]:
    if machine == "vic20":
        cells = rom_cells(roms / "chargen-901460-03.bin", 0, 512)
        codes = {c: 256 + ord(c) - 96 if c.islower() else ord(c) % 64 for c in ALPHABET if ord(c) < 123} | {"£": 28, "π": 94}
        return measured({c: cells[code] for c, code in codes.items() if c not in "\\_"})
    cells = rom_cells(roms / "os12.rom", 0, 96) if machine == "bbc" else rom_cells(roms / "48.rom", 0x3D00, 96)
    return measured({c: cells[64 if c == "£" else ord(c) - 32] for c in ALPHABET if c not in "π" + SYMBOL})


def symbol(chance: random.Random, roms: Path, size: tuple[int, int]) -> np.ndarray:
    """A character in reverse, a graphic, or a mark in the margin."""
    odds = chance.random()
    if odds < 0.2:
        picture = Image.new("L", (40, 40))
        ImageDraw.Draw(picture).text((20, 32), chance.choice("▲●■★◆♠♥"), 255, margin_font(), "ms")
    else:
        code = chance.choice([145, 147, 211, 157, 146, 209] if odds < 0.5 else range(128, 256) if odds < 0.85 else [81, 83, 88, 90, 65, 97, 98, 102, 105, 108, 123, 126, 127, 91, 113])
        picture = Image.fromarray((graphics(roms)[code] * 255).astype(np.uint8))
    return np.asarray(picture.resize(size, Image.BOX if size[0] > 12 else Image.NEAREST), np.float32) / 255


@cache
def graphics(roms: Path) -> np.ndarray:
    return rom_cells(roms / "chargen-901460-03.bin", 0, 256)


@cache
def margin_font() -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file("DejaVuSans.ttf"), 44)
