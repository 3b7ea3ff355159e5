export const turns = {
  'skill-not-found.attached':
    'Nothing was attached for {word}: no skill of that name is available.',
  'skill-not-found.attached.next': 'Check the name, and that the skill is switched on.',
  'prompt-cut':
    'The server read only {inputTokens} tokens of a request of about {estimatedTokens}. It has probably cut the prompt, so the model may not have seen every skill.',
  'prompt-cut.next': 'Give the model a larger context, or switch some skills off.',
  'prompt-cut.ollama':
    'The server read only {inputTokens} tokens of a request of about {estimatedTokens}. It has probably cut the prompt, so the model may not have seen every skill.',
  'prompt-cut.ollama.next':
    "Raise the context length in Ollama's settings, or switch some skills off.",
  'tools-dropped':
    'The server read only {inputTokens} tokens of a request of about {estimatedTokens}, which is about the request without its tools. If the model was not shown them, it cannot load a skill.',
  'tools-dropped.next': 'Check that both the model and its server support tool calling.',
  'empty-reply': 'The model sent an empty reply.',
  'empty-reply.next': 'Try again, or choose another model.',
  'call-as-text':
    'The model seems to have written a call to {tool} as plain text, so it was not run.',
  'call-as-text.next': 'Check that both the model and its server support tool calling.',
  retrying: 'Trying again in {seconds} s.',
} as const;
