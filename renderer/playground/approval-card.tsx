import { Button, Group, Paper, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { ShieldCheck, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { SandboxState } from '../../shared/scripts/script-result.ts';
import { actionSubject } from '../../shared/turns/describe-call.ts';
import type { ApprovalRequest, Decision } from '../../shared/turns/events.ts';
import { orpc } from '../client/api.ts';
import { useCommands } from '../shell/command.ts';
import { bringIntoView } from '../ui/bring-into-view.ts';
import { formatSize, say, t } from '../ui/words.ts';
import classes from './playground.module.css';

function wording(request: ApprovalRequest): { question: string; always?: string } {
  switch (request.kind) {
    case 'load':
      return { question: t('playground.ask.load', { skill: request.skill, layer: request.layer }) };
    case 'script':
      return {
        question: t('playground.ask.script', { skill: request.skill }),
        always: t('playground.ask.always-script'),
      };
    case 'write':
      return {
        question: t(request.replaces ? 'playground.ask.replace' : 'playground.ask.write', {
          size: formatSize(request.bytes),
        }),
        always: t('playground.ask.always-write'),
      };
    case 'remove':
      return {
        question: t('playground.ask.remove'),
        always: t('playground.ask.always-remove'),
      };
  }
}

/** Characters that are invisible, or that reverse the text, could disguise a command. */
function spellOutHidden(text: string): string {
  return text.replace(
    /(?![\n\t])[\p{Cc}\p{Cf}]/gu,
    (hidden) => `‹U+${hidden.codePointAt(0)?.toString(16).toUpperCase()}›`,
  );
}

function SandboxNote({ sandbox }: { sandbox: SandboxState }): ReactElement {
  if (sandbox.sandboxed) {
    return (
      <Text size="xs" c="dimmed" className={classes.line}>
        <ShieldCheck size={14} />
        <span>{t(sandbox.network ? 'playground.sandbox.network' : 'playground.sandbox')}</span>
      </Text>
    );
  }
  return (
    <Text size="xs" c="orange" className={classes.line}>
      <TriangleAlert size={14} />
      <span>
        <b>{t('playground.no-sandbox')}</b>{' '}
        {t('playground.no-sandbox.about', { reason: say(sandbox.reason) })}
      </span>
    </Text>
  );
}

export function ApprovalCard({ request }: { request: ApprovalRequest }): ReactElement {
  const { mutate, isPending } = useMutation(orpc.chats.decide.mutationOptions());
  const { question, always } = wording(request);
  const decide = (decision: Decision) => (): void => mutate({ request: request.id, decision });
  const subject = spellOutHidden(actionSubject(request));
  useCommands([
    {
      id: `allow-${request.id}`,
      group: t('playground.this-chat'),
      label: t('playground.ask.command', { decision: t('playground.ask.once'), subject }),
      run: decide('once'),
      destructive: true,
    },
    Boolean(always) && {
      id: `always-${request.id}`,
      group: t('playground.this-chat'),
      label: t('playground.ask.command', { decision: always ?? '', subject }),
      run: decide('always'),
      destructive: true,
    },
    {
      id: `deny-${request.id}`,
      group: t('playground.this-chat'),
      label: t('playground.ask.command', { decision: t('playground.ask.deny'), subject }),
      run: decide('deny'),
    },
  ]);

  return (
    <Paper
      ref={bringIntoView}
      role="group"
      aria-label={t('playground.ask')}
      withBorder
      p="xs"
      bd="1px solid yellow.6"
    >
      <Stack gap={8}>
        <Text fw={600} role="alert">
          {question}
        </Text>
        {request.kind !== 'load' && (
          <pre className={classes.output} data-whole>
            {subject}
          </pre>
        )}
        {request.kind === 'script' && (
          <>
            <Text size="xs" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
              {t('playground.ask.folder', { folder: request.workingDirectory })}
            </Text>
            <SandboxNote sandbox={request.sandbox} />
          </>
        )}
        <Group gap={6}>
          <Button disabled={isPending} onClick={decide('once')}>
            {always ? t('playground.ask.once') : t('playground.ask.allow')}
          </Button>
          {always && (
            <Button
              variant="default"
              h="auto"
              mih={30}
              py={4}
              styles={{ label: { whiteSpace: 'normal', lineHeight: 1.25 } }}
              disabled={isPending}
              onClick={decide('always')}
            >
              {always}
            </Button>
          )}
          <Button variant="default" disabled={isPending} onClick={decide('deny')}>
            {t('playground.ask.deny')}
          </Button>
        </Group>
      </Stack>
    </Paper>
  );
}
