import { nameOf } from "../../tapes/common/config.ts";
import { messageOf } from "../player/errors.ts";
import { ATTRIBUTES, type EmbedRequest, readAttributes } from "./attributes.ts";
import styles from "./element.css?inline";
import { linkToTypein } from "./open-in-typein.ts";
import type { RunningMachine } from "./running.tsx";

/** It is made only in a browser, since a server has no HTMLElement. `site` is the folder that holds the page. */
export function machineElementClass(site: string): CustomElementConstructor {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);

  /** A machine in someone else's page. This part is small, and fetches the rest when the machine starts. */
  return class MachineElement extends HTMLElement {
    static readonly observedAttributes = ATTRIBUTES;
    private readonly root = this.attachShadow({ mode: "open" });
    private readonly visibility = new IntersectionObserver((entries) =>
      this.cameIntoView(entries.at(-1)?.isIntersecting ?? false),
    );
    private readonly contents = new MutationObserver(() => this.setUp());
    private isInView = false;
    /** Undefined while it shows a message. */
    private request: EmbedRequest | undefined = undefined;
    private stage = document.createElement("div");
    private starting: AbortController | undefined = undefined;
    private running: RunningMachine | undefined = undefined;

    /** A string for each row of the screen; none until it has started. */
    get screenText(): string[] {
      return [...(this.running?.screenText ?? [])];
    }

    connectedCallback(): void {
      this.root.adoptedStyleSheets = [sheet];
      this.setUp();
      this.visibility.observe(this);
      this.contents.observe(this, { childList: true, characterData: true, subtree: true });
    }

    disconnectedCallback(): void {
      this.visibility.disconnect();
      this.contents.disconnect();
      this.isInView = false;
      this.stop();
    }

    attributeChangedCallback(_name: string, old: string | null, value: string | null): void {
      if (this.isConnected && old !== value) this.setUp();
    }

    private setUp(): void {
      this.stop();
      try {
        const request = readAttributes(this);
        this.stage = create(
          "div",
          "stage",
          poster(request, () => void this.start({ takeFocus: true })),
        );
        this.root.replaceChildren(this.stage, footer(site, request));
        this.request = request;
      } catch (problem) {
        return this.fail(problem);
      }
      // Several attributes may be set in a row.
      queueMicrotask(() => this.cameIntoView(this.isInView));
    }

    private cameIntoView(isInView: boolean): void {
      this.isInView = isInView;
      this.running?.setInView(isInView);
      if (isInView && this.hasAttribute("autostart")) void this.start({ takeFocus: false });
    }

    private async start({ takeFocus }: { takeFocus: boolean }): Promise<void> {
      const { request, stage } = this;
      if (request === undefined || this.starting !== undefined) return;
      const { signal } = (this.starting = new AbortController());
      const onFailure = (problem: unknown): void => void (signal.aborted || this.fail(problem));
      stage.setAttribute("aria-busy", "true");
      try {
        const { startMachine } = await import("./running.tsx");
        const running = await startMachine({ site, request, root: this.root, stage, signal, onFailure });
        if (signal.aborted) return;
        this.running = running;
        running.setInView(this.isInView);
        stage.removeAttribute("aria-busy");
        if (takeFocus) running.focus();
      } catch (problem) {
        onFailure(problem);
      }
    }

    private stop(): void {
      this.starting?.abort();
      this.starting = this.running = this.request = undefined;
    }

    private fail(problem: unknown): void {
      this.stop();
      const message = create("p", "message", `This Typein machine cannot run: ${messageOf(problem)}`);
      message.setAttribute("role", "alert");
      this.root.replaceChildren(message);
    }
  };
}

function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

function poster({ machine, options, listing, program, src }: EmbedRequest, start: () => void): HTMLElement {
  const where =
    machine === undefined && src !== undefined ? "" : ` on the ${nameOf({ machine: machine ?? "spectrum", options })}`;
  const preview = create("span", "preview", listing ?? "");
  preview.setAttribute("aria-hidden", "true");
  const button = create(
    "button",
    "poster",
    preview,
    create("span", "run", `Run${program ? ` ${program}` : ""}${where}`),
  );
  button.onclick = start;
  return button;
}

function footer(site: string, request: EmbedRequest): HTMLElement {
  return create("p", "footer", linkToTypein(site, request));
}
