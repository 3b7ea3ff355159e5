export const publish = {
  clipboard: 'The clipboard cannot be used here.',
  'clipboard.next': 'Select the text and copy it.',

  'usage.no-publish-folder': 'Name the folder to publish to.',
  'plan-changed':
    'The stack or the folder has changed since the preview, so nothing was published.',
  'plan-changed.next': 'Preview it again.',

  'mcp.most-clients': 'Most clients',
  'mcp.where.settings': 'the MCP settings of Claude, Cursor, Gemini CLI or another app',
  'mcp.where.vscode': 'a project’s .vscode/mcp.json',

  'overlap.publish':
    '{folder} overlaps the layer {layer}, so the published copies would become part of the stack itself.',
  'overlap.publish.next': 'Choose another folder, or switch that layer off first.',
  'layer-unreadable.publish':
    'The layer {layer} cannot be read in full, so the wrong copies might be published or removed. {cause}',
  'layer-unreadable.publish.next': 'Mend that layer, or switch it off.',
  'publish.links-left-out': 'Links that lead outside the skill are left out: {links}.',
  'publish.edited':
    'It was edited after it was published, so it is left as it is. Delete it there to have it published again.',
  'publish.does-not-load':
    'Its copy in {layer} does not load, so the published one stays as it is. {fault}',
  'publish.not-ours': 'A skill of this name that Skillstack did not publish is already there.',
  'publish.folder-taken': 'Something else there is already called {folder}.',
  'publish.edited-so-kept':
    'It is no longer to be published, but it was edited there, so it stays.',
  'not-a-folder.publish': '{folder} is a file, not a folder.',
  'not-a-folder.publish.next': 'Choose a folder.',
  'publish.secrets-left-out': 'Files of secrets stay behind: {files}.',
  'job.comparing': 'Comparing',
  'job.writing': 'Writing',
  'version.published': 'Published',
  'change.published': 'Published to {folder}',
  'change.withdrew': 'Withdrew the published skills from {folder}',
} as const;
