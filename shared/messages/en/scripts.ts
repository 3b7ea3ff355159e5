export const scripts = {
  'invalid-input.variable-name':
    "A variable's name has only letters, digits and underscores, and does not start with a digit.",

  'no-sandbox.switched-off': 'The sandbox is switched off in Settings.',

  'no-sandbox.none': 'No sandbox is in use.',

  'shell-missing': 'Scripts need {shell}, which could not be started ({code}).',
  'shell-missing.next': 'Check that it is installed.',

  'no-sandbox.windows': 'Skillstack has no sandbox on Windows.',
  'no-sandbox.packages':
    'The sandbox needs the packages bubblewrap and ripgrep, which are not both installed.',
  'no-sandbox.broken': 'The sandbox does not work on this computer ({cause}).',
  'no-sandbox.not-confined':
    'The sandbox does not work on this computer (it did not confine a test command).',

  'sandbox-changed': 'The script was not run, as this version of the sandbox cannot be sealed.',
  'sandbox-changed.next':
    'Install Skillstack again, so that it has the version that it was made for.',

  'script-advice.plugin-file':
    "This skill uses {file}, which belongs to its plugin and is not in the skill's own folder. Copy it into the skill, and change the instructions to match.",
  'script-advice.python-name':
    'On this computer Python is called "{python}", not "{program}". Run the script with that name.',
  'script-advice.download':
    'This script needs {product}, which is not installed on this computer. Install it from {address}, then restart Skillstack and try again.',
  'script-advice.install':
    'This script needs a program called "{program}", which is not installed on this computer. Install it, then restart Skillstack and try again.',
  'script-advice.line-ends':
    'This script was saved with Windows line endings, which the shell cannot run. Save it with LF line endings.',
  'script-advice.python-module':
    'This script needs the Python module "{module}", which is not installed. The skill\'s instructions should say which package to install.',
  'script-advice.network':
    'The sandbox keeps scripts off the network. If you trust this skill, allow it the network in Settings, under Scripts.',
  'script-advice.confined':
    "The sandbox hides your home folder, and lets a script write only in the chat's workspace. To work on a folder of yours, choose it as the workspace.",

  'path-outside.working-directory': 'The working directory {folder} is outside the skill.',
  'file-not-found.working-directory': 'The skill has no folder {folder}.',

  'no-sandbox.off': 'The sandbox is switched off.',
  'reserved-variable': "WORKSPACE always holds the chat's workspace folder.",
  'reserved-variable.next': 'Choose another name.',
  'model-key': 'That is the key of one of your models, and those never reach a script.',
  'model-key.next': 'Make a separate key for this skill with the provider.',
  'cannot-undo.secret-gone':
    'The value of {name} cannot be brought back: a removed secret is held only until Skillstack quits.',
  'cannot-undo.secret-gone.next': 'Add the variable again in Settings.',
  'change.removed-variable': 'Removed the variable {name}',
} as const;
