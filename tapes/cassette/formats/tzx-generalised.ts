import { ByteReader } from "../../common/bytes.ts";
import { layPause } from "../encodings/sinclair-signal.ts";
import { HIGH, LOW, type TapeBuilder } from "../tape-builder.ts";

/** The low two bits of a symbol's flags say how its first pulse starts. */
const WITH_AN_EDGE = 0;
const WITH_NO_EDGE = 1;
const FORCED_LOW = 2;

interface WaveSymbol {
  readonly start: number;
  readonly pulses: readonly number[];
}

/** A generalised data block: two alphabets of waveforms, a run-length list for the pilot and packed bits for the data. */
export function layGeneralised(tape: TapeBuilder, body: Uint8Array): void {
  const block = new ByteReader(body);
  const pause = block.u16();
  const [pilotRuns, pilotPulses, pilotSymbols] = [block.u32(), block.u8(), block.u8() || 256];
  const [dataLength, dataPulses, dataSymbols] = [block.u32(), block.u8(), block.u8() || 256];

  if (pilotRuns > 0) {
    const alphabet = readAlphabet(block, pilotSymbols, pilotPulses);
    for (let run = 0; run < pilotRuns; run++) laySymbol(tape, alphabet.at(block.u8()), block.u16());
  }
  if (dataLength > 0) {
    const alphabet = readAlphabet(block, dataSymbols, dataPulses);
    const width = Math.ceil(Math.log2(dataSymbols));
    if (width === 0) laySymbol(tape, alphabet[0], dataLength);
    const bits = block.bytes(Math.ceil((width * dataLength) / 8));
    for (let bit = 0; bit < width * dataLength; bit += width) {
      const pair = (bits[bit >> 3] << 8) | bits[(bit >> 3) + 1];
      laySymbol(tape, alphabet.at((pair >> (16 - width - (bit & 7))) & ((1 << width) - 1)), 1);
    }
  }
  layPause(tape, pause);
}

function readAlphabet(block: ByteReader, symbols: number, mostPulses: number): WaveSymbol[] {
  return Array.from({ length: symbols }, () => {
    const start = block.u8() & 3;
    const pulses = [...Array.from({ length: mostPulses }, () => block.u16()), 0];
    return { start, pulses: pulses.slice(0, pulses.indexOf(0)) };
  });
}

function laySymbol(tape: TapeBuilder, symbol: WaveSymbol | undefined, times: number): void {
  // One with no pulses still counts towards the limit on a tape's length.
  if (symbol === undefined || symbol.pulses.length === 0) return tape.pulseTrain(0, 2);
  for (let time = 0; time < times; time++) {
    if (symbol.start === WITH_NO_EDGE) tape.level ^= 1;
    else if (symbol.start !== WITH_AN_EDGE) tape.level = symbol.start === FORCED_LOW ? LOW : HIGH;
    for (const length of symbol.pulses) tape.pulse(length);
  }
}
