import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Screen } from "../../player/screen/Screen.tsx";
import { Announcements, ScreenText } from "../../player/screen/ScreenText.tsx";
import { settings } from "../../storage/persistence.ts";
import { Button } from "../../ui/Button.tsx";
import { MACHINE_ELEMENT } from "../../ui/layout.ts";
import { RomsWanted } from "../roms/RomsWanted.tsx";
import { chooseMachine, revive } from "./actions.ts";
import type { MachineInstance } from "./instance.ts";
import { WorkingModels } from "./ModelChoice.tsx";
import { allFive, front, frontPlayer, machine, paused, shownInstances, shownPlayers } from "./state.ts";

function Contents({ instance }: { instance: MachineInstance }): JSX.Element | null {
  const { machine: id, player, fault } = instance;
  if (player.value !== undefined) return <Screen player={player.value} isPaused={paused.value} />;
  if (fault.value !== undefined) {
    return (
      <div class="placeholder" role="alert">
        <h2>The {instance.name} has stopped</h2>
        <p>It was not your doing: {fault.value}. Your listings and tapes are safe.</p>
        <Button look="primary" icon="power" action={() => revive(instance)}>
          Switch it on again
        </Button>
      </div>
    );
  }
  if (!allFive.value)
    return (
      <RomsWanted target={instance.config.value}>
        <WorkingModels instance={instance} />
      </RomsWanted>
    );
  return (
    <div class="placeholder vacant">
      <Button action={() => chooseMachine(id)} label={`Add the ${instance.name}'s ROMs`}>
        Add its ROMs
      </Button>
    </div>
  );
}

function InstanceScreen({ instance }: { instance: MachineInstance }): JSX.Element {
  const id = instance.machine;
  const holder = useRef<HTMLDivElement>(null);
  const isInFront = machine.value === id;
  useEffect(
    () => void (isInFront && holder.current?.scrollIntoView({ block: "nearest", inline: "center" })),
    [isInFront, allFive.value],
  );
  return (
    <div ref={holder} class="screen" data-machine={id}>
      <div class="screen-area">
        <Contents instance={instance} />
      </div>
      {allFive.value && (
        <Button look="quiet" pressed={isInFront} action={() => chooseMachine(id, true)}>
          {instance.name}
        </Button>
      )}
    </div>
  );
}

export function Screens(): JSX.Element {
  const name = allFive.value ? "All five machines" : front.value.name;
  const takesKeys = shownPlayers.value.length > 0;
  return (
    <>
      <div
        id={MACHINE_ELEMENT}
        class={`screens ${allFive.value ? "five" : ""} ${settings.value.crt ? "crt" : ""}`}
        // A screen reader passes keys to an application, where it would otherwise keep them for itself.
        role={takesKeys ? "application" : "group"}
        aria-label={takesKeys ? `${name}. Your keys go to it; press Tab to leave.` : name}
        tabIndex={0}
      >
        {shownInstances.value.map((instance) => (
          <InstanceScreen key={instance.key} instance={instance} />
        ))}
        {allFive.value && (
          <p class="aside">One listing, five BASICs. Whatever you run or type goes to every machine that is on.</p>
        )}
      </div>
      <div class="visually-hidden">
        {shownInstances.value.map(({ key, config, player }) => (
          <ScreenText
            key={key}
            config={config.value}
            player={player.value}
            testId={key === front.value.key ? "screen-text" : `screen-text-${key}`}
          />
        ))}
        <Announcements player={frontPlayer.value} />
      </div>
    </>
  );
}
