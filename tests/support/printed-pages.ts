// Prints listings as pictures and PDFs, in a typeface that the recogniser was not trained on.
import { createRequire } from "node:module";
import { type Canvas, createCanvas, GlobalFonts, PDFDocument } from "@napi-rs/canvas";

GlobalFonts.registerFromPath(
  createRequire(import.meta.url).resolve("@fontsource/ibm-plex-mono/files/ibm-plex-mono-latin-400-normal.woff2"),
  "Listing",
);

export const PITCH = 15;
export const LEADING = 32;
export const MARGIN = 60;

/** A printer of this width breaks a row anywhere. */
export const wrapped = (lines: string[], width: number) =>
  lines.flatMap((line) => line.match(new RegExp(`.{1,${width}}`, "g")) ?? [""]);

function sizeOf(rows: string[]): [number, number] {
  return [2 * MARGIN + PITCH * Math.max(...rows.map(({ length }) => length)), 2 * MARGIN + LEADING * rows.length];
}

/** `█` is printed as a letter in reverse, like a Commodore's control codes, and `▒` as either a 3 or an 8. */
function print(context, rows: string[], { ink = "#222", paper = "#f3eee0" } = {}) {
  context.font = "25px Listing";
  rows.forEach((row, index) => {
    const base = MARGIN + LEADING * index + 22;
    [...row].forEach((character, at) => {
      context.fillStyle = ink;
      if (character === "█") {
        context.fillRect(MARGIN + PITCH * at, base - 20, PITCH, 23);
        context.fillStyle = paper;
      }
      context.fillText({ "█": "Q", "▒": "3" }[character] ?? character, MARGIN + PITCH * at, base);
      if (character !== "▒") return;
      context.globalAlpha = 0.36;
      context.fillText("8", MARGIN + PITCH * at, base);
      context.globalAlpha = 1;
    });
  });
}

export function printed(rows: string[], { degrees = 0, ink = "#222", paper = "#f3eee0" } = {}): Canvas {
  const [width, height] = sizeOf(rows);
  const canvas = Math.abs(degrees) % 180 === 90 ? createCanvas(height, width) : createCanvas(width, height);
  const context = canvas.getContext("2d");
  context.fillStyle = paper;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.translate(canvas.width / 2, canvas.height / 2);
  context.rotate((degrees * Math.PI) / 180);
  context.translate(-width / 2, -height / 2);
  print(context, rows, { ink, paper });
  return canvas;
}

export const png = (rows: string[], style = {}) => printed(rows, style).toBuffer("image/png");

/** A page is real text, or a picture of `scanned` that covers some other program's guess at its `text`. */
export function pdf(...pages: { text?: string[]; scanned?: string[] }[]): Buffer {
  const document = new PDFDocument();
  const POINTS = 72 / 200;
  for (const { text = [], scanned } of pages) {
    const [width, height] = sizeOf(scanned ?? text);
    const context = document.beginPage(width * POINTS, height * POINTS);
    context.scale(POINTS, POINTS);
    print(context, text);
    if (scanned) context.drawImage(printed(scanned), 0, 0);
    document.endPage();
  }
  return document.close();
}
