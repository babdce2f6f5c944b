import { defineModel } from "../define-model.ts";
import { chooseModel } from "./choose-model.ts";
import { Dragon } from "./dragon.ts";

export const dragonModel = defineModel("dragon", (parts) => new Dragon(parts), chooseModel);
