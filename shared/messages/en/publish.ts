export const publish = {
  clipboard: 'The clipboard cannot be used here.',
  'clipboard.next': 'Select the text and copy it.',

  'usage.no-publish-folder': 'Name the folder to publish to.',
  'plan-changed':
    'The stack or the folder has changed since the preview, so nothing was published.',
  'plan-changed.next': 'Preview it again.',

  'mcp.most-clients': 'Most apps',
  'mcp.where.settings': 'the MCP settings of Claude Desktop, Cursor, Gemini CLI or another app',
  'mcp.where.claude-code': '~/.claude.json or a project’s .mcp.json',
  'mcp.note.listed': 'Its model sees every skill’s description from the first message.',
  'mcp.note.claude-code':
    'Its model sees every skill’s description from the first message, if Skillstack starts within 5 seconds.',
  'mcp.note.codex':
    'Keep the lines “omit_tools_from” and “required”: its model needs them to see every skill’s description. Codex then will not start without Skillstack, so take this text out before you remove Skillstack or rename the stack.',
  'mcp.note.most-clients':
    'Gemini CLI shows its model every skill’s description. The other apps were not measured. If one does not seem to know your skills, ask it to list them.',
  'mcp.note.not-measured':
    'This app was not measured. If it does not seem to know your skills, ask it to list them.',
  'mcp.where.vscode': 'a project’s .vscode/mcp.json',

  'overlap.publish':
    '{folder} overlaps the layer {layer}, so the published copies would become part of the stack itself.',
  'overlap.publish.next': 'Choose another folder, or switch that layer off first.',
  'layer-unreadable.publish':
    'The layer {layer} cannot be read in full, so the wrong copies might be published or removed. {cause}',
  'layer-unreadable.publish.next': 'Fix that layer, or switch it off.',
  'publish.links-left-out': 'Links that lead outside the skill are left out: {links}.',
  'publish.edited':
    'It was edited after it was published, so it is left as it is. Delete it there to have it published again.',
  'publish.does-not-load':
    'Its copy in {layer} does not load, so the published one stays as it is. {fault}',
  'publish.stands-in':
    'The copy of {name} in {layer} does not load, so the one in {lower} is used instead. {fault}',
  'publish.not-ours': 'A skill of this name that Skillstack did not publish is already there.',
  'publish.conflict-copy':
    'A sync service seems to have made a second copy there, in the folder “{folder}”. The skill stays as it is until you delete that folder or move it away.',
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

  'publish.read-in-place': 'The tool reads the original where it is, so it needs no copy.',
  'usage.unknown-tool': 'Skillstack knows no tool called {id}.',
  'destination-not-found': 'That tool is no longer set up.',
  'destination-not-found.next': 'Set it up again under Your tools.',
  'destination-taken': '{folder} is set up already.',
  'destination-taken.next': 'Change it under Your tools, or stop syncing it first.',
  'destination-unread':
    '{tool} no longer reads {folder}, as one of its environment variables has changed.',
  'destination-unread.next': 'Stop syncing that folder, and set the tool up again.',
  'stack-not-found.destination':
    'The stack that this tool got its skills from was deleted, so they stay as they are.',
  'stack-not-found.destination.next': 'Choose which skills it gets.',
  'delivery.edited': 'It was edited in the tool, so it stays as it is until you review the edit.',
  'delivery.not-ours':
    'A skill of this name is already there, and Skillstack replaces only its own copies. Take that one out to make room.',
  'delivery.held-vanished':
    '{count, plural, one {# skill is} other {# skills are}} gone from the stack. In case that is a mistake, nothing changes until you sync.',
  'delivery.held-emptied':
    'The layer {layer} has no skills any more. In case its drive is disconnected, nothing changes until you sync.',
  'delivery.held-foreign':
    '{name} was copied there from a layer that this stack does not have. It stays until you sync.',
  'delivery.held-broken': '{name} is held back, as its copy in {layer} does not load. {fault}',
  'forecast.not-shown':
    '{count, plural, one {# skill is not shown to the model.} other {# skills are not shown to the model.}}',
  'forecast.clash':
    '{count, plural, one {# skill clashes with another copy.} other {# skills clash with another copy.}}',
  'forecast.description':
    '{count, plural, one {# skill loses all or part of its description.} other {# skills lose all or part of their description.}}',
  'forecast.extra':
    '{count, plural, one {# skill reaches it although you left it out.} other {# skills reach it although you left them out.}}',
  'forecast.extra-reason': 'The tool has other copies, in this folder or in another that it reads.',
  'plan-changed.not-edited': 'That copy no longer holds an edit.',
  'plan-changed.merge':
    'One of the two copies has changed since the preview, so nothing was merged.',
  'plan-changed.merge.next': 'Look at it again.',
  'bring-back.no-original': 'The stack has no original {name} to add this edit to.',
  'bring-back.no-original.next': 'Keep the edit in the tool only, or discard it.',
  'bring-back.broken': 'The edited copy does not load, so it would break the original. {fault}',
  'bring-back.broken.next': 'Fix it in the tool, or discard the edit.',
  'bring-back.read-only': '{name} comes from {layer}, which is read-only.',
  'bring-back.read-only.next':
    'Select it in the Library and choose Customise, then review the edit again.',
  'bring-back.secret':
    '{file} holds secrets and differs from the original’s. Such a file is never merged.',
  'bring-back.secret.next': 'Make that file the same in both places, then review the edit again.',
  'version.brought-back': 'Merged an edit made in a tool',
  'version.made-own': 'No longer kept in step',
  'change.set-up-tools': 'Set up {count, plural, one {{folder}} other {# folders}} for your tools',
  'change.destination': 'Changed what {folder} gets',
  'change.forgot-destination': 'Stopped syncing {folder}',
  'change.synced': 'Synced {count, plural, one {{folder}} other {# folders}}',
  'change.brought-back': 'Added a tool’s edit to {name}',
  'change.edit-discard': 'Discarded the edit to {name}',
  'change.edit-keep': 'Kept the edit to {name} in the tool only',
} as const;
