export const importExport = {
  'too-large.entries':
    '{subject, select, archive {The archive} folder {The folder} other {The export}} was refused: it is over the limit of {limit, number} entries.',
  'too-large.entries.next': 'Take fewer skills at a time, or leave large files out.',
  'too-large.unpacked':
    '{subject, select, archive {The archive} folder {The folder} other {The export}} was refused: it is over the limit of {limit} unpacked.',
  'too-large.unpacked.next': 'Take fewer skills at a time, or leave large files out.',
  'archive-leads-outside': 'The archive was refused: its entry {name} leads outside it.',
  'archive-leads-outside.next': 'Do not trust its source.',
  'archive-ambiguous.repeated': 'The archive was refused: it has more than one entry for {path}.',
  'archive-ambiguous.repeated.next': 'Ask whoever made it for another copy.',

  'name-encoding-unknown':
    'The ZIP does not say how its file names are encoded, so names such as {path} may be wrong. If so, import it again with --on-clash replace and its --encoding, such as gbk, shift_jis or cp850.',
  'wrong-encoding.names': 'The names in the ZIP are not valid {encoding}.',
  'wrong-encoding.names.next': 'Try another encoding.',

  'archive-encrypted': 'The archive was refused: it has a password.',
  'archive-encrypted.next': 'Unpack it yourself, and import the folder.',
  'archive-damaged.link': 'The archive was refused: its link {path} is damaged.',
  'archive-damaged.link.next': 'Ask whoever made it for another copy.',
  'archive-ambiguous.capitals':
    'The archive was refused: two of its names differ only in capitals, which this disk cannot tell apart.',
  'archive-ambiguous.capitals.next': 'Ask whoever made it for another copy.',
  'archive-damaged': 'The archive was refused: it is damaged, or not a ZIP file ({cause}).',
  'archive-damaged.next':
    'Download it again. A skill comes as a .skill or .zip file, or as a folder.',

  'not-imported.link':
    '{path} is not imported: it is a link that leads nowhere, or outside the source.',
  'not-imported.device': '{path} is not imported: it is a pipe or a device, not a file.',
  'not-imported.archive': '{path} is not imported. {cause}',
  'not-imported.no-skill': '{path} is not imported: there is no skill in it.',
  'not-imported.too-deep':
    '{path} is not imported: it lies inside too many other archives. Import it by itself.',
  'not-imported.misnamed': '{path} is not imported: the file must be named SKILL.md.',
  'too-large.search':
    'The search of {path} passed the limit of {folders, number} folders, {depth} deep.',
  'too-large.search.next': 'Choose a folder nearer to the skills.',

  'import-not-found': 'This import is no longer open.',
  'import-not-found.next': 'Start it again.',

  'lock-file-unreadable.no-skills': 'it has no "skills"',
  'lock-file-unreadable':
    '{lockFile} may say where this skill came from, but cannot be read: {reason}',

  'not-a-file.source': '{path} is a pipe or a device, not a file.',

  'import.too-long-to-show': 'It is too long to show here.',

  'review.instructions': 'Tells the model to ignore you, or to keep something from you',
  'review.hidden-text': 'Has characters that a model reads but you cannot see',
  'review.secrets': 'Mentions keys, passwords or where they are kept',
  'review.network': 'Uses the network',
  'review.web-address': 'Has a web address in a script',
  'review.runs-on-load': 'Some agents run this command as soon as the skill loads',
  'review.further-down': '{note}, here and further down',
  'review.program': 'A program that the model may ask to run',
  'review.not-read': 'Too large to look through ({size})',

  'link-left-out': '{path} is left out: it is a link that leads nowhere, or outside the skill.',
  'holds-skills':
    'There is a SKILL.md at the top, so all of this is one skill, with {others, plural, =0 {{first}} other {{first} and {others} more}} among its files. To get those as skills, import the folder that holds them.',
  'no-skill-file.lost': '{name} lost its SKILL.md while it was being read.',
  'no-skills.to-import': 'There is no skill in it.',
  'no-skills.what-a-skill-is': 'A skill is a folder with a file named SKILL.md.',

  'too-large.dropped': 'That is over the limit of {size} or {files, number} files.',
  'too-large.dropped.next': 'Take fewer skills at a time, or leave large files out.',

  'not-imported.others':
    '{count, plural, one {# other file} other {# other files}} could not be imported either.',
  'job.looking-for-skills': 'Looking for skills',
  'job.reading-skill': 'Reading skill {number} of {total}',
  'job.unpacking': 'Unpacking file {number} of {total}',
  'job.importing': 'Importing skill {number} of {total}',
  'job.packing': 'Packing',
  'version.imported': 'Imported from {source}',
  'change.imported': 'Imported skills from {source} into {layer}',
  'left-out.name': '{path} is left out: its name is not UTF-8. Rename it in your file manager.',

  'source-unreachable.unknown':
    'Another program installed it from {address}, a kind of source that Skillstack cannot read.',
  'source-unreachable.unknown.next':
    'Update it with that program, or add it here from its address.',
  'source-unreachable.dropped': '{name} was dropped on the window, so it cannot be read again.',
  'source-unreachable.dropped.next': 'Add it again from its new file.',
  'source-unreachable': '{url} cannot be reached ({reason}).',
  'source-unreachable.next': 'Check the address and your connection, then try again.',
  'source-unreachable.certificate': 'The security certificate of {url} is not trusted ({reason}).',
  'source-unreachable.certificate.next':
    'Ask whoever runs the server, or your network, which certificate this computer needs.',
  'source-unreachable.proxy': '{url} cannot be reached through the proxy {proxy} ({reason}).',
  'source-unreachable.proxy.next': 'Check the proxy’s address and password, then try again.',
  'source-unreachable.silent': '{url} gave no answer for {seconds, number} seconds.',
  'source-unreachable.silent.next': 'Check your connection, then try again.',
  'source-unreachable.redirects': '{url} keeps sending the request on to other addresses.',
  'source-unreachable.redirects.next': 'Download it in your browser, and add the file.',
  'source-refused': '{url} refused the request (HTTP {status}).',
  'source-refused.next': 'If it needs a login, download it in your browser and add the file.',
  'source-not-found': 'There is nothing at {url}.',
  'source-not-found.next': 'Check the address.',
  'source-not-found.index': '{url} publishes no list of skills.',
  'source-not-found.index.next':
    'Look on the site for the address of a repository or a file, and use that.',
  'source-not-found.version': 'The package at {url} has no version {version}.',
  'source-not-found.version.next': 'Tell whoever keeps the marketplace.',
  'source-not-found.registry': '{url} did not answer with a package’s list of versions.',
  'source-not-found.registry.next':
    'If your network asks you to sign in, do that first. Otherwise tell whoever keeps the marketplace.',
  'source-not-found.plugin': '{url} no longer lists the plugin {name}.',
  'source-not-found.plugin.next': 'Open the catalogue to see whether it has a new name.',
  'link-refused':
    '{from} points to {to}, which is not followed: a source may not lead to other files or services on this computer, or from https to http.',
  'link-refused.next': 'If you trust that address, add it yourself.',
  'too-large.source': '{url} is over the limit of {limit}.',
  'too-large.source.next': 'Download it yourself, and add the folder that holds the skills.',
  'wrong-digest':
    '{url} was refused: it is not the file that its catalogue describes, as its checksum differs.',
  'wrong-digest.next':
    'It may have been changed or damaged. Try again later, or tell whoever keeps the catalogue.',
  'wrong-digest.unknown':
    '{url} was refused: its catalogue gives a kind of checksum that cannot be checked.',
  'wrong-digest.unknown.next': 'Tell whoever keeps the catalogue.',
  'archive-damaged.tar': 'The archive was refused: it is damaged, or not a tar file ({cause}).',
  'archive-damaged.tar.next': 'Download it again.',
  'not-a-skill.web-page': '{url} gave a web page in place of a file.',
  'not-a-skill.web-page.next': 'If it needs a login, download it in your browser and add the file.',
  'not-a-catalogue': '{url} is neither a plugin marketplace nor a list of skills.',
  'not-a-catalogue.next':
    'Use a marketplace.json or an index.json, or the folder that holds the skills.',
  'not-a-catalogue.not-json': '{url} is empty, or is not valid JSON.',
  'not-a-catalogue.not-json.next':
    'Check that the address leads to the file itself, and not to a page about it.',
  'not-a-catalogue.version':
    '{url} is a kind of list that this version of Skillstack cannot read ({version}).',
  'not-a-catalogue.version.next': 'Update Skillstack, or ask for the skills as files.',
  'source-guessed':
    '“{typed}” is no folder or file here, so it was read as a repository on GitHub.',
  'source-guessed.next': 'If you meant a folder or a file, give its whole path.',
  'bad-address': 'That is not a web address.',
  'bad-address.next': 'Copy it again from your browser’s address bar.',
  'bad-address.command': 'That command does not say where the skills are.',
  'bad-address.command.next': 'Paste the whole of it, such as npx skills add owner/repository.',
  'bad-address.plugin': 'That command names a plugin, but not where its marketplace is.',
  'bad-address.plugin.next':
    'Paste it together with the line that begins with /plugin marketplace add.',
  'plugin-unreadable.kind':
    'The marketplace does not say where this plugin is, in a way that Skillstack can read.',
  'plugin-unreadable.command':
    'This plugin is made by running a command, and Skillstack runs nothing from a catalogue.',
  'plugin-unreadable.command.next': 'Install it in your agent, and then add its folder.',
  'plugin-unreadable.relative':
    'This plugin lies beside the marketplace’s file, and only that file was read.',
  'plugin-unreadable.relative.next': 'Open the marketplace’s repository or folder instead.',
  'no-skills.named': '{url} has nothing named {name}.',
  'no-skills.choose': 'Choose one that it has, such as: {names}.',
  'no-skills.in-archive': 'There is no skill in {url}.',
  'no-skills.in-archive.next': 'Tell whoever keeps the catalogue.',
  'not-imported.entries':
    '{count, plural, one {# entry of the list is} other {# entries of the list are}} left out: a name or an address is missing, or the kind is unknown.',
  'not-imported.marketplace':
    '{path} cannot be read, so only the skills that lie in this source are shown.',
  'not-imported.plugins':
    '{count, plural, one {The plugin {first} is} other {# plugins, such as {first}, are}} kept elsewhere and not imported. Open the marketplace as a catalogue, or add /plugin install {first} after the command.',
  'lone-file':
    'Only the SKILL.md was downloaded. If it mentions other files, add its repository or archive instead.',
  'job.fetching': 'Downloading: {size}',
} as const;
