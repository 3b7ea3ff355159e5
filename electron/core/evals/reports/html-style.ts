export const REPORT_STYLE = `
:root { color-scheme: light dark; --line: light-dark(#dde0e4, #3a3d42); --dim: light-dark(#5a616b, #a5abb4);
  --pass: light-dark(#1a7337, #6fd38b); --fail: light-dark(#b4231c, #ff8f87); --error: light-dark(#8a5a00, #f0be5c); }
body { font: 14px/1.5 system-ui, sans-serif; max-width: 72rem; margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.4rem; margin-bottom: 0; }
h2 { font-size: 1.1rem; margin-top: 2rem; }
h3 { font-size: 1rem; }
table { border-collapse: collapse; width: 100%; }
th, td { border-bottom: 1px solid var(--line); padding: 0.4rem 0.6rem; text-align: left; vertical-align: top; }
td { overflow-wrap: anywhere; }
small, .dim { color: var(--dim); }
.text { white-space: pre-wrap; }
.pass { color: var(--pass); } .fail { color: var(--fail); } .error { color: var(--error); }
.bar { position: relative; width: 8rem; height: 6px; margin: 4px 0; border-radius: 3px; background: var(--line); }
.bar span { position: absolute; height: 100%; border-radius: 3px; background: #7f9be8; }
.bar i { position: absolute; top: -2px; width: 2px; height: 10px; background: currentColor; }
.heat { width: auto; } .heat td { text-align: center; min-width: 4rem; }
summary { cursor: pointer; }
`;
