/** Saves a file: through the system's dialog on the desktop, as a download in a browser. */
export function download(name: string, content: Blob | string): void {
  const link = document.createElement('a');
  // As plain bytes, so that no browser shows an HTML report within the app's origin.
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
