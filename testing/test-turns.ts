import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { TurnRequest, TurnResult } from '../electron/core/turns/index.ts';
import type { ApprovalRequest, ChatEvent, Decision, EventOf } from '../shared/turns/events.ts';
import type { Files } from './folders.ts';
import { startMockModel, type MockCall, type MockScript } from './mock-model.ts';
import { testCore } from './test-core.ts';

export function eventsOf<Type extends ChatEvent['type']>(
  { events }: Pick<TurnResult, 'events'>,
  type: Type,
) {
  return events.filter((event): event is EventOf<Type> => event.type === type);
}

/**
 * A real core and a mock model, with a user who gives `user.answer` to every question. To run
 * scripts, give it a PATH: without one, no time goes into looking for Python.
 */
export async function testTurns(
  layers: Record<string, Files> = {},
  variables: Record<string, string> = {},
) {
  const { core, home } = testCore(layers, { PATH: '', ...variables });
  const mock = await startMockModel();
  onTestFinished(() => mock.close());
  const workspace = join(home, 'workspace');
  const user = { answer: 'once' as Decision, asked: [] as ApprovalRequest[] };

  function turn(script: MockScript, request: Partial<TurnRequest> = {}) {
    mock.script(script);
    return core.turns.runTurn({
      message: 'Hello',
      model: mock.model,
      loader: core.library.loader(),
      stack: core.stacks.active(),
      workspace: { folder: workspace, askBeforeWrite: false },
      maxRetries: 0,
      async approver(question) {
        user.asked.push(question);
        return user.answer;
      },
      ...request,
    });
  }

  /** One turn in which the model makes these calls. Gives what it got back for each. */
  async function attempt(
    calls: [tool: string, input: MockCall['input']][],
    request: Partial<TurnRequest> = {},
  ) {
    const result = await turn(
      [{ calls: calls.map(([tool, input]) => ({ tool, input })) }, 'Done.'],
      request,
    );
    const returned = eventsOf(result, 'tool-returned');
    return {
      ...result,
      texts: returned.map(({ text }) => text),
      failures: returned.map(({ failure }) => failure ?? 'ok'),
    };
  }

  const block = (...names: string[]) => core.stacks.save({ ...core.stacks.active(), block: names });
  return { core, home, mock, workspace, user, turn, attempt, block };
}
