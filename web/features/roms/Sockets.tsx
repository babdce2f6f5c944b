import type { JSX } from "preact";
import { imagesForSocket } from "../../../roms-loader/choose.ts";
import type { Rom, RomImage } from "../../../roms-loader/rom-set.ts";
import { type Socket, socketsFor } from "../../../roms-loader/sockets.ts";
import { familyOf, type Target } from "../../../tapes/common/config.ts";
import { romsFor } from "../../player/roms.ts";
import { records } from "../../storage/persistence.ts";
import { Button } from "../../ui/Button.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { discardWithUndo } from "../../ui/undo.ts";
import { chooseRom } from "./actions.ts";
import { isSameImage, romLibrary } from "./state.ts";

function Filled({ socket, image, inUse }: { socket: Socket; image: RomImage; inUse?: Rom }): JSX.Element {
  const { machine, role, title, revision, bytes } = image;
  const isSpare = inUse !== undefined && !isSameImage(image, inUse);
  // A joined image has no record of its own, but its halves have.
  const parts = records.value.roms.filter(
    (rom) => rom.machine === machine && (rom.bytes === bytes || rom.role.startsWith(`${role}:`)),
  );
  return (
    <li class={`socket ${isSpare ? "" : "filled"}`}>
      <Icon name={isSpare ? "chip" : "tick"} />
      <div class="about">
        <strong>{socket.title}</strong>
        <small>{revision === undefined ? `${title}, which we do not recognise` : title}</small>
      </div>
      {isSpare && (
        <Button label={`Use ${title}`} action={() => chooseRom(image)}>
          Use
        </Button>
      )}
      {parts.length > 0 && (
        <Button
          icon="remove"
          label={`Remove ${title}`}
          action={() => Promise.all(parts.map((rom) => discardWithUndo("roms", rom)))}
        />
      )}
    </li>
  );
}

function Empty({ socket: { title, size, usualNames } }: { socket: Socket }): JSX.Element {
  return (
    <li class="socket">
      <Icon name="chip" />
      <div class="about">
        <strong>{title}</strong>
        <small>
          Needed: {size / 1024}K, often called {usualNames.join(" or ")}
        </small>
      </div>
    </li>
  );
}

/** A machine's ROM sockets, and what there is to go in each. */
export function Sockets({
  target,
  sockets = socketsFor(target),
}: {
  target: Target;
  sockets?: readonly Socket[];
}): JSX.Element {
  const inUse = romsFor(romLibrary.value, target)?.roms;
  return (
    <ul class="rows">
      {sockets.map((socket) => {
        const images = imagesForSocket(romLibrary.value.images, familyOf(target), socket);
        if (images.length === 0) return <Empty key={socket.role} socket={socket} />;
        return images.map((image) => (
          <Filled key={`${socket.role} ${image.title}`} socket={socket} image={image} inUse={inUse?.[socket.role]} />
        ));
      })}
    </ul>
  );
}
