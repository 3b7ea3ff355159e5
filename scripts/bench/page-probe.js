// Runs in the measured page, so that no figure includes the trip to the benchmark's process.
(() => {
  const now = () => performance.timeOrigin + performance.now();
  const painted = () =>
    new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(now()))));
  const tableText = () =>
    document.querySelector('[aria-label="Skills by layer"]')?.textContent ?? '';
  const probe = { gaps: [], keyDelays: [], inputAt: 0 };

  /** The time at which the library's table has changed and shows `text`. */
  probe.shown = (text, before = tableText()) =>
    new Promise((resolve, reject) => {
      const look = () => {
        if (tableText() === before || !tableText().includes(text)) return;
        observer.disconnect();
        resolve(painted());
      };
      const observer = new MutationObserver(look);
      observer.observe(document, { subtree: true, childList: true, characterData: true });
      setTimeout(() => reject(new Error(`The library never showed "${text}".`)), 120_000);
      look();
    });

  let frame;
  probe.recordFrames = () => {
    probe.gaps = [];
    let last;
    frame = requestAnimationFrame(function record(time) {
      if (last) probe.gaps.push(time - last);
      last = time;
      frame = requestAnimationFrame(record);
    });
  };
  probe.stopFrames = () => {
    cancelAnimationFrame(frame);
    return probe.gaps;
  };

  const startOf = (event) => performance.timeOrigin + event.timeStamp;
  addEventListener('beforeinput', (event) => (probe.inputAt = startOf(event)), true);
  addEventListener(
    'keydown',
    (event) => void painted().then((at) => probe.keyDelays.push(at - startOf(event))),
    true,
  );
  window.probe = probe;
})();
