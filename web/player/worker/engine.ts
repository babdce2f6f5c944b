import type { Operator } from "../../../machines/operator/operator.ts";
import type { Session } from "../../../machines/session/session.ts";
import type { Controls } from "../protocol.ts";
import { KeyTrail } from "./key-trail.ts";
import { Pacer } from "./pacer.ts";
import { SoundFeed } from "./sound-feed.ts";

/** A spell of hurrying is this long, so that keys and commands still get through. */
const SPELL_MILLISECONDS = 25;
const STEP_SECONDS = 0.02;
/** The operator holds no key for less. */
const POLL_SECONDS = 0.005;
/** The prompt is taken to be in use for this long after it was last seen, since it is not seen while a key is down. */
const PROMPT_SECONDS = 1;
/** More keys than this are waiting only when they come faster than fingers. */
const MOST_QUEUED_KEYS = 6;

/** Runs a machine: in real time while there is anything to see or hear, and flat out while there is only waiting. */
export class Engine {
  readonly session: Session;
  readonly keyTrail = new KeyTrail();
  /** Called after every few milliseconds of the machine's time. */
  onStep: (() => void) | undefined = undefined;
  /** The debugger has stopped the machine, whatever speed the page asks for. */
  isHalted = false;
  private readonly sound: SoundFeed;
  private readonly pacer = new Pacer();
  private promptSeenAt = -Infinity;
  private hurrying = false;
  private pictureWanted = true;

  /** It listens to the session's present machine, so going back needs a new one. */
  constructor(session: Session, sound = new SoundFeed()) {
    const { display, speaker } = session.machine;
    this.session = session;
    this.sound = sound;
    speaker.onSamples = sound.hear;
    // In a hurry, only one whole frame of each spell is drawn.
    display.onFrame = () => {
      display.enabled = !this.hurrying || this.pictureWanted;
      this.pictureWanted = false;
    };
  }

  get operator(): Operator {
    return this.session.operator;
  }

  /** Whether BASIC's editor, and not a program, is taking the keys. */
  get isAtPrompt(): boolean {
    const { operator } = this;
    const isRecent = operator.machine.seconds - this.promptSeenAt < PROMPT_SECONDS;
    return isRecent || operator.activity === "prompt" || operator.busyWith === "booting";
  }

  /** Does what is due by the time that `now` gives, in milliseconds. True if it should be called again at once. */
  turn(now: () => number, { sound, fastLoading, ...controls }: Controls): boolean {
    const speed = this.isHalted ? 0 : controls.speed;
    const { speaker } = this.operator.machine;
    this.hurrying = speed > 0 && this.mayHurry(fastLoading);
    speaker.enabled = sound && speed === 1 && !this.hurrying && this.sound.port !== undefined;
    if (!speaker.enabled) this.sound.rest();
    if (speed === 0 || this.hurrying) this.pacer.rest();
    else this.pacer.catchUp(now(), speed, (seconds) => this.advance(seconds));

    if (this.isHalted) this.sound.rest();
    this.pictureWanted = true;
    const end = now() + SPELL_MILLISECONDS;
    while (this.hurrying && now() < end) {
      this.advance(STEP_SECONDS);
      this.hurrying = !this.isHalted && this.mayHurry(fastLoading);
    }
    return this.hurrying;
  }

  private mayHurry(fastLoading: boolean): boolean {
    const { busyWith, liveKeys } = this.operator;
    if (busyWith === "loading" || busyWith === "saving") return fastLoading;
    return busyWith !== undefined || (liveKeys.remaining > MOST_QUEUED_KEYS && this.isAtPrompt);
  }

  private advance(seconds: number): number {
    const { operator, keyTrail } = this;
    const { machine } = operator;
    const from = machine.seconds;
    const polls = this.hurrying ? 1 : Math.ceil(seconds / POLL_SECONDS);
    for (let poll = 0; poll < polls && !this.isHalted; poll++) {
      this.session.advance(seconds / polls);
      this.isHalted = machine.watchpoints.stopped;
      keyTrail.notice(machine.keys.pressed);
      if (operator.activity === "prompt") this.promptSeenAt = machine.seconds;
    }
    this.onStep?.();
    return machine.seconds - from;
  }
}
