import type { LanguageModel } from 'ai';
import { PROVIDERS } from '../../../shared/models/providers.ts';
import type { Endpoint } from './endpoint.ts';
import { ollamaFetch } from './ollama-fetch.ts';

/** The AI SDK sends a model that is given as a string to a hosted gateway. */
export type DirectModel = Extract<LanguageModel, { specificationVersion: 'v4' }>;

/** Without this, OpenAI keeps each reply on its servers and the next request only points to it. */
export const PROVIDER_OPTIONS = { openai: { store: false } };

/** Each provider's package loads on first use. */
export async function languageModel(
  { provider, baseUrl, key }: Pick<Endpoint, 'provider' | 'baseUrl' | 'key'>,
  id: string,
  send: typeof fetch,
): Promise<DirectModel> {
  // An empty key stops the package from looking for one in the environment.
  const settings = { baseURL: baseUrl, apiKey: key ?? '', fetch: send };
  switch (provider) {
    case 'anthropic':
      return (await import('@ai-sdk/anthropic')).createAnthropic(settings)(id);
    case 'openai': {
      const openai = (await import('@ai-sdk/openai')).createOpenAI(settings);
      // OpenAI's newest models need its Responses API. Proxies for it often have only the older one.
      return baseUrl === PROVIDERS.openai.baseUrl ? openai.responses(id) : openai.chat(id);
    }
    case 'google':
      return (await import('@ai-sdk/google')).createGoogle(settings)(id);
    case 'deepseek':
      return (await import('@ai-sdk/deepseek')).createDeepSeek(settings)(id);
    case 'ollama':
    case 'openai-compatible':
      return (await import('@ai-sdk/openai-compatible')).createOpenAICompatible({
        ...settings,
        fetch: provider === 'ollama' ? ollamaFetch(send) : send,
        name: provider === 'ollama' ? provider : 'openaiCompatible',
        includeUsage: true,
        supportsStructuredOutputs: true,
      })(id);
  }
}
