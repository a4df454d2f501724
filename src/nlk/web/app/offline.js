// Whether the app is kept on this device, and its download.

/** Whether the whole of this page's build is on the device, so that using it waits for nothing. */
export async function runtimeIsCached() {
  return false;
}

/**
 * Resolves when the runtime may be loaded: once it is kept, or at once where nothing can be kept
 * and the worker must load it from the host. Rejects with a `TransportError` if the network fails.
 * @param {(share: number) => void} [onProgress] From 0 to 1.
 */
export async function downloadRuntime(onProgress) {
  onProgress?.(1);
}
