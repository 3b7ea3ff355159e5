/**
 * Agents of which only the install folders are known, from the README of vercel-labs/skills at
 * commit 007a533. Each path is followed by `/skills`.
 */
export const FURTHER_AGENTS: readonly (readonly [name: string, project: string, user: string])[] = [
  ['Amp', '.agents', '.config/agents'],
  ['Antigravity', '.agents', '.gemini/antigravity'],
  ['Augment', '.augment', '.augment'],
  ['Cline', '.agents', '.agents'],
  ['CodeBuddy', '.codebuddy', '.codebuddy'],
  ['Continue', '.continue', '.continue'],
  ['Crush', '.crush', '.config/crush'],
  ['Droid', '.agents', '.factory'],
  ['Goose', '.goose', '.config/goose'],
  ['Hermes Agent', '.hermes', '.hermes'],
  ['Junie', '.junie', '.junie'],
  ['Kilo Code', '.agents', '.kilo'],
  ['Kimi Code CLI', '.agents', '.agents'],
  ['Kiro CLI', '.kiro', '.kiro'],
  ['Mistral Vibe', '.vibe', '.vibe'],
  ['OpenClaw', '.', '.openclaw'],
  ['OpenHands', '.openhands', '.openhands'],
  ['Pi', '.pi', '.pi/agent'],
  ['Qoder', '.qoder', '.qoder'],
  ['Qwen Code', '.qwen', '.qwen'],
  ['Replit', '.agents', '.config/agents'],
  ['Roo Code', '.roo', '.roo'],
  ['Trae', '.trae', '.trae'],
  ['Trae CN', '.trae', '.trae-cn'],
  ['Warp', '.agents', '.agents'],
  ['Windsurf', '.windsurf', '.codeium/windsurf'],
  ['Zed', '.agents', '.agents'],
];
