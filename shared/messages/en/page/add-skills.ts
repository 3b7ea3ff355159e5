export const addSkills = {
  'add-skills.title': 'Add skills',
  'add-skills.command': 'Add skills…',
  'add-skills.keywords':
    'import install layer project folder zip git repository catalogue marketplace',
  'add-skills.from': 'Where the skills are',
  'add-skills.tab.computer': 'This computer',
  'add-skills.tab.folder': 'A folder',
  'add-skills.tab.address': 'A file or address',
  'add-skills.tab.catalogues': 'Catalogues',
  'add-skills.reading': 'Reading…',
  'add-skills.preview': 'Preview',
  'add-skills.preview-first':
    'You see what is in it before anything is added. Nothing in it is run.',

  'add-skills.way': 'How to add it',
  'add-skills.way.use': 'Use it where it is',
  'add-skills.way.use-folder':
    'Nothing is moved. Editing a skill here edits it in that folder, and changes made there show up here.',
  'add-skills.way.use-repository':
    'For a git repository. You get all its skills, read-only, and take newer versions when you choose.',
  'add-skills.way.copy': 'Copy it in',
  'add-skills.way.copy-about':
    'You pick skills and get your own copies to edit. The originals are never changed.',
  'add-skills.layer-explained':
    'It becomes a layer: one source of skills in your library. Removing it later deletes nothing.',
  'add-skills.add-layers': '{count, plural, one {Add layer} other {Add # layers}}',
  'add-skills.added':
    '{count, plural, one {Added the layer {name}} other {Added # layers}}, with {skills, plural, =0 {no skills yet} one {# skill} other {# skills}}.',
  'add-skills.read-only': 'Read-only: never let Skillstack change these skills',
  'add-skills.layer-name': 'Name of the layer',
  'add-skills.optional': 'Optional',
  'add-skills.place': 'When two layers have a skill of the same name',
  'add-skills.place.top': 'This layer wins',
  'add-skills.place.bottom': 'The others win',
  'add-skills.default-name': 'Skills',

  'add-skills.computer.found': 'Your tools keep skills in these folders',
  'add-skills.computer.none': 'None of your tools has skills on this computer yet',
  'add-skills.computer.all-added': 'Your tools’ skills are already in your library',
  'add-skills.computer.none-hint': 'Choose a folder or a project, or look through a catalogue.',
  'add-skills.offer': '{name} · {count, plural, one {# skill} other {# skills}}',
  'add-skills.offer.added': '{name} · already in your library',

  'add-skills.folder': 'Folder',
  'add-skills.folder.hint': 'A folder of skills, or a project that has some.',
  'add-skills.folder.project': 'This is a project. Its agents keep skills in these folders',
  'add-skills.folder.itself': '{name} · the other skills in this folder',
  'add-skills.folder.missing': 'That folder is not there',
  'add-skills.folder.create': 'Create the folder',
  'add-skills.folder.wait': 'Add it as it is: its drive is not connected',
  'add-skills.kept': 'Use no folder: keep this layer inside Skillstack',
  'add-skills.kept.about': 'Other programs and your teammates cannot see its skills.',
  'add-skills.kept.skills': 'Skills',
  'add-skills.kept.empty': 'Start empty',
  'add-skills.kept.earlier':
    'Those kept as {name} ({count, plural, one {# skill} other {# skills}})',
  'add-skills.kept.default-name': 'Personal',

  'add-skills.drop': 'Drop .skill files, .zip files or folders here',
  'add-skills.choose-files': 'Choose files',
  'add-skills.file': 'File to add',
  'add-skills.address': 'Address',
  'add-skills.address.hint':
    'A link, owner/repository, or an install command such as npx skills add. A command is only read, never run.',
  'add-skills.address.from': 'From {address}',
  'add-skills.address.guessed':
    'This will be fetched from GitHub: {address}. For a folder, give its whole path.',
  'add-skills.address.only': 'Only {names}, from {address}',
  'add-skills.address.browse': 'Look through it',
  'add-skills.ref': 'Branch, tag or commit',
  'add-skills.ref.default': 'The default branch',
  'add-skills.subfolder': 'Subfolder',
  'add-skills.subfolder.default': 'The whole repository',

  'add-skills.catalogues.about':
    'Look through a collection before you copy anything. Nothing is fetched until you open one.',
  'add-skills.catalogues.address': 'Address or folder of a catalogue',
  'add-skills.catalogues.placeholder': 'A repository, a plugin marketplace, a website or a folder',
  'add-skills.catalogues.own': 'Yours and your team’s',
  'add-skills.catalogues.own-hint':
    'Open an address and choose “Keep in my list”. Teammates get the list with your stack file.',
  'add-skills.catalogues.known': 'Well known',
  'add-skills.catalogues.known-hint':
    'Other people publish these. Skillstack has not checked their skills.',
  'add-skills.catalogues.remove': 'Remove {name} from the list',
  'add-skills.catalogues.removed': 'Removed {name} from your catalogues.',
  'add-skills.catalogues.keep': 'Keep in my list',
  'add-skills.catalogues.kept': 'Added it to your catalogues.',
  'add-skills.catalogues.all': 'All catalogues',
  'add-skills.catalogue.search': 'Search this catalogue',
  'add-skills.catalogue.rows': 'In this catalogue',
  'add-skills.catalogue.count': '{count, plural, one {# result} other {# results}}',
  'add-skills.catalogue.none': 'Nothing matches. Try fewer or other words.',
  'add-skills.catalogue.choose': 'Choose a skill to read it',
  'add-skills.catalogue.choose-hint': 'Tick those that you want to copy in.',
  'add-skills.catalogue.in-library': 'You have this name',
  'add-skills.catalogue.plugin': 'Plugin',
  'add-skills.catalogue.plugin-elsewhere':
    'This plugin is kept at {address}. Its skills are not known until it is fetched.',
  'add-skills.catalogue.fetch-plugin': 'Fetch its skills',
  'add-skills.catalogue.review':
    '{count, plural, =0 {Preview} one {Preview # skill} other {Preview # skills}}',
} as const;
