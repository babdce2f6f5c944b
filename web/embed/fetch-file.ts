import { InputError } from "../../tapes/common/input-error.ts";

export async function fetchFile(address: URL, signal?: AbortSignal): Promise<File> {
  const name =
    address.protocol === "data:" ? "the data: address" : address.pathname.replace(/^.*\//, "") || address.host;
  const refuse = (why: string): never => {
    throw new InputError(`${name} could not be fetched: ${why}`);
  };
  const unreachable = (): never => refuse("its server cannot be reached, or does not allow this page by CORS");
  const response = await fetch(address, { signal }).catch(unreachable);
  if (!response.ok) refuse(`its server answered ${response.status}`);
  return new File([await response.blob().catch(unreachable)], name);
}
