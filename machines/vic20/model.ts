import { defineModel } from "../define-model.ts";
import { chooseExpansion } from "./expansion.ts";
import { Vic20 } from "./vic20.ts";

export const vic20Model = defineModel("vic20", (parts) => new Vic20(parts), chooseExpansion);
