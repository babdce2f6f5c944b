import { defineModel } from "../define-model.ts";
import { Electron } from "./electron.ts";

export const electronModel = defineModel("electron", (parts) => new Electron(parts));
