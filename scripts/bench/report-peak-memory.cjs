// Preloaded into each Node process of a measured command. Node counts in KiB on every system.
process.on('exit', () => {
  const line = `${process.resourceUsage().maxRSS / 1024}\n`;
  require('node:fs').appendFileSync(String(process.env.PEAK_MEMORY_FILE), line);
});
