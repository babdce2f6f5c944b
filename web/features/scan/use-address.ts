import { useEffect, useMemo } from "preact/hooks";

/** An address for a picture, which lasts while it is shown. */
export function useAddressOf(picture: Blob): string {
  const address = useMemo(() => URL.createObjectURL(picture), [picture]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return address;
}
