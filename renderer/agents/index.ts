export { AgentCheckPanel } from './agent-check-panel.tsx';
