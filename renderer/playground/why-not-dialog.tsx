import { Divider, Stack, Text, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { modals } from '@mantine/modals';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Search } from 'lucide-react';
import { Fragment, useState, type ReactElement } from 'react';
import { formatNumber } from '../../shared/count.ts';
import { orpc } from '../client/api.ts';
import { Loaded } from '../ui/loaded.tsx';
import { WhyNotAnswer, type Asked } from './why-not-answer.tsx';

const TYPING_MS = 120;

function WhyNot(asked: Asked): ReactElement {
  const [typed, setTyped] = useState('');
  const [name] = useDebouncedValue(typed, TYPING_MS);
  const query = useQuery(
    orpc.chats.whyNot.queryOptions({
      input: { turn: asked.turn.id, query: name },
      placeholderData: keepPreviousData,
    }),
  );
  return (
    <Stack gap="sm" mih={360}>
      <TextInput
        label="Which skill did you expect?"
        description="Each answer is about the library as it was at that turn."
        placeholder="Type its name"
        data-autofocus
        leftSection={<Search size={14} />}
        value={typed}
        onChange={(event) => setTyped(event.currentTarget.value)}
      />
      <Loaded query={query}>
        {({ answers, total, stack }) => (
          <>
            {answers.map((answer, index) => (
              <Fragment key={`${answer.layer} ${answer.path}`}>
                {index > 0 && <Divider />}
                <WhyNotAnswer {...asked} answer={answer} stack={stack} />
              </Fragment>
            ))}
            {total === 0 && (
              <Text>
                No skill had such a name, then or now. Check the spelling, and that its folder is
                one of the stack’s layers.
              </Text>
            )}
            {total > answers.length && (
              <Text c="dimmed">
                {formatNumber(total - answers.length)} more. Type a name to find one.
              </Text>
            )}
          </>
        )}
      </Loaded>
    </Stack>
  );
}

export function openWhyNotDialog(asked: Asked): void {
  const opener = document.activeElement;
  // Focus goes back only if an answer's action has not put it elsewhere, such as the message box.
  function handFocusBack(): void {
    const { activeElement, body } = document;
    const isAdrift = activeElement === body || activeElement?.closest('[role=dialog]');
    if (isAdrift && opener instanceof HTMLElement) opener.focus();
  }
  modals.open({
    onClose: () => requestAnimationFrame(handFocusBack),
    title: 'Why not this one?',
    size: 'lg',
    returnFocus: false,
    children: <WhyNot {...asked} />,
  });
}
