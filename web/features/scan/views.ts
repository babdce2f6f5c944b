import { startProofreading } from "./proofreading.ts";
import "./scan.css";

export { PagesDialog } from "./PagesDialog.tsx";
export { Proof } from "./Proof.tsx";

startProofreading();
